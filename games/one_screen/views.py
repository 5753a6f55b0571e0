"""The page that deals in two to four people on one screen."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import companions, players
from accounts.guests import ensure_player
from accounts.limits import address_of
from accounts.models import Player
from accounts.views.access import page_with_form, posted
from games import tables
from games.one_screen.forms import OneScreenForm
from games.rules.actions import Join, Start
from games.web.refusals import REFUSALS, reason_to_show

LAST_CHOICES = "one_screen"
"""In the session, which "Not you?" empties."""
REMEMBERED = ("game", "deck", "bot")
WAIT = "wait"
"""The button that leads to the waiting room, for head starts and house rules."""


@page_with_form
def one_screen(request: HttpRequest) -> HttpResponse:
    form = form_for(request, posted(request))
    if form.is_valid():
        try:
            return redirect("table", _open_table(request, form))
        except REFUSALS as refusal:
            form.add_error(None, reason_to_show(refusal))
    return render(request, "one_screen/setup.html", {"form": form})


def form_for(request: HttpRequest, data: Any = None) -> OneScreenForm:
    """It starts as it was last sent, so that the same people need only press Play."""
    owner = request.user if isinstance(request.user, Player) else None
    initial = {**request.session.get(LAST_CHOICES, {}), "face": owner and owner.face}
    return OneScreenForm(data, owner=owner, initial=initial)


def _open_table(request: HttpRequest, form: OneScreenForm) -> str:
    chosen, address = form.cleaned_data, address_of(request)
    form.require_room()
    owner = ensure_player(request, chosen.get("name"))
    if chosen["face"] and chosen["face"] != owner.face:
        players.choose_face(owner, chosen["face"])
    others = [companions.find_or_add(owner, name, address, face) for name, face in form.others]
    seats = [*[None] * len(others), *form.bots]
    code = tables.open_table(tables.person_of(owner), seats, form.setup, address=address)
    for companion in others:
        tables.act(code, Join(tables.person_of(companion), owner=owner.pk))
    if WAIT not in request.POST:
        tables.act(code, Start(owner.pk))
    remembered = {name: form[name].value() for name in REMEMBERED if chosen[name]}
    request.session[LAST_CHOICES] = remembered | {"known": [each.pk for each in others]}
    return code
