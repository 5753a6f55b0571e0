"""Stats and the leaderboard. Others can see these pages, so they never name a table."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.models import Player
from games.stats import figures, ratings
from games.stats.charts import line_chart

PLAYERS_A_PAGE = 50


@require_safe
def own_stats(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "games/stats.html", {"own": True})
    return _stats_page(request, request.user)


@require_safe
def player_stats(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    if player != request.user and (player.is_guest or not player.is_active):
        raise Http404
    return _stats_page(request, player)


def _stats_page(request: HttpRequest, player: Player) -> HttpResponse:
    stats = figures.stats_of(player)
    rating = ratings.ranked().filter(player=player).first()
    own = player == request.user
    # Whom a player meets is their own business: a visitor sees only their record against them.
    rivals = []
    if request.user.is_authenticated:
        rivals = figures.rivals_of(request.user, only=None if own else player)
    context = {
        "player": player,
        "own": own,
        "stats": stats,
        "rivals": rivals,
        "rating": rating,
        "rank": rating and ratings.rank_of(rating),
        "rating_chart": rating and line_chart(figures.rating_trend(rating)),
        "reaction_chart": stats and stats.reflexes and line_chart(stats.reflexes.trend),
    }
    return render(request, "games/stats.html", context)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    everyone = ratings.ranked().select_related("player")
    page = Paginator(everyone, PLAYERS_A_PAGE).get_page(request.GET.get("page"))
    own = None
    if request.user.is_authenticated:
        own = ratings.ranked().filter(player=request.user).first()
    context = {
        "page": page,
        "lines": ratings.with_ranks(page, page.start_index()),
        "own": own,
        "own_rank": own and ratings.rank_of(own),
    }
    return render(request, "games/leaderboard.html", context)
