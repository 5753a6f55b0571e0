"""A throwaway PostgreSQL."""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from harness.processes import Process, free_port, require


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    initdb = require("initdb", *debian, install="PostgreSQL (initdb and postgres)")
    return Path(initdb).resolve().parent


class PostgresServer(Process):
    """One cluster. `url` names the database that `use_new_database` made last."""

    stop_signal = signal.SIGINT  # A fast shutdown, which does not wait for clients to leave.

    def __init__(self):
        programs = _programs()
        # PostgreSQL refuses to run as root, and pytest's own folders are closed to other users.
        self.folder = Path(tempfile.mkdtemp(prefix="sleep-postgres-"))
        options = {"cwd": self.folder}
        if os.geteuid() == 0:
            shutil.chown(self.folder, "nobody")
            options["user"] = "nobody"
        data = self.folder / "data"
        subprocess.run(
            [programs / "initdb", "-Usleep", "-Atrust", "-EUTF8", "--no-locale", "--no-sync", data],
            check=True,
            stdout=subprocess.DEVNULL,
            **options,
        )
        self.port = free_port()
        self.url = self.url_of("postgres")
        super().__init__(
            [programs / "postgres", "-D", data, "-h", "127.0.0.1", "-p", self.port, "-k", "", "-F"],
            self.folder / "postgres.log",
            **options,
        )

    def url_of(self, database):
        return f"postgres://sleep@127.0.0.1:{self.port}/{database}"

    def use_new_database(self, template="template0"):
        name = f"sleep_{uuid.uuid4().hex}"
        with psycopg.connect(self.url_of("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        self.url = self.url_of(name)
        return name

    def connect(self):
        return psycopg.connect(self.url, autocommit=True)

    def is_ready(self):
        try:
            self.connect().close()
        except psycopg.OperationalError:
            return False
        return True

    def kill(self):
        """End every backend at once with no checkpoint, as a crash would."""
        return self._end(signal.SIGQUIT)

    def remove(self):
        self.kill()
        shutil.rmtree(self.folder)
