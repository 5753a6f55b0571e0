"""The record of a match, as the API gives it."""

from typing import Any

from django.db.models import Prefetch

from games.models import Game, Reaction, Round, Seat


def record_of(game: Game) -> dict[str, Any]:
    reactions = Prefetch("reactions", Reaction.objects.select_related("seat"))
    rounds = list(game.rounds.prefetch_related(reactions))
    taken = {seat.number: seat for seat in game.seats.all()}
    finished = game.status == Game.Status.FINISHED
    return {
        "code": game.code,
        "status": game.status,
        "limit": game.limit,
        "game": game.preset,
        "passing": game.passing,
        "signal": game.signal,
        "false_call": game.false_call,
        "ending": game.ending,
        "winners": [number for number, seat in taken.items() if seat.won] if finished else None,
        "seats": [_seat(taken[n], rounds) if n in taken else None for n in range(game.size)],
        "rounds": [_round(each, game.size) for each in rounds],
    }


def _seat(seat: Seat, rounds: list[Round]) -> dict[str, Any]:
    return {
        "name": seat.name,
        "bot": seat.bot or None,
        # Counted from the rounds that were read, since another may be stored between the queries.
        "caught": sum(each.caught == seat.number for each in rounds),
        "place": seat.place,
        "points": seat.points,
    }


def _round(stored: Round, seats: int) -> dict[str, Any]:
    times = {each.seat.number: each.milliseconds for each in stored.reactions.all()}
    return {
        "number": stored.number,
        "dealer": stored.dealer,
        "passes": stored.passes,
        "opener": stored.opener,
        "caught": stored.caught,
        "reason": stored.reason,
        "reactions": [times.get(seat) for seat in range(seats)],
        "moves": stored.moves,
    }
