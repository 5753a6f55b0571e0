"""The list of decks, a deck's page, and its buttons."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import moderation
from accounts.guests import ensure_player
from accounts.limits import address_of
from accounts.views.access import page_with_form
from games import tables
from games.decks import built_in, library, saving
from games.decks.contents import Deck, Front
from games.decks.models import OwnDeck
from games.rules.actions import Start
from games.rules.setup import setup_for
from games.rules.table import Level
from games.web.refusals import showing_refusals

PRACTICE_GAME = "pig"
PRACTICE_BOTS = [Level.EASY] * 3
SAMPLE_FRONTS = 3


@require_safe
def all_decks(request: HttpRequest) -> HttpResponse:
    context = {
        "built_in": [(deck, _sample(deck)) for deck in map(built_in.make, built_in.CODES)],
        "own": OwnDeck.objects.filter(owner=request.user.pk or 0),
    }
    return render(request, "decks/all.html", context)


def _sample(deck: Deck) -> tuple[Front, ...]:
    """Fronts of one set, or of several where a set has only one."""
    if deck.learning:
        return deck.sets[len(deck.sets) // 2].fronts[:SAMPLE_FRONTS]
    return tuple(each.fronts[0] for each in deck.sets[:SAMPLE_FRONTS])


@require_safe
def deck_page(request: HttpRequest, code: str) -> HttpResponse:
    deck = library.require(code)
    is_owner = OwnDeck.objects.filter(code=code, owner=request.user.pk or 0).exists()
    return render(request, "decks/deck.html", {"deck": deck, "is_owner": is_owner})


@page_with_form
def practise(request: HttpRequest, code: str) -> HttpResponse:
    deck = library.require(code)
    if request.method == "POST":
        with showing_refusals(request):
            host = tables.person_of(ensure_player(request))
            setup = setup_for(PRACTICE_GAME, deck=deck.shape)
            table = tables.open_table(host, PRACTICE_BOTS, setup, address=address_of(request))
            tables.act(table, Start(host.player))
            return redirect("table", table)
    return redirect("deck", code)


@page_with_form
def delete(request: HttpRequest, code: str) -> HttpResponse:
    with showing_refusals(request):
        deck = saving.owned_by(request.user, code)
        if request.method != "POST":
            return render(request, "decks/delete.html", {"deck": deck})
        saving.delete(deck)
        messages.success(request, _("The deck is deleted."))
        return redirect("decks")
    return redirect("deck", code)


@page_with_form
def report(request: HttpRequest, code: str) -> HttpResponse:
    library.require(code)
    deck = OwnDeck.objects.filter(code=code).first()
    if deck and request.method == "POST":
        reporter = request.user if request.user.is_authenticated else None
        address = address_of(request)
        moderation.report(deck.owner, deck.name, reporter, address, code, moderation.Kind.DECK)
        thanks = _(
            "Thank you. Whoever runs this site will see it. The player is not told who sent it."
        )
        messages.success(request, thanks)
    return redirect("deck", code)
