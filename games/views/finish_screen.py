"""What the record adds to a player's finish screen, which the live table cannot know."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.daily.views import result_context
from games.ladder.progress import attempt_of
from games.stats import fitting_bots, personal_bests
from games.web.visitors import game_for


@require_safe
@never_cache
def recorded_results(request: HttpRequest, code: str) -> HttpResponse:
    """202 until the match's end is recorded, and 204 for somebody who did not play in it."""
    game = game_for(request, code)
    if not game.is_over:
        return HttpResponse(status=HTTPStatus.ACCEPTED)
    seat = None
    if request.user.is_authenticated:
        seat = game.seats.filter(player=request.user).select_related("rating_change").first()
    if seat is None:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = {
        "game": game,
        "change": getattr(seat, "rating_change", None),
        "bests": personal_bests.set_by(seat),
        "offer": fitting_bots.offer_for(seat),
        "attempt": attempt_of(seat),
        **(result_context(request, game.day) if game.day else {}),
    }
    return render(request, "games/afterword.html", context)
