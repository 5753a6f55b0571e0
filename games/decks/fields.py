"""The form field that chooses a deck for a table."""

from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext, pgettext_lazy

from accounts.models import Player
from accounts.refusals import Declined
from games.decks import library
from games.rules.decks import Deck


class DeckField(forms.Field):
    """Gives the rules' `Deck`, or None for the ordinary cards. Whoever has a code may use it."""

    widget = forms.Select

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=pgettext_lazy("which deck", "Cards"), required=False, **kwargs)

    def to_python(self, value: Any) -> Deck | None:
        try:
            return library.for_table(str(value)) if value else None
        except Declined as declined:
            raise forms.ValidationError(str(declined.message)) from None

    def offer(
        self, player: Player | AnonymousUser | None, chosen: str | None
    ) -> list[library.Offer]:
        """Fill the list: the built-in decks, the player's own, and the one that is chosen."""
        offers = library.offered_to(player)
        is_unlisted = all(offer.code != chosen for offer in offers)
        if chosen and is_unlisted and (deck := library.find(chosen)):
            offers.append(library.Offer(deck.code, deck.name, deck.learning, deck.built_in))
        named = [(offer.code, offer.name) for offer in offers]
        self.widget.choices = [("", gettext("Ordinary cards")), *named]
        return offers
