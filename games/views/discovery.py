"""How the site looks from outside: to a search engine, and where a link is pasted.

An absolute address comes from SLEEP_PUBLIC_URL or is not given, so no header can shape one.
"""

from functools import wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts.views.access import View
from games.catalogue import GAMES
from games.models import Game

PUBLIC_PAGES = ("home", "rules", "game_rules", "learn", "game_learn", "ladder", "daily", "privacy")
"""Alike for every newcomer. Each is also routed under every other language's code."""
OTHER_LANGUAGES = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
INVITING = ("/t/", "/tournaments/", "/groups/")
KEPT_OUT = (
    *INVITING,
    *("/matches/", "/players/", "/history/", "/stats/", "/leaderboard/", "/tables/", "/find/"),
    *("/account/", "/reset/", "/admin/", "/api/", "/decks/", "/classes/"),
)


class Preview(NamedTuple):
    title: str
    description: str
    picture: str

    @property
    def picture_address(self) -> str:
        origin = settings.SLEEP_PUBLIC_URL
        return origin and origin + static(f"previews/{self.picture}.png")


def in_language(language: str, view: View) -> View:
    """The page in one language, whatever is asked for. The rest of the visit goes on in it.

    Not for somebody who has chosen a language: opening a friend's link must not undo that.
    """

    @wraps(view)
    def translated(request: HttpRequest, **route: Any) -> HttpResponse:
        is_a_change = translation.get_language() != language
        translation.activate(language)
        response = view(request, **route)
        if is_a_change and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME, language, secure=settings.LANGUAGE_COOKIE_SECURE
            )
        return response

    return translated


def paths_of(page: str, **route: str) -> dict[str, str]:
    """A public page's path in each language. The first follows the reader's own choice."""
    others = {code: reverse(f"{code}:{page}", kwargs=route) for code in OTHER_LANGUAGES}
    return {settings.LANGUAGE_CODE: reverse(page, kwargs=route), **others}


def own_paths(request: HttpRequest | None) -> dict[str, str]:
    """Those of the page that was asked for, if it is public."""
    match = request and request.resolver_match
    if not match or match.url_name not in PUBLIC_PAGES:
        return {}
    if match.url_name in ("rules", "learn"):
        return paths_of(f"game_{match.url_name}", game="sleep")
    game = match.kwargs.get("game")
    return paths_of(str(match.url_name), **match.kwargs) if game is None or game in GAMES else {}


def preview_of(request: HttpRequest | None, game: object) -> Preview:
    """It names no player and no group: a chat app keeps it, and shows it to everybody."""
    route = request.resolver_match.kwargs if request and request.resolver_match else {}
    if request and "code" in route and request.path.startswith(INVITING):
        how = gettext("Open the link and join in. There is nothing to install, and no sign-up.")
        if isinstance(game, Game):
            title = gettext("Come and play %(game)s") % {"game": game.title}
            return Preview(title, how, game.preset)
        return Preview(gettext("Come and play cards"), how, "invitation")
    for entry in GAMES.values():
        if entry == game:
            title = gettext("How to play %(game)s") % {"game": entry.name}
            return Preview(title, entry.pages.line, entry.key)
    line = gettext("Collect four of a kind, call Sleep, and never be the last one awake.")
    return Preview(f"Sleep · {gettext('The reflex card game')}", line, "home")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", *(f"Disallow: {path}" for path in KEPT_OUT)]
    if settings.SLEEP_PUBLIC_URL:
        lines += ["", f"Sitemap: {settings.SLEEP_PUBLIC_URL}{reverse('sitemap')}"]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain; charset=utf-8")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    """Django's own would take the site's address from the request."""
    if not settings.SLEEP_PUBLIC_URL:
        raise Http404
    pages = [paths_of(page) for page in ("home", "ladder", "daily", "privacy")]
    pages += [paths_of(page, game=game) for page in ("game_rules", "game_learn") for game in GAMES]
    context = {"origin": settings.SLEEP_PUBLIC_URL, "pages": pages}
    return render(request, "site/sitemap.xml", context, "application/xml")
