"""This process's sockets at one table, and sending each of them its view."""

import asyncio
from dataclasses import dataclass, field
from operator import attrgetter

from games.api import protocol
from games.engine.snapshot import Snapshot
from games.occupants import with_claims_tagged
from games.rules.table import Attendance, Table
from games.rules.view import (
    SharedView,
    follow_cards,
    only_cards_moved,
    own_views,
    same_own_fields,
    shared_view,
)

from .identity import Credentials
from .outbox import Outbox
from .socket_extras import SocketExtras
from .socket_limits import AT_A_SEAT, WATCHING_A_TABLE
from .view_changes import changes_between


class NotYourSeat(Exception):
    pass


@dataclass(slots=True, eq=False)
class OpenSocket:
    outbox: Outbox
    credentials: Credentials
    player: int | None
    seat: int | None = None
    version: int = 0
    """The version of the last view that it was sent."""
    extras: SocketExtras = field(default_factory=SocketExtras)
    is_silent: bool = False
    """It counts as offline, but stays open, because a poor connection may come back."""
    is_screen: bool = False
    """It is on a big screen that everybody sees, so it is never shown a hand."""
    takes_changes: bool = False
    """It has asked to be sent only what differs from its last view."""
    owner: int | None = None
    """If `player` is a companion, the player whose credentials these are."""

    def choose_seat(self, table: Table, asked: str) -> None:
        """For `?seat=`, which names its player's own seat or a companion's. Raises NotYourSeat."""
        own = self.seat_at(table)
        screen = {} if own is None else {str(n): table.seat(n) for n in table.screen_of(own)}
        if asked not in screen:
            raise NotYourSeat
        self.player, self.owner = screen[asked].player, screen[asked].owner

    def seat_at(self, table: Table) -> int | None:
        if table.setup.rated and self.credentials.token is not None:
            return None  # Programs may watch a rated match, but not play in it.
        number = None if self.is_screen else table.seat_of(self.player)
        # A seat request passes a whole screen to somebody else.
        return number if number is not None and table.seat(number).owner == self.owner else None

    def attends(self, table: Table) -> bool:
        """Whether it plays or presents, and does not only watch."""
        return self.seat_at(table) is not None or table.is_presenter(self.player)


@dataclass(slots=True, eq=False, repr=False)  # A repr would put hands in a log.
class TableSockets:
    code: str
    sockets: list[OpenSocket] = field(default_factory=list)
    shown: Table | None = None
    _shared: SharedView | None = None
    """The part of the view of `shown` that is the same for everybody."""
    is_stale: bool = False
    """The table's attendance may differ from the sockets that are here."""
    fell_silent: dict[int, int] = field(default_factory=dict)
    """For how long each player had been silent, until the table has been told."""
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    callers: int = 0
    """How many hold the lock or wait for it."""
    queue: asyncio.Lock = field(default_factory=asyncio.Lock)
    """For moves, which must not wait behind sockets that come and go."""

    def admit(self, socket: OpenSocket, table: Table) -> None:
        if socket.attends(table):
            AT_A_SEAT.check(self._sockets_of(socket.player, table))
        else:
            WATCHING_A_TABLE.check(sum(each.watchers for each in table.attendance))
        self.sockets.append(socket)

    def _sockets_of(self, player: int | None, table: Table) -> int:
        silent = sum(each.is_silent and each.player == player for each in self.sockets)
        return table.sockets_of(player) + silent

    def find_silent(self, beat_ms: int, limit_ms: int) -> bool:
        """Whether a seat's socket has fallen silent in this heartbeat, or spoken again."""
        is_changed, table = False, self.shown
        for socket in self.sockets:
            player, extras = socket.player, socket.extras
            is_needed = socket.seat is not None or (
                table is not None and table.is_presenter(player)
            )
            is_silent = is_needed and extras.is_silent_after(beat_ms, limit_ms)
            if is_silent != socket.is_silent:
                socket.is_silent, is_changed = is_silent, True
                if is_silent and player is not None:
                    # Its first beat of silence was only part of one.
                    self.fell_silent[player] = extras.quiet_ms - beat_ms
        return is_changed

    def attendance(self, node: str, table: Table) -> Attendance:
        heard = [socket for socket in self.sockets if not socket.is_silent]
        players = sorted(
            socket.player for socket in heard if socket.player is not None and socket.attends(table)
        )
        return Attendance(node, tuple(players), len(heard) - len(players))

    def show(self, snapshot: Snapshot, now: int) -> None:
        """Give a view to each socket for which something has changed."""
        version, table, _ = snapshot
        before, self.shown = self.shown, table
        earlier, changes = self._shared, None
        if before and earlier and only_cards_moved(before, table):
            shared, changes, audience = earlier, follow_cards(earlier, table), self.sockets
        else:
            shared = self._shared = with_claims_tagged(shared_view(table), table.code)
            audience = self._audience(before, table, earlier != shared)
            if audience and before and earlier and same_own_fields(before, table):
                changes = changes_between(earlier, shared)
        turn = shared["turn"]
        waiting: list[OpenSocket] = []
        for socket in audience:
            if version > socket.version:
                if socket.seat == turn:
                    waiting.insert(0, socket)  # Whoever is to pass next needs it first.
                else:
                    waiting.append(socket)
        whole = partial = ""  # Each is encoded once, and only if somebody needs it.
        for place, own in enumerate(own_views(table, map(_seat, waiting), now, version)):
            socket = waiting[place]
            # Changes make sense only on top of the last view, so that must have gone out.
            if changes and socket.takes_changes and socket.version and not socket.outbox.is_behind:
                start = partial = partial or protocol.encode_changes(changes)
            else:
                start = whole = whole or protocol.encode_shared(shared)
            socket.version = version
            socket.outbox.offer(protocol.view_frame(start, own))

    def _audience(self, before: Table | None, table: Table, is_changed: bool) -> list[OpenSocket]:
        """Work out each socket's seat again, and return those that have something new to see."""
        if before is None or before.attendance != table.attendance:
            self.is_stale = True
        if before and before.presenter != table.presenter:
            self.is_stale = True
        is_changed = is_changed or before is None or not _looks_the_same(before, table)
        # A forfeit shows to its own seat alone. A frame to the others would tell them of it.
        forfeits = set(table.forfeited).difference(before.forfeited if before else ())
        audience = []
        for socket in self.sockets:
            seat = socket.seat_at(table)
            if is_changed or seat != socket.seat or seat in forfeits or not socket.version:
                audience.append(socket)
            if seat != socket.seat:
                socket.seat, self.is_stale = seat, True
        return audience


_seat = attrgetter("seat")
_in_play = attrgetter("phase", "round", "race", "owing_since")


def _looks_the_same(before: Table, after: Table) -> bool:
    """Leaving the shared view aside. A change that shows nothing must send no frame."""
    if _in_play(before) != _in_play(after):
        return False
    if before.removed != after.removed:
        return False  # No view has it, but the waiting room refreshes at each view, and shows it.
    return list(own_views(before, [None], 0)) == list(own_views(after, [None], 0))
