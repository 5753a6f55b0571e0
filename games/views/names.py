"""The page of the names at a table, where its host renames or removes people."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from accounts.models import Player
from games import occupants, rules, tables
from games.forms import GuestNameForm, OccupiedSeatForm
from games.rules.actions import Remove, Rename
from games.rules.refusals import Refusal, Refused
from games.rules.table import Table
from games.web.refusals import showing_refusals
from games.web.visitors import access_for, back_to_table, button, game_for
from games.wording import explain


@require_safe
@never_cache
def names(request: HttpRequest, code: str) -> HttpResponse:
    game = game_for(request, code)
    access = access_for(request, game)
    if access.hides_names or game.members_only:
        return redirect("match", game.code)
    return _page(request, tables.look(game.code), query=access.query)


@button
def rename_guest(request: HttpRequest, code: str) -> HttpResponse:
    game = game_for(request, code)
    if access_for(request, game).hides_names:
        return redirect("match", game.code)
    table = tables.look(game.code)
    form = GuestNameForm(request.POST, table=table)
    if HtmxDetails(request):  # From the waiting room, which shows any problem under the field.
        return back_to_table(request, table.code, _rename(request, form))
    if form.has_error("name") and not (form.has_error("seat") or form.has_error("occupant")):
        return _page(request, table, form)
    if problem := _rename(request, form):
        messages.error(request, problem)
    else:
        messages.success(request, gettext("The name has been changed, for this table only."))
    return redirect("table_names", table.code)


def _rename(request: HttpRequest, form: GuestNameForm) -> str:
    """Returns what was wrong, if anything."""
    if not request.user.is_authenticated:
        return explain(Refusal.NOT_HOST)
    if not form.is_valid():
        return str(next(iter(form.errors.values()))[0])
    try:
        table = tables.act(form.table.code, Rename(request.user.pk, **form.cleaned_data))
    except Refused as refused:
        return explain(refused.refusal)
    seat = table.seat(form.cleaned_data["seat"])
    if bearer := Player.objects.filter(pk=seat.player or 0).first():
        bearer.names_received.create(giver=request.user, name=seat.name)
    return ""


@button
def remove_person(request: HttpRequest, code: str) -> HttpResponse:
    table = tables.look(game_for(request, code).code)
    form = OccupiedSeatForm(request.POST, table=table)
    with showing_refusals(request):
        if not request.user.is_authenticated:
            raise Refused(Refusal.NOT_HOST)
        if not form.is_valid():
            raise Refused(Refusal.NO_SUCH_SEAT)
        tables.act(table.code, Remove(request.user.pk, **form.cleaned_data))
        messages.success(request, gettext("They have been removed from this table."))
    return redirect("table_names", table.code)


def _page(
    request: HttpRequest, table: Table, sent: GuestNameForm | None = None, query: str = ""
) -> HttpResponse:
    reader = request.user.pk
    people = [
        {
            "number": number,
            "seat": seat,
            "is_you": seat.player == reader,
            "occupant": occupants.tag_of(table.code, seat.player),
            "form": reader
            and _is_allowed(table, Rename(reader, number, "?"))
            and _form(table, number, sent),
            "can_be_removed": reader and _is_allowed(table, Remove(reader, number)),
        }
        for number, seat in table.people().items()
        if seat.player is not None
    ]
    context = {
        "code": table.code,
        "query": query,
        "people": people,
        "is_over": table.phase == "over",
        "in_play": table.in_play,
    }
    return render(request, "games/names.html", context)


def _is_allowed(table: Table, action: Rename | Remove) -> bool:
    return not rules.apply(table, action, table.acted_at).refusal


def _form(table: Table, number: int, sent: GuestNameForm | None) -> GuestNameForm:
    if sent and sent.cleaned_data["seat"] == number:
        return sent
    return GuestNameForm(table=table, auto_id=f"seat-{number}-%s")
