"""What a client or a bot may see of a table. Hidden cards leave through `own_views` alone."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import TypedDict

from .cards import Hand
from .deadlines import shown_deadline
from .table import EmoteName, Fault, Level, Pause, Phase, Table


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


class ResultView(TypedDict):
    caught: int
    reactions: list[int | None]
    hands: tuple[Hand, ...]
    by_lot: bool


class ClaimView(TypedDict):
    id: int
    seat: int
    name: str


class EmoteView(TypedDict):
    seat: int
    name: EmoteName
    serial: int


class SharedView(TypedDict):
    """Alike for everybody, and each time that the turn comes round to a seat."""

    type: str
    phase: Phase
    round: int
    limit: int
    dealer: int | None
    turn: int | None
    opener: int | None
    called: list[int]
    seats: list[SeatView | None]
    result: ResultView | None
    winners: tuple[int, ...] | None
    host: int
    paused: Pause | None
    redealt: Fault | None
    turn_seconds: int
    no_drumming: bool
    rated: bool
    public: bool
    watchers: int
    claims: list[ClaimView]
    emote: EmoteView | None
    next: str | None


class OwnView(TypedDict):
    """One viewer's cards, and the counts that every pass moves."""

    you: int | None
    hand: Hand
    version: int
    passes: int
    stock: int
    discards: int
    clock_ms: int | None


class View(SharedView, OwnView):
    pass


_apart_from_passing = attrgetter(
    *(field for field in Table._fields if field not in ("round", "acted_at", "waiting_since"))
)


def view(table: Table, seat: int | None, now: int, version: int = 0) -> View:
    [own] = own_views(table, [seat], now, version)
    return {**shared_view(table), **own}


def own_views(
    table: Table, seats: Iterable[int | None], now: int, version: int = 0
) -> Iterator[OwnView]:
    """One for each of `seats`, in which `None` stands for a watcher."""
    cards, deadline = table.round, shown_deadline(table)
    passes = cards.passes if cards else 0
    clock_ms = None if deadline is None else max(0, deadline - now)
    for seat in seats:
        yield {
            "you": seat,
            "hand": cards.hands[seat] if cards and seat is not None else (),
            "version": version,
            "passes": passes,
            "stock": len(cards.stock) if cards else 0,
            "discards": len(cards.discards) if cards else 0,
            "clock_ms": clock_ms,
        }


def only_cards_moved(before: Table, after: Table) -> bool:
    """If so, `shared_view` differs in nothing but whose turn it is."""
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
    return {
        "type": "view",
        "phase": table.phase,
        "round": cards.number if cards else 0,
        "limit": setup.limit,
        "dealer": cards.dealer if cards else None,
        "turn": cards.turn if cards and table.phase == "passing" else None,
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
    }


def _seats(table: Table, called: list[int], online: tuple[int, ...]) -> list[SeatView | None]:
    cards, conduct, winners = table.round, table.conduct, table.winners or ()
    return [
        seat
        and {
            "name": seat.name,
            "label": seat.label if seat.twin else seat.name,
            "bot": seat.bot,
            "guest": seat.guest,
            "cards": len(cards.hands[number]) if cards else 0,
            "caught": seat.caught,
            "asleep": number in called,
            "away": seat.away,
            "online": seat.bot is not None or seat.player in online,
            "ready": conduct[number].ready if conduct else False,
            "wins": seat.earlier_wins + (number in winners),
        }
        for number, seat in enumerate(table.seats)
    ]


def _result(table: Table) -> ResultView | None:
    if table.result is None or table.race is None:
        return None
    return {
        "caught": table.result.caught,
        "reactions": table.race.reactions(len(table.seats)),
        "hands": table.cards.hands,
        "by_lot": table.result.by_lot,
    }
