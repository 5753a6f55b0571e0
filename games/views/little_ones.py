"""A game for those who cannot read. The table's page knows it by its deck and its rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.guests import ensure_player
from accounts.limits import address_of
from games import tables
from games.decks import library
from games.rules.actions import Start
from games.rules.setup import setup_for
from games.rules.table import Level
from games.web.visitors import button

BOTS_ALONE = 2
BOTS_WITH_OTHERS = 3
"""Each gives its seat to somebody who joins."""


@require_safe
def choose_company(request: HttpRequest) -> HttpResponse:
    return render(request, "games/little_ones.html")


@button
def play(request: HttpRequest) -> HttpResponse:
    alone = "others" not in request.POST
    deck = library.for_table("animals")
    setup = setup_for("donkey", deck=deck, limit=3, turn_seconds=0, no_drumming=False)
    bots = [Level.EASY] * (BOTS_ALONE if alone else BOTS_WITH_OTHERS)
    host = tables.person_of(ensure_player(request))
    code = tables.open_table(host, bots, setup, address=address_of(request))
    if alone:
        tables.act(code, Start(host.player))
    return redirect("table", code)
