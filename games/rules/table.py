"""The whole state of a table, as immutable values. Moments are milliseconds on one clock.

Always true:

- In the lobby there is no round. Once a match has started, no seat is free.
- From the opening of a loud race until the next deal, no card moves. Nor does any after a result.
- A seat that is out is dealt no cards, and its place never changes.
- Nobody is dealt in while they are awaited, except at a reserved table.
- While cards are passed, some seat could make the first call, unless the table is paused.
- Each finished round has caught exactly one seat, and `Seat.caught` counts them.
- Among strangers, no seat or claim has a name with a blocked word.
- A player has one seat at most, and its `offline_since` is set exactly while they have no socket.
- A companion's owner has a seat too. They are awaited, and leave, together: see `screens`.
- Nothing here may be sent to a client: see `view`.

These tuples are stored by position, so a new field goes last and has a default: see
`games.engine.formats`.
"""

from enum import StrEnum
from typing import Literal, NamedTuple, TypeAlias

from .cards import Card
from .passing import PASSINGS, Passing
from .race import Race
from .round import Round
from .setup import Setup

MAX_HEAD_START_MS = 1500
FACES = 12
CHALLENGE_PATIENCE = 7
"""A challenge waits this many times as long as another table before it is abandoned."""

Phase: TypeAlias = Literal["lobby", "passing", "race", "result", "over"]
Pause: TypeAlias = Literal["host", "away"]
Redeal: TypeAlias = Literal["restart", "outage", "dead_heat", "offline"]
Reason: TypeAlias = Literal["slowest", "lot", "false_call"]
ClaimOutcome: TypeAlias = Literal["refused", "lapsed", "unseated"]
EmoteName: TypeAlias = Literal["wave", "clap", "laugh", "wow", "yawn", "heart"]


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    MASTER = "master"


class Timing(NamedTuple):
    """Every wait, in milliseconds. Only tests and benchmarks have reason to change them."""

    bot_pass_min: int = 300
    bot_pass_max: int = 600
    easy_call: int = 2000
    medium_call: int = 1300
    hard_call: int = 800
    result: int = 4000
    race: int = 10_000
    away: int = 10_000
    outage: int = 2000
    quick_match: int = 15_000
    unlist: int = 30_000
    host_gone: int = 30_000
    abandon: int = 24 * 3_600_000
    bot_choose_min: int = 500
    """With `bot_choose_max`, a bot's time over a card where passing is not by turns."""
    bot_choose_max: int = 1200
    expert_call: int = 450
    """Like `master_call`, the median of a person-like spread."""
    master_call: int = 320
    roll_call: int = 10_000
    """How long a reserved table waits for its people."""
    check: int = 7000
    """How long a result waits for word from a person alone among bots. See `connection_loss`."""
    last_round: int = 45_000
    """How long a round may go on once a timed match's time is up."""
    bot_think_min: int = 2000
    """With `bot_think_max`, a bot's time over a learning deck's card, and to notice its four."""
    bot_think_max: int = 4000


class Person(NamedTuple):
    player: int
    name: str
    guest: bool = False
    by_token: bool = False
    face: int = 0
    """From 1 to `FACES`, or 0 if they have not chosen."""
    alias: bool = False
    """True if `name` is not their own, but was given by a host or a tournament."""
    cover: str = ""
    """A made-up name for strangers to see, if `name` has a blocked word. Otherwise empty."""
    twin: int = 0
    """The 2 in "Ada (2)", where a tournament has numbered its namesakes. Otherwise 0."""


class Seat(NamedTuple):
    name: str
    """Empty once its player has deleted their account."""
    player: int | None = None
    bot: Level | None = None
    twin: int = 0
    """The 2 in "Ada (2)", for a name that was already at the table. Otherwise 0."""
    guest: bool = False
    by_token: bool = False
    caught: int = 0
    earlier_wins: int = 0
    """In the matches that this one is a rematch of."""
    away: bool = False
    left: bool = False
    offline_since: int | None = None
    missed_turns: int = 0
    emoted_at: int | None = None
    away_since: int = 0
    face: int = 0
    head_start_ms: int = 0
    fours: int = 0
    """Rounds in which it held four of a kind when the race opened, and was not caught."""
    points: int = 0
    quickest_ms: int | None = None
    out: bool = False
    place: int | None = None
    awaited: bool = False
    """Reserved, or carried into a rematch, and its player has neither come nor asked for it."""
    kept_for: int | None = None
    """The player who was still awaited at the start, and may take the seat from this bot."""
    alias: bool = False
    """True if a host or a tournament gave the name, so it stays when the player changes theirs."""
    cover: str = ""
    """A made-up name that replaces a rude one once strangers can see the table. Usually empty."""
    owner: int | None = None
    """For a companion, the player whose screen they share."""

    @property
    def label(self) -> str:
        return label_for(self.name, self.twin)

    @property
    def automated(self) -> bool:
        return self.away or self.bot is not None

    @property
    def has_stand_in(self) -> bool:
        return self.away or self.kept_for is not None


def label_for(name: str, twin: int) -> str:
    return f"{name} ({twin})" if twin and name else name


class Forfeit(NamedTuple):
    """A false call, which has cost its seat the first call and its four until the next deal."""

    card: Card
    """The one that did not belong."""
    passes: int
    """How many had been made by then."""


class Conduct(NamedTuple):
    """What one seat has done, or is about to do, in this round."""

    false_calls: int = 0
    refused_at: tuple[int, ...] = ()
    bot_calls_at: int | None = None
    stood_in: bool = False
    ready: bool = False
    held_four_at: int | None = None
    """When a pass last broke up its four of a kind."""
    forfeit: Forfeit | None = None
    automatic: tuple[int, ...] = ()
    """With a deck, which of the round's moves the clock or a stand-in made for it, from 0."""


class Result(NamedTuple):
    caught: int
    by_lot: bool
    ended_at: int
    false_call: bool = False
    offline: bool = False
    """The person who is caught had no connection, and had not called."""

    @property
    def reason(self) -> Reason:
        return reason_for(self.by_lot, self.false_call)


def reason_for(by_lot: bool, false_call: bool) -> Reason:
    return "false_call" if false_call else "lot" if by_lot else "slowest"


class Attendance(NamedTuple):
    """The sockets that one server process holds at this table."""

    node: str
    players: tuple[int, ...] = ()
    """One entry for each socket of a seated player, or of the presenter."""
    watchers: int = 0


class Claim(NamedTuple):
    """A watcher asks the host for a guest's empty chair."""

    seat: int
    person: Person


class ClaimNews(NamedTuple):
    """What came of a claim, for somebody whom it left without a seat."""

    player: int
    outcome: ClaimOutcome


class Emote(NamedTuple):
    seat: int
    name: EmoteName
    serial: int


class Challenge(NamedTuple):
    """One person among bots, on deals that other people get too, so that results can be compared.

    It lasts exactly `limit` rounds, and waits for its person instead of playing for them.
    """

    day: str
    """The date that its secret was made from, as 2027-01-04."""
    practice: bool = False
    """It counts for nothing, so it may be given up."""
    deals: int = 0
    """How often the present round has been dealt."""


class Table(NamedTuple):
    code: str
    secret: str
    """Every round's seed is derived from it. It is never recorded."""
    setup: Setup
    timing: Timing
    seats: tuple[Seat | None, ...]
    host: int | None
    acted_at: int
    phase: Phase = "lobby"
    deals: int = 0
    round: Round | None = None
    conduct: tuple[Conduct, ...] = ()
    race: Race | None = None
    result: Result | None = None
    winners: tuple[int, ...] | None = None
    waiting_since: int = 0
    """When a card was last passed, or the present wait began."""
    pause: Pause | None = None
    redealt: Redeal | None = None
    attendance: tuple[Attendance, ...] = ()
    deserted_since: int | None = None
    listed: bool = False
    starts_at: int | None = None
    removed: tuple[int, ...] = ()
    claims: tuple[Claim, ...] = ()
    emote: Emote | None = None
    next_code: str | None = None
    dealt_at: int = 0
    owing_since: tuple[int, ...] = ()
    """When each seat last came to owe a card."""
    quick: bool = False
    """It started as a quick match, or is a rematch of one: its people are strangers."""
    claim_news: tuple[ClaimNews, ...] = ()
    absent_host: int | None = None
    """The player who was host until they went offline, and is again on coming back to the lobby."""
    reserved: bool = False
    """Its seats were given out beforehand. It has no host, and waits for nobody."""
    presenter: int | None = None
    """The player who hosts it without a seat. `host` is then a seat only while they are offline."""
    presenter_offline_since: int | None = None
    locked: bool = False
    renamed: tuple[tuple[int, str], ...] = ()
    """Each player whom a host has renamed, with the name."""
    screened: bool = False
    """Rude names stay hidden though it is private now, since its people may be strangers."""
    spare_deals: int | None = None
    """How many more rounds may be dealt again for a lost connection. `None` is no limit."""
    on_big_screen: bool = False
    """Somebody has opened its big screen, so a room may be reading its names."""
    ends_at: int | None = None
    """When its time is up, if it is played for a time. See `timed_matches`."""
    challenge: Challenge | None = None

    @property
    def deal_name(self) -> str:
        """What this deal's chance follows from. In a challenge, no earlier round may change it."""
        if self.challenge:
            return f"{self.cards.number}/{self.challenge.deals}"
        return str(self.deals)

    @property
    def must_be_finished(self) -> bool:
        return self.challenge is not None and not self.challenge.practice and self.in_play

    @property
    def hides_unfit_names(self) -> bool:
        is_shown = self.reserved or self.on_big_screen or self.presenter is not None
        return self.among_strangers or is_shown

    @property
    def among_strangers(self) -> bool:
        return self.setup.public or self.screened or self.quick or self.is_quick_lobby

    @property
    def in_play(self) -> bool:
        return self.phase in ("passing", "race", "result")

    @property
    def is_quick_lobby(self) -> bool:
        return self.starts_at is not None and not self.reserved

    @property
    def cards(self) -> Round:
        assert self.round is not None, "nothing has been dealt"
        return self.round

    @property
    def passing(self) -> Passing:
        return PASSINGS[self.setup.passing]

    @property
    def cards_move(self) -> bool:
        """A quiet race lets them, or it would show. One that nobody opened has nothing to hide."""
        if self.phase == "race":
            return self.setup.signal == "quiet" and bool(self.race and self.race.opener is not None)
        return self.phase == "passing"

    @property
    def owing(self) -> list[int]:
        """The seats that owe a card, ascending."""
        if self.phase == "passing":
            return self.passing.owing(self.cards)
        if not (self.race and self.cards_move):
            return []
        return [seat for seat in self.passing.owing(self.cards) if seat not in self.race.asleep]

    @property
    def awake(self) -> list[int]:
        """The seats in play that have yet to call in the race."""
        assert self.race is not None
        return self.race.awake(len(self.seats), self.cards.out)

    @property
    def taken(self) -> list[Seat]:
        return [seat for seat in self.seats if seat]

    @property
    def awaited(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat and seat.awaited]

    @property
    def out(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat and seat.out)

    @property
    def just_out(self) -> int | None:
        """The seat that the round on show has knocked out."""
        return self.result.caught if self.result and self.seat(self.result.caught).out else None

    @property
    def connected_seats(self) -> list[int]:
        people = self.people().items()
        return [number for number, seat in people if self.sockets_of(seat.player) and not seat.left]

    @property
    def may_deal_again(self) -> bool:
        """For a lost connection. Where more is at stake, hanging up must not undo a loss."""
        return not (self.reserved or self.setup.rated) and self.spare_deals != 0

    @property
    def checking_since(self) -> int | None:
        return self.race.checked_at if self.race and self.phase == "race" else None

    @property
    def forfeited(self) -> list[int]:
        return [number for number, conduct in enumerate(self.conduct) if conduct.forfeit]

    def forfeit_of(self, number: int) -> Forfeit | None:
        return self.conduct[number].forfeit if self.conduct else None

    def may_open(self, number: int) -> bool:
        """Whether a seat in play could make the first call, if it had four of a kind."""
        is_stood_in_for = self.setup.learning and self.seat(number).has_stand_in
        return not (is_stood_in_for or self.conduct[number].forfeit)

    def is_alone(self, number: int) -> bool:
        """Whether bots and stand-ins play every seat but this one and the others on its screen."""
        playing = {n for n, seat in self.people().items() if not seat.away}
        return number in playing and playing <= set(self.screen_of(number))

    def companions_of(self, player: int | None) -> list[int]:
        return [n for n, seat in self.people().items() if player and seat.owner == player]

    def screen_of(self, number: int) -> list[int]:
        """The seats that are played on the same screen as this one, its owner's first."""
        owner = self.seat_of(self.seat(number).owner)
        first = number if owner is None else owner
        return [first, *self.companions_of(self.seat(first).player)]

    @property
    def possible_hosts(self) -> list[int]:
        return [n for n, seat in self.people().items() if not seat.left and seat.owner is None]

    def seat(self, number: int) -> Seat:
        seat = self.seats[number]
        assert seat is not None, "the seat is free"
        return seat

    def seat_of(self, player: int | None) -> int | None:
        if player is not None:
            for number, seat in enumerate(self.seats):
                if seat is not None and seat.player == player:
                    return number
        return None

    def seat_kept_for(self, player: int | None) -> int | None:
        """A seat that is being played for somebody, who can have it by joining."""
        if player is not None and self.in_play:
            for number, seat in enumerate(self.taken):
                has_left = seat.left and seat.player == player
                if has_left or (seat.kept_for == player and not seat.out):
                    return number
        return None

    def is_host(self, player: int | None) -> bool:
        is_in_hosts_seat = self.host is not None and self.seat_of(player) == self.host
        return is_in_hosts_seat or self.is_presenter(player)

    def is_presenter(self, player: int | None) -> bool:
        return player is not None and player == self.presenter

    def people(self) -> dict[int, Seat]:
        return {n: seat for n, seat in enumerate(self.seats) if seat and seat.bot is None}

    def sockets_of(self, player: int | None) -> int:
        return sum(each.players.count(player) for each in self.attendance)

    def with_action_at(self, now: int) -> "Table":
        """This and `with_cards` run at every pass, for which `_replace` is too slow."""
        fields: list[object] = list(self)
        fields[_ACTED_AT] = now
        return Table._make(fields)

    def with_cards(self, cards: Round, now: int, owing_since: tuple[int, ...]) -> "Table":
        fields: list[object] = list(self)
        fields[_ROUND], fields[_WAITING_SINCE], fields[_OWING_SINCE] = cards, now, owing_since
        return Table._make(fields)

    def with_seat(self, number: int, seat: Seat | None) -> "Table":
        return self._replace(seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_conduct(self, number: int, conduct: Conduct) -> "Table":
        return self._replace(conduct=(*self.conduct[:number], conduct, *self.conduct[number + 1 :]))


MOVED_BY_A_PASS = ("acted_at", "round", "waiting_since", "owing_since")
_ACTED_AT, _ROUND, _WAITING_SINCE, _OWING_SINCE = map(Table._fields.index, MOVED_BY_A_PASS)
