"""The page on which a deck is made or changed, and what static/decks/editor.js sends from it.

The script keeps the grid and asks for answers in JSON, so no refusal takes away what was typed.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import msgspec
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.guests import ensure_player
from accounts.limits import address_of
from accounts.names import clean_name
from accounts.refusals import Declined, invalid
from accounts.views.access import View, page_with_form
from games.decks import contents, library, saving
from games.decks.contents import Deck, Row, Set, checked_sets
from games.decks.reading import read_draft
from games.web.endpoints import parse
from games.web.refusals import REFUSALS, as_declined

MOST_ROWS_SHOWN = 150
"""A list that is a little too long can be shortened on the page."""


class Grid(msgspec.Struct):
    """An empty or dropped row is sent with no cells, so that messages number rows as shown."""

    name: str
    rows: list[list[str]]
    labelled: bool
    """Whether the first cell of each row only names its set."""

    def checked(self) -> tuple[str, tuple[Set, ...]]:
        sets = checked_sets(
            self._row(number, cells)
            for number, cells in enumerate(self.rows, start=1)
            if any(map(str.strip, cells))
        )
        name = self.name.strip() or _name_from(sets)
        return clean_name(name, contents.MAX_TEXT_LENGTH), sets

    def _row(self, number: int, cells: list[str]) -> Row:
        label, fronts = (cells[0], cells[1:]) if self.labelled else (None, cells)
        return Row(number, list(filter(str.strip, fronts)), label)


def _name_from(sets: tuple[Set, ...]) -> str:
    return ", ".join(each.label for each in sets[:3])[: contents.MAX_TEXT_LENGTH - 1] + "…"


def in_json(view: Callable[..., dict[str, Any]]) -> View:
    """A refusal is an answer like any other here: the script shows it as `problem`."""

    @wraps(view)
    def answering(request: HttpRequest, **route: str) -> HttpResponse:
        try:
            return JsonResponse(view(request, **route))
        except REFUSALS as refusal:
            return JsonResponse({"problem": str(as_declined(refusal).message)})

    return answering


@page_with_form
def new_deck(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _save_new(request)
    original = library.require(request.GET["copy"]) if "copy" in request.GET else None
    return _page(request, original, is_edit=False)


@page_with_form
def edit_deck(request: HttpRequest, code: str) -> HttpResponse:
    if request.method == "POST":
        return _save_change(request, code=code)
    try:
        saving.owned_by(request.user, code)
    except Declined as declined:
        # If the owner was logged out while typing, the copy opens with what they had typed.
        messages.warning(request, str(declined.message))
        return redirect(f"{reverse('new_deck')}?copy={code}")
    return _page(request, library.require(code), is_edit=True)


@require_POST
@in_json
def read_list(request: HttpRequest) -> dict[str, Any]:
    saving.READS.spend(address_of(request))
    labelled = "labelled" in request.GET
    draft = read_draft(request.body, labelled, request.GET.get("named", ""))
    if len(draft.written) > MOST_ROWS_SHOWN:
        message = _("That list has %(count)d rows, and a deck has %(most)d at most. Paste a part.")
        raise invalid(message % {"count": len(draft.written), "most": contents.MAX_SETS})
    return {
        "name": draft.name,
        "rows": [_cells(contents.checked_set(row), labelled) for row in draft.good],
        "left_out": draft.left_out,
    }


@in_json
def _save_new(request: HttpRequest) -> dict[str, Any]:
    name, sets = parse(request.body, Grid).checked()
    deck = saving.create(ensure_player(request), name, sets, address_of(request))
    return {"next": deck.get_absolute_url()}


@in_json
def _save_change(request: HttpRequest, code: str) -> dict[str, Any]:
    try:
        deck = saving.owned_by(request.user, code)
    except (Declined, Http404):
        problem = _("This deck is deleted, or you are not logged in as its maker.")
        return {"problem": problem, "save_as_new": True}
    saving.change(deck, *parse(request.body, Grid).checked(), address_of(request))
    return {"next": deck.get_absolute_url()}


def _page(request: HttpRequest, deck: Deck | None, is_edit: bool) -> HttpResponse:
    sets = deck.sets if deck else ()
    labelled = any(each.label != _texts(each)[0] for each in sets)
    grid = Grid(deck.name if deck else "", [_cells(each, labelled) for each in sets], labelled)
    context = {
        "deck": deck,
        "is_edit": is_edit,
        "has_pictures": any(front.picture for each in sets for front in each.fronts),
        "grid": msgspec.to_builtins(grid),
    }
    return render(request, "decks/editor.html", context)


def _cells(each: Set, labelled: bool) -> list[str]:
    return [each.label, *_texts(each)] if labelled else _texts(each)


def _texts(each: Set) -> list[str]:
    """A player's own deck has no pictures. A set that has nothing else keeps their names."""
    written = [front for front in each.fronts if not front.picture]
    return [front.text for front in written or each.fronts]
