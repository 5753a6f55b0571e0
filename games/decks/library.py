"""Finding decks, built-in or a player's own, for the rest of the site."""

import re
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.refusals import invalid
from games.decks import built_in
from games.decks.contents import Deck
from games.decks.models import CODE_LENGTH, OwnDeck, Version
from games.rules.decks import Deck as Shape

NO_SUCH_DECK = _("There is no such deck. It may have been deleted.")
NOT_AT_PUBLIC_TABLES = _("A deck that a player made cannot be used at a public table.")

# Anything else is not looked up: PostgreSQL raises an error for some texts, such as a NUL.
_OWN_CODE = re.compile(f"[a-z0-9]{{{CODE_LENGTH}}}")


class Offer(NamedTuple):
    """A deck in a list to choose from."""

    code: str
    name: str
    learning: bool
    built_in: bool


def find(code: str, version: int | None = None) -> Deck | None:
    """That version, or else the newest. A built-in deck comes in the active language."""
    if code in built_in.CODES:
        deck = built_in.make(code)
        return deck if version in (None, deck.version) else None
    if not _OWN_CODE.fullmatch(code):
        return None
    versions = Version.objects.filter(deck__code=code, deck__owner__is_active=True)
    if version is not None:
        versions = versions.filter(number=version)
    found = versions.select_related("deck").last()
    return found.contents() if found else None


def require(code: str, version: int | None = None) -> Deck:
    """For a page or a route. Raises Http404."""
    deck = find(code, version)
    if deck is None:
        raise Http404(str(NO_SUCH_DECK))
    return deck


def offered_to(player: Player | AnonymousUser | None) -> list[Offer]:
    """The built-in decks, then the player's own from the one saved last."""
    decks = map(built_in.make, built_in.CODES)
    offers = [Offer(deck.code, deck.name, deck.learning, built_in=True) for deck in decks]
    if isinstance(player, Player):
        own = OwnDeck.objects.filter(owner=player).values_list("code", "name", "learning")
        offers += [Offer(*row, built_in=False) for row in own]
    return offers


def for_table(code: str, public: bool = False) -> Shape:
    """What the rules need of the newest version. Raises Declined if it cannot be used there."""
    deck = find(code)
    if deck is None:
        raise invalid(NO_SUCH_DECK)
    if public and not deck.built_in:
        raise invalid(NOT_AT_PUBLIC_TABLES)
    return deck.shape
