"""Adding a player on this screen to a waiting room, and taking them off again."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.forms.companions import CompanionForm
from accounts.limits import address_of
from accounts.views.access import page_with_form, posted
from games import occupants, tables
from games.rules.actions import Leave
from games.rules.refusals import Refusal
from games.tables import companions
from games.web.refusals import REFUSALS, reason_to_show
from games.web.stale_pages import reader_of
from games.web.visitors import back_to_table, button, game_for
from games.wording import explain


@page_with_form
def seat_companion(request: HttpRequest, code: str) -> HttpResponse:
    game, form = game_for(request, code), CompanionForm(posted(request))
    if tables.look(game.code).seat_of(request.user.pk) is None:
        return back_to_table(request, game.code, explain(Refusal.NOT_SEATED))
    if form.is_valid():
        try:
            companions.seat(
                game.code,
                reader_of(request),
                address=address_of(request),
                displace_bot=game.previous_id is not None,
                **form.cleaned_data,
            )
        except REFUSALS as refusal:
            form.add_error("name", reason_to_show(refusal))
        else:
            return back_to_table(request, game.code)
    return render(request, "one_screen/add.html", {"form": form, "code": game.code})


@button
def unseat_companion(request: HttpRequest, code: str) -> HttpResponse:
    table, owner = tables.look(game_for(request, code).code), reader_of(request)
    for seat in map(table.seat, table.companions_of(owner.pk) if table.phase == "lobby" else ()):
        tag = str(occupants.tag_of(table.code, seat.player))
        if seat.player and tag == request.POST.get("occupant"):
            tables.act(table.code, Leave(seat.player))
    return back_to_table(request, table.code)
