"""What a client or a bot may see of a table. Hidden cards leave through `own_views` alone."""

from collections.abc import Iterable, Iterator
from operator import itemgetter
from string import digits
from typing import Any, Literal, NotRequired, TypedDict

from .cards import Card, Hand
from .deadlines import host_deadline, own_deadlines, shown_deadline
from .deck_view import DeckView, OwnExtras, own_extras, same_extra_fields
from .passing import PassingName
from .scoring import round_points
from .seat_requests import decider
from .setup import EndingName, FalseCall, GameName, Signal
from .table import (
    MOVED_BY_A_PASS,
    ClaimOutcome,
    EmoteName,
    Level,
    Pause,
    Phase,
    Reason,
    Redeal,
    Table,
)


class SeatView(TypedDict):
    name: str
    label: str
    bot: Level | None
    guest: bool
    cards: int
    caught: int
    asleep: bool
    away: bool
    online: bool
    ready: bool
    wins: int
    passes: int
    pile: int
    out: bool
    points: int
    fours: int
    head_start_ms: int
    place: int | None
    face: int
    quickest_ms: int | None
    screen: NotRequired[int]
    """Only on the seats of a shared screen: the seat of its owner."""


class ResultView(TypedDict):
    caught: int
    reactions: list[int | None]
    hands: tuple[Hand, ...]
    by_lot: bool
    reason: Reason
    points: list[int]
    late: list[int | None]
    holders: tuple[int, ...]
    absence: Literal["away", "offline"] | None
    penalised: tuple[int, ...]


class ClaimView(TypedDict):
    id: int
    seat: int
    name: str


class ClaimNewsView(TypedDict):
    id: int
    outcome: ClaimOutcome


class EmoteView(TypedDict):
    seat: int
    name: EmoteName
    serial: int


class SharedView(TypedDict):
    """Alike for everybody."""

    type: Literal["view"]
    phase: Phase
    round: int
    limit: int | None
    dealer: int | None
    turn: int | None
    opener: int | None
    called: list[int]
    seats: list[SeatView | None]
    result: ResultView | None
    winners: tuple[int, ...] | None
    host: int | None
    paused: Pause | None
    redealt: Redeal | None
    turn_seconds: int
    no_drumming: bool
    rated: bool
    public: bool
    watchers: int
    claims: list[ClaimView]
    emote: EmoteView | None
    next: str | None
    game: GameName
    passing: PassingName
    signal: Signal
    false_call: FalseCall
    ending: EndingName
    deal: int
    ring: tuple[int, ...]
    waiting_for: list[int]
    passes: int
    stock: int
    discards: int
    # These are rare, so they are left out of the views that they do not concern.
    quick: NotRequired[bool]
    reserved: NotRequired[bool]
    presenter: NotRequired[Literal["online", "offline"]]
    locked: NotRequired[bool]
    checking: NotRequired[int]
    decider: NotRequired[int | None]
    claim_news: NotRequired[list[ClaimNewsView]]
    deck: NotRequired[DeckView]


class OwnView(OwnExtras):
    """One viewer's cards and clock."""

    you: int | None
    hand: Hand
    chosen: Card | None
    upcoming: Card | None
    version: int
    clock_ms: int | None
    host_ms: NotRequired[int]
    match_ms: NotRequired[int]


class View(SharedView, OwnView):
    pass


_apart_from_passing = itemgetter(
    *(place for place, name in enumerate(Table._fields) if name not in MOVED_BY_A_PASS)
)


def view(table: Table, seat: int | None, now: int, version: int = 0) -> View:
    [own] = own_views(table, [seat], now, version)
    return {**shared_view(table), **own}


def own_views(
    table: Table, seats: Iterable[int | None], now: int, version: int = 0
) -> Iterator[OwnView]:
    """One for each of `seats`, in which `None` stands for a watcher."""
    cards, shown, own = table.round, shown_deadline(table), own_deadlines(table)
    hands, chosen = (cards.hands, cards.chosen) if cards else ((), ())
    has_upcoming = cards and cards.piles and table.cards_move
    hand_over = host_deadline(table)
    has_extras = table.setup.deck or table.setup.false_call == "forfeit"
    for seat in seats:
        deadline = own.get(seat) if own else shown
        seen: OwnView = {
            "you": seat,
            "hand": (),
            "chosen": None,
            "upcoming": None,
            "version": version,
            "clock_ms": deadline and (deadline - now if deadline > now else 0),
        }
        if hand_over is not None:
            seen["host_ms"] = max(0, hand_over - now)
        if table.ends_at is not None:
            seen["match_ms"] = max(0, table.ends_at - now)
        if hands and seat is not None:
            seen["hand"] = hands[seat]
            if chosen:
                seen["chosen"] = chosen[seat]
            if has_upcoming:
                seen["upcoming"] = table.passing.upcoming(table.cards, seat)
        if has_extras:
            seen = {**seen, **own_extras(table, seat, [*seen["hand"], seen["upcoming"]])}
        yield seen


def same_own_fields(before: Table, after: Table) -> bool:
    """Whether `own_views` has the same fields for both, whatever their values."""
    same_clocks = (host_deadline(before) is None) == (host_deadline(after) is None)
    return same_clocks and same_extra_fields(before, after)


def only_cards_moved(before: Table, after: Table) -> bool:
    """If so, `follow_cards` brings the earlier `shared_view` up to date."""
    return (
        after.phase == "passing"
        and _apart_from_passing(before) == _apart_from_passing(after)
        and before.cards.given != after.cards.given
    )


def shared_view(table: Table) -> SharedView:
    cards, race, setup, emote = table.round, table.race, table.setup, table.emote
    called = race.asleep if race else []
    online: tuple[int, ...] = ()
    watchers = 0
    for attendance in table.attendance:
        online += attendance.players
        watchers += attendance.watchers
    shared: SharedView = {
        "type": "view",
        "phase": table.phase,
        "round": cards.number if cards else 0,
        "limit": setup.limit or None,
        "dealer": cards.dealer if cards else None,
        "turn": None,
        "opener": race.opener if race else None,
        "called": called,
        "seats": _seats(table, called, online),
        "result": _result(table),
        "winners": table.winners,
        "host": table.host,
        "paused": None if race and not table.result else table.pause,
        "redealt": table.redealt,
        "turn_seconds": setup.turn_seconds,
        "no_drumming": setup.no_drumming,
        "rated": setup.rated,
        "public": setup.public,
        "watchers": watchers,
        "claims": [
            {"id": person.player, "seat": seat, "name": person.name}
            for seat, person in table.claims
        ],
        "emote": emote and {"seat": emote.seat, "name": emote.name, "serial": emote.serial},
        "next": table.next_code,
        "game": setup.game,
        "passing": setup.passing,
        "signal": setup.signal,
        "false_call": setup.false_call,
        "ending": setup.ending,
        "deal": table.deals,
        "ring": cards.ring if cards else (),
        "waiting_for": table.awaited if table.phase == "lobby" else [],
        "passes": 0,
        "stock": 0,
        "discards": 0,
    }
    if table.quick or table.is_quick_lobby:
        shared["quick"] = True
    if table.reserved:
        shared["reserved"] = True
    if table.presenter is not None:
        shared["presenter"] = "online" if table.presenter in online else "offline"
    if table.locked and table.phase == "lobby":
        shared["locked"] = True
    if table.checking_since is not None:
        shared["checking"] = table.awake[0]
    if table.claims:
        shared["decider"] = decider(table)
    if table.claim_news:
        shared["claim_news"] = [{"id": id, "outcome": outcome} for id, outcome in table.claim_news]
    if setup.deck:
        shared["deck"] = {"code": setup.deck.code, "version": setup.deck.version}
    if cards:
        follow_cards(shared, table)
    return shared


def follow_cards(shared: SharedView, table: Table) -> dict[str, Any]:
    """Set all that a pass changes, and return just that.

    Making a view afresh, and comparing it with the last, is several times the work.
    """
    cards, owing = table.cards, table.owing
    hands, movers, piles = cards.hands, cards.movers, cards.piles
    moved: dict[str, Any] = {}
    moved["turn"] = shared["turn"] = cards.turn if owing or table.cards_move else None
    moved["waiting_for"] = shared["waiting_for"] = owing
    moved["passes"] = shared["passes"] = cards.passes
    moved["stock"] = shared["stock"] = len(cards.stock)
    moved["discards"] = shared["discards"] = len(cards.discards)
    moved["seats"] = seats = {}
    for number, seat in enumerate(shared["seats"]):
        assert seat is not None
        held, passes = len(hands[number]), movers.count(digits[number])
        pile = len(piles[number]) if piles else 0
        if held != seat["cards"] or passes != seat["passes"] or pile != seat["pile"]:
            seat["cards"], seat["passes"], seat["pile"] = held, passes, pile
            seats[number] = {"cards": held, "passes": passes, "pile": pile}
    return moved


def _seats(table: Table, called: list[int], online: tuple[int, ...]) -> list[SeatView | None]:
    conduct, winners = table.conduct, table.winners or ()
    seats: list[SeatView | None] = [
        seat
        and {
            "name": seat.name,
            "label": seat.label if seat.twin else seat.name,
            "bot": seat.bot,
            "guest": seat.guest,
            "cards": 0,
            "caught": seat.caught,
            "asleep": number in called,
            "away": seat.away,
            "online": seat.bot is not None or seat.player in online,
            "ready": conduct[number].ready if conduct else False,
            "wins": seat.earlier_wins + (number in winners),
            "passes": 0,
            "pile": 0,
            "out": seat.out,
            "points": seat.points,
            "fours": seat.fours,
            "head_start_ms": seat.head_start_ms,
            "place": seat.place,
            "face": seat.face,
            "quickest_ms": seat.quickest_ms,
        }
        for number, seat in enumerate(table.seats)
    ]
    for seat, seen in zip(table.seats, seats, strict=True):
        if seat and seen and seat.owner and (first := table.seat_of(seat.owner)) is not None:
            owner = seats[first]
            assert owner is not None
            seen["screen"] = owner["screen"] = first
    return seats


def _result(table: Table) -> ResultView | None:
    if table.result is None or table.race is None:
        return None
    stood_in = table.conduct[table.result.caught].stood_in
    return {
        "caught": table.result.caught,
        "reactions": table.race.reactions(len(table.seats)),
        "hands": table.cards.hands,
        "by_lot": table.result.by_lot,
        "reason": table.result.reason,
        "points": [round_points(table, number) for number in range(len(table.seats))],
        "late": table.race.late_reactions(len(table.seats)),
        "holders": table.race.holders,
        "absence": "away" if stood_in else "offline" if table.result.offline else None,
        "penalised": table.race.penalised,
    }
