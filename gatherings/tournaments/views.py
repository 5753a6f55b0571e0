"""A tournament's pages. While it lasts, what changes on them comes over its socket."""

from collections.abc import Callable, Iterable
from http import HTTPStatus
from typing import Any, cast

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import ensure_player
from accounts.limits import address_of
from accounts.models import Player
from accounts.refusals import Declined
from accounts.streaming import Download
from accounts.views.access import page_with_form, posted
from games.catalogue import GAMES, describe
from games.forms import VisitorForm
from games.records.private_names import key_in
from games.records.timestamps import as_milliseconds
from games.spreadsheets import Format
from games.web import links
from games.web.refusals import REFUSALS, as_declined, reason_to_show, showing_refusals
from games.web.stale_pages import reader_of
from games.web.visitors import cleaned
from gatherings import clock
from gatherings.groups.membership import group_of_member
from gatherings.groups.tables import present_tournaments
from gatherings.models.groups import Group
from gatherings.models.tournaments import Entrant, Tournament
from gatherings.tournaments import entering, exports, hooks, organising, results
from gatherings.tournaments.forms import EntrantForm, RenameForm, TableForm, TournamentForm
from gatherings.tournaments.private_names import access_of, read_scoreboard
from gatherings.tournaments.wording import page_words


def _find(request: HttpRequest, code: str) -> Tournament:
    return entering.find(code, request.user.pk, address_of(request))


@page_with_form
def new(request: HttpRequest) -> HttpResponse:
    form = TournamentForm(posted(request), ask_name=not request.user.is_authenticated)
    with showing_refusals(request):
        group = _group_named(request)
        if not form.is_valid():
            form.offer_decks(request.user, request.GET.get("deck"))
            already_open = present_tournaments(group) if group else []
            context = {"form": form, "group": group, "already_open": already_open}
            return render(request, "tournaments/new.html", context)
        organiser = ensure_player(request, form.cleaned_data.pop("name", None))
        tournament = organising.create(organiser, group, **form.cleaned_data)
        return redirect("tournament_screen", tournament.code)
    return redirect("home")


def _group_named(request: HttpRequest) -> Group | None:
    code = request.POST.get("group") or request.GET.get("group")
    if not code:
        return None
    if not isinstance(request.user, Player):
        raise Declined(403, "not_member", _("Only the members of this group can do that."))
    return group_of_member(code, request.user, address_of(request))


@require_safe
@never_cache
def page(request: HttpRequest, code: str, is_screen: bool = False) -> HttpResponse:
    tournament = _find(request, code)
    if tournament.code != code:
        return redirect("tournament_screen" if is_screen else "tournament", tournament.code)
    return _draw(request, tournament, is_screen)


def _draw(
    request: HttpRequest,
    tournament: Tournament,
    is_screen: bool = False,
    form: VisitorForm | None = None,
) -> HttpResponse:
    player, group = request.user.pk, tournament.group
    entrant = tournament.entry_of(player)
    was_removed = entrant is not None and entrant.state == Entrant.State.REMOVED
    context: dict[str, Any] = {
        "tournament": tournament,
        "game": GAMES[tournament.setup.game],
        "is_screen": is_screen,
        "is_organiser": tournament.is_organiser(player),
        "was_removed": was_removed,
        # Its link lets anybody join it.
        "group": group if group and group.has_member(player) else None,
    }
    if tournament.is_over:
        template = "result"
        access = access_of(tournament, player, key_in(request))
        context |= results.of(read_scoreboard(tournament, access), player)
        context |= links.long_link_context(request, access)
    else:
        template = "screen" if is_screen else "phone"
        context["entrant"] = None if was_removed else entrant
        context["form"] = form or _join_form(request, tournament)
        context |= _live_context(request, tournament)
    if tournament.has_name_list:
        asked = {"request": request, "tournament": tournament, "context": context}
        return cast(HttpResponse, hooks.ask(hooks.page_requested, **asked))
    return render(request, f"tournaments/{template}.html", context)


def _live_context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    link = links.link_to(request, tournament.get_absolute_url())
    return {
        "description": describe(tournament.setup),
        "link": link,
        "site": link.partition("//")[2].partition("/")[0],
        "link_is_local": links.is_local(link),
        "words": page_words(),
        "now": as_milliseconds(clock.now()),
    }


def _join_form(request: HttpRequest, tournament: Tournament, data: Any = None) -> VisitorForm:
    ask_name = not (request.user.is_authenticated or tournament.generated_names)
    return VisitorForm(data, ask_name=ask_name)


@page_with_form
def join(request: HttpRequest, code: str) -> HttpResponse:
    tournament = _find(request, code)
    is_stranger_to_a_list = tournament.has_name_list and not tournament.entry_of(request.user.pk)
    if request.method != "POST" or is_stranger_to_a_list:
        return redirect(tournament)
    form = _join_form(request, tournament, request.POST)
    if not form.is_valid():
        return _draw(request, tournament, form=form)
    with showing_refusals(request):
        if not request.user.is_authenticated:
            entering.check_can_join(tournament)  # So that no guest is made only to be turned away.
        player = ensure_player(request, form.cleaned_data.get("name"))
        entering.join(tournament.pk, player, address_of(request))
        return redirect(tournament)
    return _draw(request, tournament, form=form)


@page_with_form
def leave(request: HttpRequest, code: str) -> HttpResponse:
    tournament = _find(request, code)
    if request.method == "POST":
        with showing_refusals(request):
            entering.leave(tournament.pk, reader_of(request).pk)
            return redirect(tournament if tournament.has_name_list else "home")
    return redirect(tournament)


def _values(form: forms.Form) -> Iterable[Any]:
    return cleaned(form).values()


ORDERS: dict[str, Callable[[int, int | None, Any], None]] = {
    "start": lambda key, by, sent: organising.start(key, by),
    "next": lambda key, by, sent: organising.seat_now(key, by),
    "lock": lambda key, by, sent: organising.set_lock(key, by, True),
    "unlock": lambda key, by, sent: organising.set_lock(key, by, False),
    "hold": lambda key, by, sent: organising.set_hold(key, by, True),
    "release": lambda key, by, sent: organising.set_hold(key, by, False),
    "rename": lambda key, by, sent: organising.rename(key, by, *_values(RenameForm(sent))),
    "remove": lambda key, by, sent: organising.remove(key, by, *_values(EntrantForm(sent))),
    "end-table": lambda key, by, sent: organising.end_table(key, by, *_values(TableForm(sent))),
    "end": lambda key, by, sent: organising.end(key, by),
}


@require_POST
def order(request: HttpRequest, code: str) -> HttpResponse:
    """The organiser's buttons."""
    obey = ORDERS.get(request.POST.get("order", ""))
    if obey is None:
        raise Http404
    return answer_to_order(lambda: obey(_find(request, code).pk, request.user.pk, request.POST))


def answer_to_order(obey: Callable[[], object]) -> HttpResponse:
    """The page stays as it is, so the answer is only what went wrong."""
    try:
        obey()
    except REFUSALS as refusal:
        status = as_declined(refusal).status
        return HttpResponse(reason_to_show(refusal), "text/plain; charset=utf-8", status)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_safe
@cache_control(private=True, max_age=60)
def qr(request: HttpRequest, code: str) -> HttpResponse:
    return links.qr_picture(links.link_to(request, _find(request, code).get_absolute_url()))


@require_safe
@never_cache
def spreadsheet(request: HttpRequest, code: str, file_format: Format) -> Download:
    tournament = _find(request, code)
    access = access_of(tournament, request.user.pk, key_in(request))
    if access.hides_names and tournament.has_name_list:
        raise Http404
    return exports.spreadsheet(read_scoreboard(tournament, access), file_format)
