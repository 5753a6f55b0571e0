"""Matches against bots that start at one press, at the level that the visitor last chose."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from accounts.guests import ensure_player
from accounts.limits import address_of
from games import tables
from games.forms import LevelForm
from games.rules.actions import Start
from games.rules.setup import Setup
from games.rules.table import Level
from games.stats.fitting_bots import is_among_bots
from games.web.visitors import back_to_table, button, cleaned, game_for

FIRST_LEVEL = Level.MEDIUM
LAST_LEVELS = "bot_levels"


def last_level(request: HttpRequest, game: str) -> Level:
    return Level(request.session.get(LAST_LEVELS, {}).get(game, FIRST_LEVEL))


def deal(request: HttpRequest, setup: Setup, bots: int, level: Level | None) -> HttpResponse:
    host = tables.person_of(ensure_player(request))
    level = level or last_level(request, setup.game)
    code = tables.open_table(host, [level] * bots, setup, address=address_of(request))
    tables.act(code, Start(host.player))
    request.session[LAST_LEVELS] = request.session.get(LAST_LEVELS, {}) | {setup.game: level}
    return redirect("table", code)


@button
def other_bots(request: HttpRequest, code: str) -> HttpResponse:
    """The same game, rules and number of seats again."""
    game, form = game_for(request, code), LevelForm(request.POST)
    has_played = request.user.is_authenticated and game.seats.filter(player=request.user).exists()
    if not (has_played and is_among_bots(game)):
        problem = gettext("That is only possible after a match of your own against bots.")
        return back_to_table(request, game.code, problem)
    return deal(request, game.setup, game.size - 1, cleaned(form)["level"])
