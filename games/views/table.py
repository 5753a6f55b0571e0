"""The page of a table and its big screen. What happens on them comes over the socket."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import tables
from games.models import Game
from games.records.private_names import is_long_over
from games.rules.actions import ShowOnBigScreen
from games.rules.refusals import Refusal
from games.views.waiting_room import waiting_room_context
from games.web import links
from games.web.visitors import access_for, game_for
from games.wording import explain


@require_safe
@never_cache
def table(request: HttpRequest, code: str) -> HttpResponse:
    game = game_for(request, code)
    if answer := _for_outsiders(request, game):
        return answer
    game = _latest_rematch(game)
    if game.code != code:
        return redirect("table", game.code)
    if game.reserved_by:
        return _reserved(request, game)
    if game.status == Game.Status.ABANDONED:
        closed = {"game": game, "can_rematch": _played_in(game, request.user.pk)}
        return render(request, "games/table_closed.html", closed)
    if _presents(request, game):
        return redirect("big_screen", code)
    context: dict[str, object] = {"game": game, "offer_key": True}
    if game.status == Game.Status.PLAYING and request.user.is_authenticated:
        # A socket would take the seat back, so whoever gave it up watches until they ask for it.
        context["only_watching"] = context["seat_is_kept"] = _has_kept_seat(game, request.user.pk)
        if request.user.pk in tables.barred_from(code):
            messages.warning(request, explain(Refusal.REMOVED))
    if game.status == Game.Status.LOBBY:
        live = tables.look(code)
        if live.phase == "lobby":
            context |= waiting_room_context(request, live)
            # The host may start before this page has connected.
            context["seat_is_kept"] = live.seat_of(request.user.pk) in live.awaited
    return render(request, "games/table.html", context)


@require_safe
@never_cache
def big_screen(request: HttpRequest, code: str) -> HttpResponse:
    game = game_for(request, code)
    if answer := _for_outsiders(request, game):
        return answer
    game = _latest_rematch(game)
    if game.code != code:
        return redirect("big_screen", game.code)
    if game.reserved_by and game.is_over:
        return redirect(_screen_of(game.reserved_by))
    if game.status == Game.Status.ABANDONED and not game.started_at:
        return render(request, "games/table_closed.html", {"game": game})
    if not tables.look(code).on_big_screen:
        tables.act(code, ShowOnBigScreen())
    link = links.invite_link(request, code)
    context = {"game": game, "link": link, "link_is_local": links.is_local(link)}
    if game.reserved_by:
        context["way_back"] = _screen_of(game.reserved_by)
    if not _presents(request, game):
        return render(request, "games/table_screen.html", context)
    if game.status == Game.Status.LOBBY and (live := tables.look(code)).phase == "lobby":
        context |= waiting_room_context(request, live)
    return render(request, "games/table_presenter.html", context)


def _for_outsiders(request: HttpRequest, game: Game) -> HttpResponse | None:
    """An old private table leads them to its record, and never on to a rematch's real names."""
    if not is_long_over(game.ended_at):
        return None
    access = access_for(request, game)
    if not (access.hides_names or access.key):
        return None
    if game.started_at is None:
        return render(request, "games/table_closed.html", {"game": game})
    return redirect(reverse("match", args=[game.code]) + access.query)


def _presents(request: HttpRequest, game: Game) -> bool:
    return game.presenter is not None and game.presenter == request.user.pk


def _reserved(request: HttpRequest, game: Game) -> HttpResponse:
    """It has no waiting room and no rematch. Once it is over, there is somewhere else to be."""
    if game.is_over:
        return redirect(game.reserved_by)
    is_kept = request.user.pk is not None and _has_kept_seat(game, request.user.pk)
    context = {"way_back": game.reserved_by, "only_watching": is_kept, "seat_is_kept": is_kept}
    context |= {"game": game, "offer_key": not game.members_only}
    return render(request, "games/table_reserved.html", context)


def _screen_of(page: str) -> str:
    return f"{page}screen/"


def _played_in(game: Game, player: int | None) -> bool:
    if player is None or game.started_at is None:
        return False
    return game.presenter == player or game.seats.filter(player=player).exists()


def _has_kept_seat(game: Game, player: int) -> bool:
    """The record is asked first, so that most pages of a match need nothing of the store."""
    seats = game.seats.filter(Q(player=player, left=True) | Q(kept_for=player))
    return seats.exists() and tables.look(game.code).seat_kept_for(player) is not None


def _latest_rematch(game: Game) -> Game:
    """One link serves a whole evening."""
    while game.is_over and hasattr(game, "rematch"):
        game = game.rematch
    return game
