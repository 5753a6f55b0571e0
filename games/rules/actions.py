"""Everything that can happen to a table. `player` is always the one who asks."""

from typing import NamedTuple, TypeAlias

from .cards import Card
from .setup import Setup
from .table import Attendance, EmoteName, Level, Person

A_BOT = 0


class Pass(NamedTuple):
    player: int
    round: int
    passes: int
    card: Card
    deal: int | None = None


class Call(NamedTuple):
    player: int
    round: int
    reaction_ms: float | None = None
    deal: int | None = None


class Ready(NamedTuple):
    player: int
    round: int


class Here(NamedTuple):
    """A move that does nothing but show that the player is there."""

    player: int


class SendEmote(NamedTuple):
    player: int
    name: EmoteName


class Join(NamedTuple):
    person: Person
    displace_bot: bool = False
    earlier_wins: int = 0
    """Their tally, if they played in a match that this one follows."""
    head_start_ms: int = 0
    """What they had in the last of those matches."""
    owner: int | None = None
    """For a companion, the seated player who asks, and whose screen they will share."""


class Leave(NamedTuple):
    player: int


class AskForSeat(NamedTuple):
    person: Person
    seat: int


class Start(NamedTuple):
    player: int
    fill: Level | None = None


class Configure(NamedTuple):
    player: int
    seats: int
    setup: Setup
    others: tuple[Level | None, ...] | None = None
    """The bots from seat 1 on, in place of those that are there. People keep their seats."""


class AddBot(NamedTuple):
    player: int
    seat: int
    level: Level


class Remove(NamedTuple):
    """Free a seat in the lobby, of a bot or of a person."""

    player: int
    seat: int
    occupant: int | None = None
    """Whom the host saw there: a player, or `A_BOT`. Refused if it is now somebody else."""


class Readmit(NamedTuple):
    """Somebody who was removed may join again."""

    player: int
    removed: int


class SetLock(NamedTuple):
    """Nobody new sits down at a locked table."""

    player: int
    locked: bool


class Rename(NamedTuple):
    """Give a guest a name for this table and its rematches. It must be fit for strangers."""

    player: int
    seat: int
    name: str
    occupant: int | None = None


class SetHeadStart(NamedTuple):
    player: int
    seat: int
    ms: int
    occupant: int | None = None


class EvenUp(NamedTuple):
    """Set head starts from reactions, given by a person's `player` or by a bot's name."""

    player: int
    times: dict[int | str, list[int]]


class StandUp(NamedTuple):
    """The host frees their own seat, and goes on as the table's presenter."""

    player: int


class SetPause(NamedTuple):
    player: int
    paused: bool


class End(NamedTuple):
    player: int


class AnswerClaim(NamedTuple):
    player: int
    claimant: int
    granted: bool


class Attend(NamedTuple):
    """A server process states all the sockets that it now holds at the table."""

    attendance: Attendance
    silent: tuple[tuple[int, int], ...] = ()
    """Each player with a socket that has just been found silent, and for how long it has been."""


class NodeLost(NamedTuple):
    """A server process has died, and its sockets with it."""

    node: str


class HandOverSeat(NamedTuple):
    """A player's seat passes to the account they logged in to, or to nobody if they are deleted."""

    predecessor: int
    successor: Person | None
    former_seats: tuple[int, ...] = ()
    """Those that a deleted player left as a guest, which lose their name too."""


class SetName(NamedTuple):
    """The site says what this player is called from now on, whatever name they had been given."""

    person: Person


class LabelSeat(NamedTuple):
    """An event names one of the seats that it gave out, whoever sits there now."""

    seat: int
    name: str
    twin: int


class ShowOnBigScreen(NamedTuple):
    pass


class Rematched(NamedTuple):
    code: str


class CallOff(NamedTuple):
    """Whatever reserved the table ends it."""


class Tick(NamedTuple):
    """Whatever is due happens."""


Move: TypeAlias = Pass | Call | Ready | Here
Action: TypeAlias = (
    Move
    | SendEmote
    | Join
    | Leave
    | AskForSeat
    | Start
    | Configure
    | AddBot
    | Remove
    | Readmit
    | SetLock
    | Rename
    | SetHeadStart
    | EvenUp
    | StandUp
    | SetPause
    | End
    | AnswerClaim
    | Attend
    | NodeLost
    | HandOverSeat
    | SetName
    | LabelSeat
    | ShowOnBigScreen
    | Rematched
    | CallOff
    | Tick
)
