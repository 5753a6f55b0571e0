"""The host's controls in the waiting room. Anybody else is answered with 403."""

from collections.abc import Callable
from functools import wraps

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from accounts.views.access import View
from games import occupants, tables
from games.forms import BotForm, HeadStartForm, OccupiedSeatForm, ReadmitForm
from games.rules.actions import (
    Action,
    AddBot,
    Configure,
    Readmit,
    Remove,
    SetHeadStart,
    SetLock,
    StandUp,
    Start,
)
from games.rules.refusals import Refusal, Refused
from games.rules.table import Level, Table
from games.setup_forms import SetupForm
from games.web.visitors import back_to_table, button, cleaned, game_for
from games.wording import explain


def host_control(view: Callable[[HttpRequest, Table, int], HttpResponse]) -> View:
    """Calls the view with the table and its host's id."""

    @wraps(view)
    def for_the_host(request: HttpRequest, code: str) -> HttpResponse:
        table, player = tables.look(game_for(request, code).code), request.user.pk
        if player is None or not table.is_host(player):
            raise PermissionDenied(explain(Refusal.NOT_HOST))
        return view(request, table, player)

    return button(for_the_host)


@host_control
def start_match(request: HttpRequest, table: Table, host: int) -> HttpResponse:
    level = next((seat.bot for seat in table.seats if seat and seat.bot), Level.MEDIUM)
    return _act(request, table, Start(host, level if "fill" in request.POST else None))


@host_control
def stand_up(request: HttpRequest, table: Table, host: int) -> HttpResponse:
    return _act(request, table, StandUp(host))


@host_control
def add_bot(request: HttpRequest, table: Table, host: int) -> HttpResponse:
    return _act(request, table, AddBot(host, **cleaned(BotForm(request.POST))))


@host_control
def free_seat(request: HttpRequest, table: Table, host: int) -> HttpResponse:
    chosen = cleaned(OccupiedSeatForm(request.POST, table=table))
    return _act(request, table, Remove(host, **chosen))


@host_control
def readmit(request: HttpRequest, table: Table, host: int) -> HttpResponse:
    removed = occupants.player_tagged(table, cleaned(ReadmitForm(request.POST))["removed"])
    return _act(request, table, Readmit(host, removed))


@host_control
def lock_table(request: HttpRequest, table: Table, host: int) -> HttpResponse:
    return _act(request, table, SetLock(host, request.POST.get("locked") != "false"))


@host_control
def give_head_start(request: HttpRequest, table: Table, host: int) -> HttpResponse:
    chosen = cleaned(HeadStartForm(request.POST, table=table))
    if table.setup.rated:
        return back_to_table(request, table.code, gettext("A rated table has no head starts."))
    return _act(request, table, SetHeadStart(host, **chosen))


@host_control
def even_it_up(request: HttpRequest, table: Table, host: int) -> HttpResponse:
    tables.even_it_up(table.code, host)
    return back_to_table(request, table.code)


@host_control
def change_setup(request: HttpRequest, table: Table, host: int) -> HttpResponse:
    form = SetupForm(request.POST, host=request.user, table=table)
    if form.is_valid():
        try:
            tables.act(table.code, Configure(host, form.cleaned_data["seats"], form.setup))
        except Refused as refused:
            form.add_refusal(refused.refusal)
        else:
            return back_to_table(request, table.code)
    return render(request, "games/change_setup.html", {"form": form, "code": table.code})


def _act(request: HttpRequest, table: Table, action: Action) -> HttpResponse:
    tables.act(table.code, action)
    return back_to_table(request, table.code)
