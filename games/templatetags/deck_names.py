"""The name of the deck that a match is played with."""

from django import template

from games.decks import library
from games.models import Game

register = template.Library()


@register.filter
def deck_name(game: Game) -> str:
    """Empty for the ordinary cards, and once the deck is deleted."""
    deck = library.find(game.deck_code, game.deck_version) if game.deck_code else None
    return deck.name if deck else ""
