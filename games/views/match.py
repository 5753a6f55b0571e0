"""A match's record and its replays, for anyone with the code. Only finished rounds are in SQL."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from accounts.limits import address_of
from games.models import Reaction, Round, Seat
from games.records.codes import find_game
from games.records.replays import frames_of


class Finish(NamedTuple):
    """One line of a round's photo finish."""

    seat: Seat
    reaction: Reaction
    opened: bool
    caught: bool
    percent: int
    """The length of its bar, against the slowest time of the round."""


class RoundReport(NamedTuple):
    round: Round
    dealer: Seat
    finishes: list[Finish]


@require_safe
def match(request: HttpRequest, code: str) -> HttpResponse:
    game = find_game(code, address_of(request), request.user.pk)
    if game.started_at is None:
        return redirect(game)
    seats = list(game.seats.select_related("player", "rating_change"))
    rounds = game.rounds.prefetch_related("reactions")
    context = {
        "game": game,
        "standings": sorted(seats, key=lambda seat: seat.caught),
        "winners": [seat for seat in seats if seat.won],
        "marks": range(game.limit),
        "reports": [_report(each, seats) for each in rounds],
    }
    return render(request, "games/match.html", context)


@require_safe
def replay(request: HttpRequest, code: str, number: int) -> HttpResponse:
    game = find_game(code, address_of(request), request.user.pk)
    stored = get_object_or_404(game.rounds, number=number)
    frames = frames_of(stored, list(game.seats.all()), request.user.pk)
    context = {
        "game": game,
        "round": stored,
        "rounds": game.rounds.values_list("number", flat=True),
        "captions": [frame.caption for frame in frames],
        "frames": [{"view": frame.view, "hands": frame.hands} for frame in frames],
    }
    return render(request, "games/replay.html", context)


def _report(stored: Round, seats: list[Seat]) -> RoundReport:
    reactions = {each.seat_id: each for each in stored.reactions.all()}
    slowest = max(each.milliseconds or 1 for each in reactions.values())
    finishes = [
        Finish(
            seat,
            reactions[seat.pk],
            opened=seat.number == stored.opener,
            caught=seat.number == stored.caught,
            percent=100 * (reactions[seat.pk].milliseconds or 0) // slowest,
        )
        for seat in seats
    ]
    return RoundReport(stored, seats[stored.dealer], sorted(finishes, key=_place))


def _place(finish: Finish) -> tuple[bool, bool, bool, int]:
    time = finish.reaction.milliseconds
    return not finish.opened, finish.caught, time is None, time or 0
