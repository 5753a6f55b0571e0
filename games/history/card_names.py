"""How a round's cards are written in a sentence: by their fronts, or by rank and suit."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.decks import library
from games.models import Round
from games.records import restoring
from games.rules.cards import Card
from games.wording import rank_on_card

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


class CardNames:
    """From the version of the deck that was played. A deleted deck leaves the ordinary cards."""

    def __init__(self, stored: Round) -> None:
        played = stored.game.deck
        self.deck = library.find(played.code, played.version) if played else None
        self.fronts = restoring.fronts_of(stored) if self.deck else {}

    def __call__(self, card: Card) -> SafeString:
        if self.deck is None:
            rank, suit = rank_on_card(card[0]), SUIT_SIGNS[card[1]]
            return format_html('<b translate="no">{}{}</b>', rank, suit)
        number, front = self.fronts[card]
        text = self.deck.sets[number].fronts[front].text
        return format_html('<b translate="no"><bdi>{}</bdi></b>', text)
