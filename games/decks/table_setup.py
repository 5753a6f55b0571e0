"""A deck in a table's setup: choosing one by its code, and following its edits until the deal."""

from typing import Any

from games.decks import library
from games.rules.decks import Deck
from games.rules.setup import GameName, Setup, choices_for, objections, setup_for

GAME_FOR_LEARNING: GameName = "pig"
"""Everybody passes at once, so nobody waits and every beat is a question."""


def game_to_offer(deck: Deck | None) -> GameName:
    return GAME_FOR_LEARNING if deck and deck.learning else Setup().game


def with_newest_deck(setup: Setup, seats: int, **kwargs: Any) -> Setup:
    """Rules that the host did not set follow the deck. A deleted one leaves the ordinary cards."""
    assert setup.deck is not None
    found = library.find(setup.deck.code)
    if found and found.version == setup.deck.version:
        return setup
    newest = found.shape if found else None
    renewed = setup_for(**choices_for(setup), deck=newest)
    return setup if "deck" in objections(renewed, seats) else renewed
