"""The record of a match, as the API gives it."""

from collections import Counter
from typing import Literal, NotRequired, TypedDict, cast

from django.db.models import Prefetch

from games.models import Game, Reaction, Round, Seat
from games.records.private_names import disguise_seats
from games.records.restoring import fronts_of
from games.rules.cards import Card
from games.rules.deck_view import DeckView
from games.rules.decks import Front
from games.rules.passing import PassingName
from games.rules.setup import EndingName, FalseCall, GameName, Signal
from games.rules.table import Level, Reason

Status = Literal["lobby", "playing", "finished", "abandoned"]


class Heading(TypedDict):
    code: str
    status: Status
    limit: int | None
    game: GameName
    passing: PassingName
    signal: Signal
    false_call: FalseCall
    ending: EndingName


class RecordedSeat(TypedDict):
    name: str
    bot: Level | None
    caught: int
    place: int | None
    points: int


class RecordedRound(TypedDict):
    number: int
    dealer: int
    passes: int
    opener: int | None
    caught: int
    reason: Reason
    reactions: list[int | None]
    penalised: list[int]
    moves: list[tuple[int, Card]]
    fronts: NotRequired[dict[Card, Front]]
    automatic: NotRequired[list[int]]


class Record(Heading):
    generated_names: NotRequired[bool]
    deck: NotRequired[DeckView]
    winners: list[int] | None
    seats: list[RecordedSeat | None]
    rounds: list[RecordedRound]


def heading_of(game: Game) -> Heading:
    setup = game.setup
    return {
        "code": game.code,
        "status": cast(Status, game.status),
        "limit": setup.limit or None,
        "game": setup.game,
        "passing": setup.passing,
        "signal": setup.signal,
        "false_call": setup.false_call,
        "ending": setup.ending,
    }


def record_of(game: Game, hides_names: bool = False) -> Record:
    reactions = Prefetch("reactions", Reaction.objects.select_related("seat"))
    rounds = list(game.rounds.prefetch_related(reactions))
    taken = {seat.number: seat for seat in game.seats.all()}
    if hides_names:
        disguise_seats(game.code, taken.values())
    finished = game.status == Game.Status.FINISHED
    # Counted from the rounds that were read, since another may be stored between the queries.
    catches = Counter(each.caught for each in rounds)
    record: Record = {
        **heading_of(game),  # type: ignore[typeddict-item]  # It wants the optional key too.
        "winners": [number for number, seat in taken.items() if seat.won] if finished else None,
        "seats": [seat_of(taken[n], catches[n]) if n in taken else None for n in range(game.size)],
        "rounds": [_round(each, game.size) for each in rounds],
    }
    if hides_names:
        record["generated_names"] = True
    if deck := game.deck:
        record["deck"] = {"code": deck.code, "version": deck.version}
        for shown, stored in zip(record["rounds"], rounds, strict=True):
            shown["fronts"], shown["automatic"] = fronts_of(stored), stored.automatic or []
    return record


def seat_of(seat: Seat, caught: int) -> RecordedSeat:
    return {
        "name": seat.name,
        "bot": Level(seat.bot) if seat.bot else None,
        "caught": caught,
        "place": seat.place,
        "points": seat.points,
    }


def _round(stored: Round, seats: int) -> RecordedRound:
    times = {each.seat.number: each.milliseconds for each in stored.reactions.all()}
    return {
        "number": stored.number,
        "dealer": stored.dealer,
        "passes": stored.passes,
        "opener": stored.opener,
        "caught": stored.caught,
        "reason": stored.reason,
        "reactions": [times.get(seat) for seat in range(seats)],
        "penalised": sorted(each.seat.number for each in stored.reactions.all() if each.penalised),
        "moves": stored.moves,
    }
