"""A throwaway Redis."""

import shutil

import redis

from harness.processes import Process, free_port, require

LEAST_RIGHTS = ("~sleep:*", "resetchannels", "&sleep*", "+@all", "-@dangerous", "+info")
"""The user that docs/hosting.md describes."""


class RedisServer(Process):
    """Keeps its data across `stop` and `kill`, in an append-only file, until `wipe`."""

    def __init__(self, folder, *options):
        program = require("redis-server", "valkey-server", install="Redis (redis-server)")
        self.folder = folder
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        options = options or ("--appendonly", "yes", "--appendfsync", "no", "--save", "")
        super().__init__(
            [program, *options, "--bind", "127.0.0.1", "--port", self.port, "--dir", folder],
            folder / "redis.log",
        )

    def client(self):
        return redis.Redis.from_url(self.url)

    def is_ready(self):
        try:
            with self.client() as client:
                return client.ping()
        except redis.RedisError:
            return False

    def wipe(self):
        """Kill it and lose its data, so that the next `start` is empty."""
        self.kill()
        shutil.rmtree(self.folder / "appendonlydir", ignore_errors=True)
        for name in ("appendonly.aof", "dump.rdb"):
            (self.folder / name).unlink(missing_ok=True)
