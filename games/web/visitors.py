"""What the lobby's views share: who is asking, about which table, and how they are answered."""

from collections.abc import Callable
from functools import wraps
from typing import TypeAlias

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event
from django_htmx.middleware import HtmxDetails

from accounts.limits import address_of
from games.codes import find_game
from games.models import Game
from games.records.private_names import Access, access_to_match, key_in

View: TypeAlias = Callable[..., HttpResponse]


def button(view: View) -> View:
    """A view that acts on POST. Opened as a page, as a restored tab does, it only leads back."""

    @wraps(view)
    def on_post(request: HttpRequest, **route: str) -> HttpResponse:
        if request.method == "POST":
            return view(request, **route)
        if request.method in ("GET", "HEAD"):
            return redirect("table", route["code"]) if route else redirect("home")
        return HttpResponseNotAllowed(["GET", "HEAD", "POST"])

    return on_post


def background_refresh(view: View) -> View:
    """A view that htmx fetches unasked, and that therefore leaves the browser's cookies alone.

    Logging in from another tab changes the table and so sets off a refresh, which still has the
    old cookies. Django would answer by deleting the new session's, and restoring the old CSRF one.
    """

    @wraps(view)
    def without_cookies(request: HttpRequest, **route: str) -> HttpResponse:
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        response = view(request, **route)
        if settings.CSRF_COOKIE_NAME in request.COOKIES:
            request.META["CSRF_COOKIE_NEEDS_UPDATE"] = False
        return response

    return require_safe(never_cache(without_cookies))


def has_account(request: HttpRequest) -> bool:
    return request.user.is_authenticated and not request.user.is_guest


def game_for(request: HttpRequest, code: str) -> Game:
    return find_game(code, address_of(request), request.user.pk)


def access_for(request: HttpRequest, game: Game) -> Access:
    return access_to_match(game, request.user.pk, key_in(request))


def back_to_table(request: HttpRequest, code: str, problem: str = "") -> HttpResponse:
    """Htmx is already there, so it gets the problem alone and a cue to refresh the room."""
    if HtmxDetails(request):
        notice = render(request, "games/room/problem.html", {"problem": problem})
        return trigger_client_event(notice, "table-changed")
    if problem:
        messages.error(request, problem)
    return redirect("table", code)
