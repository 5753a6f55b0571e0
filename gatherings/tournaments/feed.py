"""This process's sockets at tournaments. A change is read and encoded once for all of them."""

import asyncio
from dataclasses import dataclass, field
from datetime import timedelta

import msgspec

from games.api.protocol import Close
from games.live.outbox import Outbox
from games.process.runtime import Runtime
from gatherings.models.tournaments import Tournament
from gatherings.tournaments import changes, organising, scoreboard

GATHER_SECONDS = 0.1
"""Changes that come close together, as when a class joins, share one frame."""


@dataclass(eq=False)
class Follower:
    outbox: Outbox
    player: int | None
    frame: str = ""
    """The shared part that it was last sent."""


@dataclass
class Board:
    followers: set[Follower] = field(default_factory=set)
    read: scoreboard.Scoreboard | None = None
    is_attended: bool = False
    frame: str = ""

    def show(self, follower: Follower) -> None:
        if self.read and follower.frame is not self.frame:
            follower.frame = self.frame
            own = msgspec.json.encode(self.read.own(follower.player)).decode()
            follower.outbox.offer(self.frame + own[1:])

    def take(self, read: scoreboard.Scoreboard) -> None:
        now = changes.now()
        shared = msgspec.json.encode({"type": "tournament", **read.shared(now)}).decode()
        self.read, self.frame = read, shared[:-1] + ","
        self.is_attended = read.tournament.is_attended(now)
        for follower in list(self.followers):
            self.show(follower)

    def is_behind(self, tournament: Tournament) -> bool:
        return (
            self.read is None
            or self.read.tournament.version != tournament.version
            or self.is_attended != tournament.is_attended(changes.now())
        )


class Boards:
    def __init__(self, live: Runtime) -> None:
        self._live = live
        self._boards: dict[int, Board] = {}
        self.wake = asyncio.Event()

    def enter(self, tournament: Tournament, follower: Follower) -> None:
        board = self._boards.setdefault(tournament.pk, Board())
        board.followers.add(follower)
        if board.is_behind(tournament):
            self.wake.set()
        else:
            board.show(follower)

    def leave(self, key: int, follower: Follower) -> None:
        board = self._boards[key]
        board.followers.remove(follower)
        if not board.followers:
            del self._boards[key]

    def ask_back(self, player: int) -> None:
        """Close a player's sockets, so that each has to show its cookie or token again."""
        for board in self._boards.values():
            for follower in board.followers:
                if follower.player == player:
                    self._live.tasks.spawn(follower.outbox.close(Close.COME_BACK))

    async def refresh(self) -> None:
        """On a notice, and each heartbeat in case one is lost."""
        if not self._boards:
            return
        run, boards = self._live.database.run, dict(self._boards)
        rows = await run(Tournament.objects.in_bulk, list(boards))
        if attended := [key for key, row in rows.items() if self._needs_renewal(row, boards[key])]:
            await run(organising.note_attendance, attended)
            rows = await run(Tournament.objects.in_bulk, list(boards))
        for key, board in boards.items():
            if key not in rows:
                for follower in list(board.followers):
                    self._live.tasks.spawn(follower.outbox.close(Close.UNKNOWN_TABLE))
            elif board.is_behind(rows[key]):
                board.take(await run(scoreboard.read, key))
            else:
                for follower in list(board.followers):
                    board.show(follower)
        await asyncio.sleep(GATHER_SECONDS)

    def _needs_renewal(self, tournament: Tournament, board: Board) -> bool:
        organiser = tournament.organiser_id
        is_there = any(follower.player == organiser for follower in board.followers)
        if tournament.is_over or organiser is None or not is_there:
            return False
        most_of_it = timedelta(milliseconds=self._live.pace.organiser_gone) * 0.9
        return not tournament.is_attended(changes.now() + most_of_it)
