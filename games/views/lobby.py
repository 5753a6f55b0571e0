"""Finding a table, or opening one: the home page and the setup."""

import secrets
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.db.models import F, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts.guests import ensure_player
from accounts.limits import address_of
from accounts.views.access import has_account, page_with_form, posted
from games import codes, hooks, tables
from games.catalogue import GAMES
from games.daily.tries import try_of
from games.decks import library
from games.decks.table_setup import GAME_FOR_LEARNING
from games.forms import CodeForm, PlayNowForm
from games.ladder.progress import progress_of
from games.models import BotLevel, Game
from games.rules.actions import Configure, Join, StandUp
from games.rules.refusals import Refused
from games.rules.setup import Setup, choices_for
from games.setup_forms import DEFAULT_SEATS, NewTableForm
from games.tables.public_list import LISTED_TABLES, PublicList, Reader, mark_of
from games.views import against_bots
from games.web.visitors import background_refresh, button, cleaned, game_for

PLAY_NOW_BOTS = 3
LAST_SETUP = "last_setup"
LAST_DRAFT = "last_draft"
LAST_TABLE = "last_table"
NO_SEAT = "no_seat"


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {**_tables(request), **_levels(request), "code_form": CodeForm()}
    context["progress"] = progress_of(request.user.pk)
    context["daily"] = request.user.pk and try_of(request.user.pk, timezone.localdate())
    return render(request, "games/home.html", context)


def _levels(request: HttpRequest) -> dict[str, object]:
    """A tile names the level of its bots only if the visitor has changed it."""
    last = {key: against_bots.last_level(request, key) for key in GAMES}
    changed = {key: level for key, level in last.items() if level != against_bots.FIRST_LEVEL}
    return {
        "levels": BotLevel.choices,
        "tiles": [(GAMES[key], key in changed and BotLevel(last[key]).label) for key in GAMES],
        "play_now_level": last[Setup().game],
    }


@background_refresh
def table_lists(request: HttpRequest) -> HttpResponse:
    return render(request, "games/home/lists.html", _tables(request))


def _tables(request: HttpRequest) -> dict[str, object]:
    own = []
    if request.user.is_authenticated:
        # A daily game cannot be left, so here it would nag for a week.
        held = Game.objects.open().held_by(request.user.pk, left=False).filter(day=None)
        own = list(held.prefetch_related("seats").order_by("-active_at"))
    public = PublicList(get_token(request), LISTED_TABLES)
    offers = public.offers_to(Reader(request.user.pk, has_account(request)))
    return {
        "own_match": next((game for game in own if game.status == Game.Status.PLAYING), None),
        "own_tables": own,
        "own_mark": mark_of((game.pk, game.version) for game in own),
        "public_tables": [public.tables[place] for place, _ in offers],
        "public_list": public.drawn(offers),
    }


@require_safe
def find_table(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid():
        for guess in codes.likely_codes(form.cleaned_data["code"]):
            with suppress(Http404):
                return redirect(_destination(request, guess))
        problem = gettext(
            "No table has that code. Nor has a tournament or a group. Check it and try again."
        )
        form.add_error("code", problem)
    return render(request, "games/find_table.html", {"code_form": form})


def _destination(request: HttpRequest, text: str) -> str:
    answers = hooks.code_typed.send(CodeForm, request=request, text=text)
    found: list[str] = [address for _receiver, address in answers if address]
    return found[0] if found else game_for(request, text).get_absolute_url()


@page_with_form
def setup(request: HttpRequest) -> HttpResponse:
    # Nobody is shown the name of a host without a seat.
    needs_name = NO_SEAT not in request.POST or bool(request.POST.get("name"))
    again = _opened_by_this_form(request)
    form = NewTableForm(
        posted(request),
        initial=_first_shown(request) | {"draft": secrets.token_hex(8)},
        ask_name=needs_name and not request.user.is_authenticated,
        host=request.user,
        table=tables.look(again.code) if again else None,
    )
    if form.is_valid():
        try:
            return redirect("table", _open_once(request, form, again))
        except Refused as refused:
            form.add_refusal(refused.refusal)
    return render(request, "games/setup.html", {"form": form, "waiting": _last_opened(request)})


def _open_once(request: HttpRequest, form: NewTableForm, game: Game | None) -> str:
    """Sent again, as after Back, a form changes the table that it opened, whose link may be out."""
    host = tables.person_of(ensure_player(request, form.cleaned_data.get("name")))
    request.session[LAST_SETUP] = form.choices_to_remember
    draft, seats = form.cleaned_data["draft"], form.cleaned_data["seats"]
    seated = NO_SEAT not in request.POST
    if game:
        tables.act(game.code, Configure(host.player, seats, form.setup, tuple(form.others)))
        tables.act(game.code, Join(host, displace_bot=True) if seated else StandUp(host.player))
        return game.code
    code = tables.open_table(host, form.others, form.setup, seated, address=address_of(request))
    request.session.update({LAST_DRAFT: draft, LAST_TABLE: code})
    return code


def _opened_by_this_form(request: HttpRequest) -> Game | None:
    draft = request.POST.get("draft")
    return _last_opened(request) if draft and draft == request.session.get(LAST_DRAFT) else None


def _last_opened(request: HttpRequest) -> Game | None:
    """The table that this browser opened last, while it waits and has the same host."""
    if LAST_TABLE not in request.session or not request.user.is_authenticated:
        return None
    waiting = Game.objects.filter(code=request.session[LAST_TABLE], status=Game.Status.LOBBY)
    in_hosts_seat = Q(seats__player=request.user.pk, seats__number=F("host"))
    return waiting.filter(in_hosts_seat | Q(presenter=request.user.pk)).first()


def _first_shown(request: HttpRequest) -> dict[str, Any]:
    """The visitor's last choices, and the game or deck that a link asked for."""
    last = dict(request.session.get(LAST_SETUP, {}))
    if last and "game" not in last:
        # 1.0.0 remembered Sleep's own limit and clock too, which would stick to any other game.
        old = Setup(**{name: last.pop(name) for name in Setup._fields if name in last})
        # Its tables were public unless changed, so that was nobody's choice.
        last |= choices_for(old._replace(public=False))
    if "deck" in last and library.find(last["deck"]) is None:
        del last["deck"]
    if request.method == "GET" and (code := request.GET.get("deck")):
        last = _for_deck(request, code, last.get("seats", DEFAULT_SEATS))
    if request.GET.get("game") in GAMES:
        last["game"] = request.GET["game"]
    return last


def _for_deck(request: HttpRequest, code: str, seats: int) -> dict[str, Any]:
    """Without the last table's house rules, which would take the place of the deck's own."""
    deck = library.find(code)
    if deck is None:
        messages.warning(request, library.NO_SUCH_DECK)
        return {}
    chosen = {"deck": deck.code, "seats": min(seats, len(deck.sets) - 1)}
    return chosen | ({"game": GAME_FOR_LEARNING} if deck.learning else {})


@button
def play_now(request: HttpRequest) -> HttpResponse:
    form = PlayNowForm(request.POST)
    level = cleaned(form)["level"]
    return against_bots.deal(request, form.setup, PLAY_NOW_BOTS, level)


@button
def quick_match(request: HttpRequest) -> HttpResponse:
    person = tables.person_of(ensure_player(request))
    code = tables.quick_match(person, address_of(request))
    if person.cover and tables.look(code).in_play:  # The waiting room would have said so.
        told = gettext("Strangers see you as %(name)s. Choose another name on your account page.")
        messages.warning(request, told % {"name": person.cover})
    return redirect("table", code)
