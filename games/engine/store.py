"""What the engine needs of a store. Any method but `now` may raise `Unavailable`."""

from collections.abc import Awaitable, Sequence
from typing import NamedTuple, Protocol

ABSENT = 0
"""The version of a table that the store does not have."""


class Stored(NamedTuple):
    version: int
    state: bytes


class Commit(NamedTuple):
    code: str
    expected: int
    version: int
    state: bytes
    due: int | None
    record: bool
    """Also queue this state for the database, in the same step."""


class Census(NamedTuple):
    tables: int
    unwritten: int


class Store(Protocol):
    def now(self) -> int:
        """The one clock of all processes, in milliseconds. It does not step back."""

    async def load(self, code: str) -> Stored: ...

    async def versions(self, codes: Sequence[str]) -> list[int]: ...

    def commit(self, commit: Commit) -> Awaitable[Stored | None]:
        """Compare and set. If the version is not the expected one, return what is there."""

    async def drop(self, code: str, version: int) -> bool:
        """Forget a table, unless it has changed or still has states to be recorded."""

    async def due(self, until: int, limit: int) -> list[str]:
        """The tables that need attention by `until`, most overdue first."""

    async def postpone(self, code: str, until: int) -> None: ...

    async def unwritten_tables(self) -> list[str]: ...

    async def unwritten(self, code: str) -> list[bytes]:
        """A table's states that wait for the database, oldest first."""

    async def mark_written(self, code: str, state: bytes) -> None: ...

    async def beat(self, node: str, silence_ms: int) -> list[str]:
        """Show that this process lives, and return those that have been silent too long."""

    async def disconnected(self, nodes: Sequence[str]) -> list[str]:
        """Those of `nodes` that have no connection to the store at this very moment."""

    async def note_attending(self, node: str, code: str, attending: bool) -> None: ...

    async def attended_by(self, node: str) -> list[str]: ...

    async def forget_node(self, node: str) -> None: ...

    async def census(self) -> Census: ...

    async def close(self) -> None: ...
