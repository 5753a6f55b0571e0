"""How a process shares out the files that it may have open. Each connection is one of them."""

import sys
from typing import NamedTuple

WINDOWS_FILES = 512
"""What `select` can watch there."""
MOST_FILES = 1 << 20
SOCKETS_AN_ADDRESS = 1000
"""A school has one address: 240 people, with four sockets each."""


class Capacity(NamedTuple):
    """Each share is part of the one before, so that nobody can use up what another needs."""

    files: int

    @property
    def connections(self) -> int:
        """The rest is for the database, Redis, static files and Python itself."""
        return max(8, self.files * 7 // 8 - 64)

    @property
    def sockets(self) -> int:
        """The rest is for pages."""
        return self.connections * 7 // 8

    @property
    def onlookers(self) -> int:
        """Sockets of home pages, lists and watchers. The rest is for those who are playing."""
        return self.sockets // 2

    @property
    def sockets_an_address(self) -> int:
        return min(SOCKETS_AN_ADDRESS, self.sockets * 3 // 4)

    @property
    def onlookers_an_address(self) -> int:
        return self.sockets_an_address // 2

    def notice(self) -> str:
        """What a host is told at the start. Empty if there are files enough."""
        if self.sockets_an_address == SOCKETS_AN_ADDRESS:
            return ""
        # At worst they share an address, and each has a table and a tournament or group open.
        players = self.sockets_an_address // 2
        said = f"Sleep may open {self.files} files here, enough for {players} players at once."
        if sys.platform == "win32":
            return said
        return f"{said} For more, raise that limit (ulimit -n, or systemd's LimitNOFILE)."


def of_this_process() -> Capacity:
    if sys.platform == "win32":
        return Capacity(WINDOWS_FILES)
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return Capacity(MOST_FILES if files == resource.RLIM_INFINITY else files)
