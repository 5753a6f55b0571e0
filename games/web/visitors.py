"""What the lobby's views share: who is asking, about which table, and how they are answered."""

from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event
from django_htmx.middleware import HtmxDetails

from accounts.limits import address_of
from accounts.views.access import View, page_with_form
from games.codes import find_game
from games.models import Game
from games.records.private_names import Access, access_to_match, key_in
from games.web.refusals import REFUSALS, reason_to_show, showing_refusals


def button(view: View) -> View:
    """A view that acts on POST. Refused, or opened as a page by a restored tab, it leads back."""

    @page_with_form
    @wraps(view)
    def on_post(request: HttpRequest, **route: str) -> HttpResponse:
        if request.method != "POST":
            return redirect("table", route["code"]) if route else redirect("home")
        if not route:
            with showing_refusals(request):
                return view(request)
            return redirect("home")
        try:
            return view(request, **route)
        except REFUSALS as refusal:
            return back_to_table(request, route["code"], reason_to_show(refusal))

    return on_post


def cleaned(form: forms.Form) -> dict[str, Any]:
    """For a form that is never drawn again, such as a button's: its errors become a refusal."""
    if not form.is_valid():
        raise ValidationError([str(error) for errors in form.errors.values() for error in errors])
    return form.cleaned_data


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
