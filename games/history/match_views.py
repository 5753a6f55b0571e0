"""A match's record and its replays, for anyone with the code. Only finished rounds are in SQL."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from games import catalogue
from games.history.match_report import reports_of, standings_of
from games.history.replays import frames_of
from games.records.private_names import disguise_seats
from games.rules.endings import ENDINGS
from games.web import links
from games.web.visitors import access_for, game_for


@require_safe
def match(request: HttpRequest, code: str) -> HttpResponse:
    game = game_for(request, code)
    if game.started_at is None:
        return redirect(game)
    seats = list(game.seats.select_related("player__rating", "rating_change"))
    access = access_for(request, game)
    if access.hides_names:
        disguise_seats(game.code, seats)
    context = {
        **links.long_link_context(request, access),
        "game": game,
        "description": catalogue.describe(game.setup),
        "standings": standings_of(game, seats),
        "winners": [seat for seat in seats if seat.won],
        "is_rated": any(hasattr(seat, "rating_change") for seat in seats),
        "has_points": ENDINGS[game.setup.ending].points_for(had_four=True) > 0,
        "marks": range(game.limit),
        "reports": reports_of(game, seats),
    }
    return render(request, "games/match.html", context)


@require_safe
def replay(request: HttpRequest, code: str, number: int) -> HttpResponse:
    game = game_for(request, code)
    stored = get_object_or_404(game.rounds, number=number)
    seats, access = list(game.seats.all()), access_for(request, game)
    if access.hides_names:
        disguise_seats(game.code, seats)
    frames = frames_of(stored, seats, request.user.pk)
    context = {
        "access": access,
        "game": game,
        "round": stored,
        "rounds": game.rounds.values_list("number", flat=True),
        "captions": [frame.caption for frame in frames],
        "frames": [{"view": frame.view, "hands": frame.hands} for frame in frames],
    }
    return render(request, "games/replay.html", context)
