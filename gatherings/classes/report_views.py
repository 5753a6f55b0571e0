"""The report's page and workbook, for one game or for all of a class's games with one deck."""

from collections.abc import Iterator
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html_join
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.streaming import Download
from games import spreadsheets
from games.decks import library
from games.decks.contents import Deck
from games.web.refusals import showing_refusals
from gatherings.classes import report
from gatherings.classes.models import ClassGame, SchoolClass
from gatherings.classes.report import Count, Line, Report
from gatherings.classes.views import class_button, of_own_class, to_a_new_game
from gatherings.codes import TOURNAMENT_CODES

HEADINGS = ["pupil", "set", "chances", "kept", "percent_kept", "in_a_pair"]


class Chosen(NamedTuple):
    """What the address asks for."""

    report: Report
    deck: Deck | None
    game: ClassGame | None = None
    decks: list[Deck] = []


def _chosen(request: HttpRequest, school_class: SchoolClass) -> Chosen:
    if code := request.GET.get("game"):
        games = school_class.games.filter(tournament__code=TOURNAMENT_CODES.read(code))
        if (game := games.first()) is None:
            raise Http404
        return Chosen(report.of_game(game), library.find(game.tournament.deck_code), game)
    decks = report.decks_played(school_class)
    wanted = request.GET.get("deck") or school_class.deck_code
    deck = next((each for each in decks if each.code == wanted), decks[0] if decks else None)
    return Chosen(report.of_class(school_class, deck.code if deck else None), deck, decks=decks)


@require_safe
@of_own_class
def page(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    chosen = _chosen(request, school_class)
    read = chosen.report
    context = {
        "class": school_class,
        **chosen._asdict(),
        "grid": [
            (line, _cells([line.total, *(line.sets.get(name) for name in read.sets)]))
            for line in read.lines
        ],
        "class_cells": _cells([read.total, *read.sets.values()]),
        "has_pairs": any(line.in_a_pair for line in read.lines),
    }
    return render(request, "classes/report.html", context)


def _cells(counts: list[Count | None]) -> str:
    """Not drawn by the template, which is slow over a thousand of them."""
    few, many = _("%(kept)s of %(chances)s"), _("%(percent)s%%")

    def cell(count: Count | None) -> tuple[str, str]:
        if count is None or not count.chances:
            return "none", ""
        if (percent := count.percent) is None:
            return "few", few % {"kept": count.kept, "chances": count.chances}
        return "low" if percent < 50 else "judged", many % {"percent": percent}

    return format_html_join("", '<td class="{}">{}</td>', map(cell, counts))


@require_safe
@of_own_class
def workbook(request: HttpRequest, school_class: SchoolClass) -> Download:
    rows = list(_rows(_chosen(request, school_class).report))
    return spreadsheets.download("class-report", "xlsx", HEADINGS, rows)


def _rows(read: Report) -> Iterator[dict[str, spreadsheets.Cell]]:
    """First each pupil's total, then each set's, and then each pupil's with each set."""

    def row(count: Count, line: Line | None, label: str | None) -> dict[str, spreadsheets.Cell]:
        who = {"pupil": line.pupil.name, "in_a_pair": line.in_a_pair} if line else {}
        counted = {"chances": count.chances, "kept": count.kept, "percent_kept": count.percent}
        return {"set": label, **who, **counted}  # type: ignore[dict-item]

    yield from (row(line.total, line, None) for line in read.lines)
    yield from (row(count, None, name.label) for name, count in read.sets.items())
    for line in read.lines:
        yield from (row(line.sets[n], line, n.label) for n in read.sets if n in line.sets)


@class_button
def practise(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    chosen = _chosen(request, school_class)
    if chosen.deck:
        with showing_refusals(request):
            return to_a_new_game(school_class, deck=chosen.report.hardest_of(chosen.deck))
    return redirect(school_class)
