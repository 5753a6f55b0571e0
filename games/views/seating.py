"""Taking a seat, giving it up, and sitting down again for a rematch."""

from collections.abc import Callable
from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from accounts.guests import ensure_player
from accounts.limits import address_of
from games import tables
from games.forms import SeatForm, VisitorForm
from games.rules.actions import Action, AskForSeat, Join, Leave
from games.rules.refusals import Refusal, Refused
from games.rules.table import Person
from games.web.stale_pages import reader_of
from games.web.visitors import back_to_table, button, game_for


@button
def join_table(request: HttpRequest, code: str) -> HttpResponse:
    game = game_for(request, code)
    form = VisitorForm(request.POST, ask_name=not request.user.is_authenticated)
    is_rematch = game.previous_id is not None
    return _sit_down(request, game.code, form, lambda person: Join(person, is_rematch))


@button
def ask_for_seat(request: HttpRequest, code: str) -> HttpResponse:
    game = game_for(request, code)
    code = game.code
    if game.stage:
        return back_to_table(request, code, gettext("A stage of the ladder is played alone."))
    form = SeatForm(request.POST, ask_name=not request.user.is_authenticated)
    if form.has_error("seat"):
        raise Refused(Refusal.NO_SUCH_SEAT)
    seat = form.cleaned_data["seat"]
    return _sit_down(request, code, form, lambda person: AskForSeat(person, seat))


def _sit_down(
    request: HttpRequest, code: str, form: VisitorForm, action_of: Callable[[Person], Action]
) -> HttpResponse:
    if not form.is_valid():
        return render(request, "games/join.html", {"form": form, "code": code})
    name = form.cleaned_data.get("name")
    if name:
        tables.rehearse(code, action_of(Person(tables.NOBODY_YET, name, guest=True)))
    tables.act(code, action_of(tables.person_of(ensure_player(request, name))))
    return back_to_table(request, code)


@button
def leave_table(request: HttpRequest, code: str) -> HttpResponse:
    code, player = game_for(request, code).code, reader_of(request)
    # Whoever has no seat, after a second press or a removal, is already gone.
    with suppress(Refused):
        tables.act(code, Leave(player.pk))
    return redirect("home")


@button
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    code = game_for(request, code).code
    if not request.user.is_authenticated:
        raise Refused(Refusal.NOT_SEATED)
    person = tables.person_of(request.user)
    return redirect("table", tables.rematch(code, person, address_of(request)))
