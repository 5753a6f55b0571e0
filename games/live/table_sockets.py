"""This process's sockets at one table."""

import asyncio
from dataclasses import dataclass, field
from operator import attrgetter

from games.api import protocol
from games.engine.snapshot import Snapshot
from games.rules.table import Attendance, Table
from games.rules.view import SharedView, follow_cards, only_cards_moved, own_views, shared_view

from .identity import Credentials
from .outbox import Outbox
from .socket_extras import SocketExtras
from .socket_limits import AT_A_SEAT, WATCHING_A_TABLE


@dataclass(slots=True, eq=False)
class Viewer:
    outbox: Outbox
    credentials: Credentials
    player: int | None
    seat: int | None = None
    version: int = 0
    """Of the last view that it was given."""
    extras: SocketExtras = field(default_factory=SocketExtras)
    is_silent: bool = False
    """It is not counted as there, but stays open: a poor link may yet come back."""
    is_screen: bool = False
    """A whole room reads it, so it is shown no hand, even if its player sits down."""

    def seat_at(self, table: Table) -> int | None:
        if table.setup.rated and self.credentials.token is not None:
            return None  # Programs may watch a rated match, but not play in it.
        return None if self.is_screen else table.seat_of(self.player)

    def attends(self, table: Table) -> bool:
        """As more than a watcher."""
        return self.seat_at(table) is not None or table.is_presenter(self.player)


class Room:
    __slots__ = (
        "_shared",
        "code",
        "fell_silent",
        "is_stale",
        "lock",
        "queue",
        "shown",
        "viewers",
        "visitors",
    )

    def __init__(self, code: str) -> None:
        self.code = code
        self.viewers: list[Viewer] = []
        self.shown: Table | None = None
        self._shared: SharedView | None = None
        """Of `shown`."""
        self.is_stale = False
        """The table's attendance may differ from the sockets that are here."""
        self.fell_silent: dict[int, int] = {}
        """For how long each player had been silent, until the table has been told."""
        self.lock = asyncio.Lock()
        self.visitors = 0
        """Callers that hold the lock or wait for it."""
        self.queue = asyncio.Lock()
        """For moves, which must not wait behind sockets that come and go."""

    def admit(self, viewer: Viewer, table: Table) -> None:
        if viewer.attends(table):
            AT_A_SEAT.check(self._sockets_of(viewer.player, table))
        else:
            WATCHING_A_TABLE.check(sum(each.watchers for each in table.attendance))
        self.viewers.append(viewer)

    def _sockets_of(self, player: int | None, table: Table) -> int:
        silent = sum(each.is_silent and each.player == player for each in self.viewers)
        return table.sockets_of(player) + silent

    def listen(self, beat_ms: int, limit_ms: int) -> bool:
        """Whether a seat's socket has fallen silent in this heartbeat, or spoken again."""
        is_changed, table = False, self.shown
        for viewer in self.viewers:
            player, extras = viewer.player, viewer.extras
            is_needed = viewer.seat is not None or (
                table is not None and table.is_presenter(player)
            )
            is_silent = is_needed and extras.is_silent_after(beat_ms, limit_ms)
            if is_silent != viewer.is_silent:
                viewer.is_silent, is_changed = is_silent, True
                if is_silent and player is not None:
                    self.fell_silent[player] = extras.quiet_ms - beat_ms  # The first was not whole.
        return is_changed

    def attendance(self, node: str, table: Table) -> Attendance:
        heard = [viewer for viewer in self.viewers if not viewer.is_silent]
        players = sorted(
            viewer.player for viewer in heard if viewer.player is not None and viewer.attends(table)
        )
        return Attendance(node, tuple(players), len(heard) - len(players))

    def show(self, snapshot: Snapshot, now: int) -> None:
        """Give a view to each socket for which something has changed."""
        version, table, _ = snapshot
        before, self.shown = self.shown, table
        if before and self._shared and only_cards_moved(before, table):
            follow_cards(self._shared, table)
            audience = self.viewers
        else:
            earlier, self._shared = self._shared, shared_view(table)
            audience = self._audience(before, table, earlier != self._shared)
        if not audience:
            return
        shared, turn = protocol.encode_shared(self._shared), self._shared["turn"]
        behind: list[Viewer] = []
        for viewer in audience:
            if version > viewer.version:
                viewer.version = version
                if viewer.seat == turn:
                    behind.insert(0, viewer)  # Whoever is to pass next is the one waiting for this.
                else:
                    behind.append(viewer)
        for place, own in enumerate(own_views(table, map(_seat, behind), now, version)):
            behind[place].outbox.offer(protocol.view_frame(shared, own))

    def _audience(self, before: Table | None, table: Table, is_changed: bool) -> list[Viewer]:
        """Seat every viewer afresh, and return those who have something new to see."""
        if before is None or before.attendance != table.attendance:
            self.is_stale = True
        if before and before.presenter != table.presenter:
            self.is_stale = True
        is_changed = is_changed or before is None or not _looks_the_same(before, table)
        audience = []
        for viewer in self.viewers:
            seat = viewer.seat_at(table)
            if is_changed or seat != viewer.seat or not viewer.version:
                audience.append(viewer)
            if seat != viewer.seat:
                viewer.seat, self.is_stale = seat, True
        return audience


_seat = attrgetter("seat")
_in_play = attrgetter("phase", "round", "race", "owing_since")


def _looks_the_same(before: Table, after: Table) -> bool:
    """Apart from the shared view. Nobody is told of a step that shows nothing, as a false call."""
    if _in_play(before) != _in_play(after):
        return False
    if before.removed != after.removed:
        return False  # In no view, but the waiting room shows it, and refreshes at each.
    return list(own_views(before, [None], 0)) == list(own_views(after, [None], 0))
