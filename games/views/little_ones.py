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

ALONE = (Level.EASY, Level.EASY)
WITH_OTHERS = (None, None, Level.EASY)
"""The other seats. A free one that nobody takes gets a bot like the one that is there."""


@require_safe
def choose_company(request: HttpRequest) -> HttpResponse:
    return render(request, "games/little_ones.html")


@button
def play(request: HttpRequest) -> HttpResponse:
    alone = "others" not in request.POST
    deck = library.for_table("animals")
    setup = setup_for("donkey", deck=deck, limit=3, turn_seconds=0, no_drumming=False)
    others = ALONE if alone else WITH_OTHERS
    host = tables.person_of(ensure_player(request))
    code = tables.open_table(host, others, setup, address=address_of(request))
    if alone:
        tables.act(code, Start(host.player))
    return redirect("table", code)
