"""Making, changing and deleting a player's own decks."""

import json
import secrets
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Sum
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import moderation
from accounts.keys import ALPHABET
from accounts.limits import Limit, spending
from accounts.models import Player
from accounts.names import clean_name
from accounts.refusals import Declined, invalid
from games.decks import library
from games.decks.contents import MAX_TEXT_LENGTH, Set, is_learning
from games.decks.models import CODE_LENGTH, OwnDeck, Version

MAX_DECKS = 100
# Old versions stay for replays, so a player's versions have a limit all together.
GUEST_BYTES = 2_000_000
ACCOUNT_BYTES = 25_000_000
LEAST_VERSION_BYTES = 1000
"""A version counts as this much at least, which limits the number of small ones too."""

_TOO_OFTEN = _("That is a lot of decks saved in one hour. Try again later.")
SAVES_BY_NETWORK = Limit("deck-saves-by-network", 600, 3600, _TOO_OFTEN)
SAVES_BY_PLAYER = Limit("deck-saves-by-player", 300, 3600, _TOO_OFTEN)
READS = Limit(
    "list-reads", 300, 600, _("Too many lists were read from this network. Wait a little.")
)

NOT_OWNER = _("Only whoever made this deck can change it. You can make a copy of your own.")
TOO_MANY_DECKS = _("You have %(most)d decks, which is the most. Delete one first.")
NO_ROOM = _("Your decks and their earlier versions take too much room. Delete a deck first.")


def create(owner: Player, name: str, sets: tuple[Set, ...], address: str) -> OwnDeck:
    """`sets` come from `checked_sets`. Raises Declined, or ValidationError for the name."""
    name = clean_name(name, MAX_TEXT_LENGTH)
    code = "".join(secrets.choice(ALPHABET) for _place in range(CODE_LENGTH)).lower()
    with spending(*_charges(owner, address)), transaction.atomic():
        _wait_for_other_saves(owner)
        if owner.decks.count() >= MAX_DECKS:
            raise invalid(TOO_MANY_DECKS % {"most": MAX_DECKS})
        deck = owner.decks.create(code=code, name=name, learning=is_learning(sets))
        _add_version(deck, sets)
    return deck


def change(deck: OwnDeck, name: str, sets: tuple[Set, ...], address: str) -> None:
    """Save a new version, unless nothing differs from the newest."""
    name = clean_name(name, MAX_TEXT_LENGTH)
    with spending(*_charges(deck.owner, address)), transaction.atomic():
        _wait_for_other_saves(deck.owner)
        newest = library.find(deck.code)
        if newest is None:
            raise Http404(library.NO_SUCH_DECK)
        if (newest.name, newest.sets) != (name, sets):
            deck.name, deck.learning = name, is_learning(sets)
            deck.version, deck.saved_at = newest.version + 1, timezone.now()
            deck.save()
            _add_version(deck, sets)


@transaction.atomic
def delete(deck: OwnDeck) -> None:
    """Every version goes. Matches hold only its code, and so keep their scores."""
    _wait_for_other_saves(deck.owner)
    moderation.forget_deck(deck.code)
    deck.delete()


def owned_by(player: object, code: str) -> OwnDeck:
    """Raises Http404, or Declined if the deck is built in or somebody else's."""
    library.require(code)
    deck = OwnDeck.objects.select_related("owner").filter(code=code).first()
    if deck is None or deck.owner != player:
        raise Declined(403, "not_owner", NOT_OWNER)
    return deck


def _charges(owner: Player, address: str) -> list[tuple[Limit, str]]:
    return [(SAVES_BY_NETWORK, address), (SAVES_BY_PLAYER, str(owner.pk))]


def _wait_for_other_saves(owner: Player) -> None:
    """Two at once could pass a limit together, or take the same version number."""
    Player.objects.select_for_update(no_key=True).filter(pk=owner.pk).first()


def _add_version(deck: OwnDeck, sets: Iterable[Set]) -> None:
    stored: list[dict[str, Any]] = [
        {"label": each.label, "fronts": [front.text for front in each.fronts]} for each in sets
    ]
    size = max(LEAST_VERSION_BYTES, len(json.dumps(stored, ensure_ascii=False).encode()))
    used = Version.objects.filter(deck__owner=deck.owner).aggregate(all=Sum("size", default=0))
    if used["all"] + size > (GUEST_BYTES if deck.owner.is_guest else ACCOUNT_BYTES):
        raise invalid(str(NO_ROOM))
    deck.versions.create(number=deck.version, name=deck.name, sets=stored, size=size)
