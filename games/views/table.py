"""The page of a table and its big screen. What happens on them comes over the socket."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live import tables
from games.models import Game
from games.views import links
from games.views.visitors import game_for
from games.views.waiting_room import waiting_room_context


@require_safe
@never_cache
def table(request: HttpRequest, code: str) -> HttpResponse:
    game = _latest_rematch(game_for(request, code))
    if game.code != code:
        return redirect("table", game.code)
    if game.status == Game.Status.ABANDONED:
        return render(request, "games/table_closed.html", {"game": game})
    context = {"game": game}
    if game.status == Game.Status.LOBBY:
        live = tables.look(code)
        if live.phase == "lobby":
            context |= waiting_room_context(request, live)
    return render(request, "games/table.html", context)


@require_safe
@never_cache
def big_screen(request: HttpRequest, code: str) -> HttpResponse:
    game = _latest_rematch(game_for(request, code))
    if game.code != code:
        return redirect("big_screen", game.code)
    if game.status == Game.Status.ABANDONED:
        return render(request, "games/table_closed.html", {"game": game})
    link = links.invite_link(request, code)
    context = {"game": game, "link": link, "link_is_local": links.is_local(link)}
    return render(request, "games/table_screen.html", context)


def _latest_rematch(game: Game) -> Game:
    """One link serves a whole evening."""
    while game.is_over and hasattr(game, "rematch"):
        game = game.rematch
    return game
