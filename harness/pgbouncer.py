"""A throwaway PgBouncer in transaction mode."""

import os

import psycopg

from harness.processes import Process, free_port, require

# With several idle connections and round robin, no two transactions in a row share one.
CONFIGURATION = """
[databases]
* = host=127.0.0.1 port={postgres_port} user=sleep
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
"""


class PgBouncer(Process):
    """`url` leads to the database that `postgres.url` names."""

    def __init__(self, postgres):
        program = require("pgbouncer", "/usr/sbin/pgbouncer", install="PgBouncer")
        port = free_port()
        self.url = postgres.url.replace(f":{postgres.port}/", f":{port}/")
        file = postgres.folder / f"pgbouncer-{port}.ini"
        file.write_text(CONFIGURATION.format(postgres_port=postgres.port, port=port))
        options = {"user": "nobody"} if os.geteuid() == 0 else {}  # It refuses to run as root.
        super().__init__([program, file], file.with_suffix(".log"), **options)

    def is_ready(self):
        try:
            with psycopg.connect(self.url) as first, psycopg.connect(self.url) as second:
                first.execute("SELECT 1")  # Two open transactions make it open two connections.
                second.execute("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True
