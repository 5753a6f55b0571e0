"""A deck as cards to cut out."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.decks import library
from games.decks.contents import Front, Set
from games.rules.cards import SUITS

CARDS_IN_A_SET = len(SUITS)


@require_safe
def print_deck(request: HttpRequest, code: str) -> HttpResponse:
    deck = library.require(code)
    context = {
        "deck": deck,
        "rows": [four_cards(each, number) for number, each in enumerate(deck.sets)],
        "leaves_some_out": any(len(each.fronts) > CARDS_IN_A_SET for each in deck.sets),
    }
    return render(request, "decks/print.html", context)


def four_cards(of: Set, number: int) -> list[Front]:
    """Four different fronts if the set has that many, and otherwise each in turn.

    Of more than four, the first is always there. The set's `number` picks the others, so that
    a kind of front that comes last in every set is not missing from the whole pack.
    """
    first, *others = of.fronts
    if len(of.fronts) <= CARDS_IN_A_SET:
        return [of.fronts[place % len(of.fronts)] for place in range(CARDS_IN_A_SET)]
    places = sorted((number + step) % len(others) for step in range(CARDS_IN_A_SET - 1))
    return [first, *(others[place] for place in places)]
