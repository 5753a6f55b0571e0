"""Stats and the leaderboard. Others can see these pages, so they never name a table."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.views.access import PlayerRequest, page_with_form, player_required
from games import ratings
from games.catalogue import GAME_NAMES
from games.history.durations import in_seconds
from games.history.own_matches import GameFilter
from games.models import Rating
from games.stats import figures
from games.stats.charts import line_chart
from games.stats.totals import totals_of

PLAYERS_A_PAGE = 50


@require_safe
def own_stats(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "games/stats.html", {"own": True})
    return _stats_page(request, request.user)


@require_safe
def player_stats(request: HttpRequest, pk: int) -> HttpResponse:
    player = Player.objects.filter(pk=pk).first()
    if player is None or not (player == request.user or player.is_listed):
        raise Http404
    return _stats_page(request, player)


@player_required
@page_with_form
def set_public_page(request: PlayerRequest) -> HttpResponse:
    if request.method == "POST":
        is_wanted = request.POST.get("public") == "yes"
        Player.objects.filter(pk=request.user.pk).update(public_page=is_wanted)
    return redirect(reverse("stats") + "#public-page")


def _stats_page(request: HttpRequest, player: Player) -> HttpResponse:
    form = GameFilter(request.GET)
    game = form.cleaned_data["game"] or None if form.is_valid() else None
    totals = totals_of(player, game)
    stats = figures.stats_from(totals)
    loud, quiet = (stats.reflexes, stats.quiet_reflexes) if stats else (None, None)
    rating = Rating.objects.filter(player=player).first()
    own = player == request.user
    # Whom a player meets is their own business: a visitor sees only their record against them.
    rivals = {}
    if own:
        rivals = figures.rivals_from(totals)
    elif request.user.is_authenticated:
        rivals = figures.head_to_head(request.user, player, game)
    context = {
        "player": player,
        "own": own,
        "form": form,
        "games": GAME_NAMES,
        "game": game,
        "stats": stats,
        "rivals": rivals,
        "rating": rating,
        "rank": _rank(rating) if player.public_page else None,
        "rating_chart": rating and line_chart(figures.rating_trend(rating, days_only=not own)),
        # Exact times can be found again in a match that was played under a made-up name.
        "reaction_chart": own and loud and line_chart(loud.trend, in_seconds),
        "quiet_chart": own and quiet and line_chart(quiet.trend, in_seconds),
    }
    return render(request, "games/stats.html", context, status=400 if form.errors else 200)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    everyone = ratings.listed().select_related("player")
    page = Paginator(everyone, PLAYERS_A_PAGE).get_page(request.GET.get("page"))
    own = None
    if request.user.is_authenticated:
        own = ratings.listed().filter(player=request.user).first()
    settled = [rating for rating in page if not rating.matches_to_go]
    context = {
        "page": page,
        "lines": ratings.with_ranks(settled, page.start_index()),
        "provisional": [rating for rating in page if rating.matches_to_go],
        "settled_after": Rating.SETTLED_AFTER,
        "own": own,
        "own_rank": _rank(own),
        "ranked": ratings.ranked().count,
    }
    return render(request, "games/leaderboard.html", context)


def _rank(rating: Rating | None) -> int | None:
    return ratings.rank_of(rating) if rating and not rating.matches_to_go else None
