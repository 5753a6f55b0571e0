"""A class game's pages: the wall, the teacher's, a pupil's, and the end."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts.guests import ensure_player
from accounts.limits import address_of
from accounts.views.access import page_with_form
from games.decks import library
from games.forms import CodeForm
from games.web.refusals import showing_refusals
from games.web.visitors import cleaned
from gatherings import clock
from gatherings.classes import devices, report, roster
from gatherings.classes.forms import AddPupilForm, PickForm
from gatherings.classes.models import ClassGame
from gatherings.models import Entrant, Tournament
from gatherings.tournaments import entering
from gatherings.tournaments.private_names import NAME_LIST_LINGERS
from gatherings.tournaments.refusals import refusal
from gatherings.tournaments.views import answer_to_order


def page(
    request: HttpRequest, tournament: Tournament, context: dict[str, Any], **kwargs: Any
) -> HttpResponse:
    if tournament.is_over:
        return _end(request, tournament.class_game, context)
    context["words"] |= _words()
    template = "teacher" if context["is_organiser"] else "pupil"
    return render(request, f"classes/{'wall' if context['is_screen'] else template}.html", context)


def _words() -> dict[str, str]:
    """Beside a tournament's, or in their place."""
    return {
        "tournament": _("Class game"),
        "tapYourName": _("Tap your name. Two on one device? Tap both."),
        "doorLocked": _("The door is locked. Ask your teacher to open it."),
        "playAs": _("Play as %(names)s"),
        "noName": _("Tap your name"),
        "noneFree": _("Every name is taken. Ask your teacher."),
        "missing": _("Missing: %(count)s"),
        "awaitStart": _("Your teacher will start soon. Keep this page open."),
        "held": _("A break: your teacher will say when it goes on."),
        "left": pgettext("a pupil's name", "freed"),
    }


def _end(request: HttpRequest, game: ClassGame, context: dict[str, Any]) -> HttpResponse:
    if context["access"].hides_names:
        return render(request, "classes/over.html", {"code_form": CodeForm()})
    earlier = game.school_class.games.filter(
        pk__lt=game.pk, tournament__status=Tournament.Status.FINISHED
    )
    context |= {"class_game": game, "last_time": earlier.last(), "code_form": CodeForm()}
    if context["is_organiser"]:
        context["has_figures"] = game.entries.exclude(counts={}).exists()
        return render(request, "classes/end.html", context)
    context["own_figures"] = _own_figures(game, context["own"].entrant)
    response = render(request, "classes/end.html", context)
    # A page that is left open must not still show the pupil to the next class.
    assert game.tournament.ended_at is not None
    lingers = game.tournament.ended_at + NAME_LIST_LINGERS - clock.now()
    response["Refresh"] = int(lingers.total_seconds()) + 1
    return response


def _own_figures(game: ClassGame, entrant: Entrant) -> list[dict[str, Any]]:
    entries = list(entrant.pupil_entries.select_related("pupil").order_by("pupil"))
    lines = report.of_game(game, [entry.pupil for entry in entries]).lines
    deck = library.find(game.tournament.deck_code, game.tournament.deck_version)
    sets = dict(zip(report.set_names(deck), deck.sets, strict=True)) if deck else {}
    return [
        {"entry": entry, "to_practise": [sets[name] for name, _count in line.most_missed]}
        for entry, line in zip(entries, lines, strict=True)
    ]


def _find(request: HttpRequest, code: str) -> Tournament:
    tournament = entering.find(code, request.user.pk, address_of(request))
    if not tournament.has_name_list:
        raise Http404
    return tournament


@page_with_form
def pick(request: HttpRequest, code: str) -> HttpResponse:
    tournament = _find(request, code)
    if request.method == "POST":
        with showing_refusals(request):
            pupils = cleaned(PickForm(request.POST))["pupils"]
            if not request.user.is_authenticated:
                devices.check_can_pick(tournament, pupils)  # No guest is made to be turned away.
            devices.pick(tournament.pk, ensure_player(request), pupils, address_of(request))
    return redirect(tournament)


@require_POST
@sensitive_post_parameters()
def add_visitor(request: HttpRequest, code: str) -> HttpResponse:
    def add() -> None:
        tournament = _find(request, code)
        if not tournament.is_organiser(request.user.pk):
            raise refusal("not_host")
        if tournament.is_over:
            raise refusal("wrong_phase")
        game = tournament.class_game
        roster.add_pupil(game.school_class, cleaned(AddPupilForm(request.POST))["name"], game)

    return answer_to_order(add)
