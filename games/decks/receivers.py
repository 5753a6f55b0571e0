"""How a player's decks follow what happens to that player."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import ngettext

from accounts import signals
from accounts.models import Player
from games import hooks
from games.decks import saving
from games.decks.models import OwnDeck, Version


def connect() -> None:
    hooks.guests_expiring.connect(all_owners)
    signals.player_succeeded.connect(hand_on_decks)
    signals.data_requested.connect(export_decks)
    signals.belongings_requested.connect(decks_held)
    signals.deck_deletion_ordered.connect(delete_reported)
    # Nothing is needed for `player_leaving`: decks and their reports are deleted with the player.


def all_owners(**kwargs: Any) -> QuerySet[OwnDeck, Any]:
    return OwnDeck.objects.values("owner")


def hand_on_decks(predecessor: Player, successor: Player, **kwargs: Any) -> None:
    """None is dropped to keep to the limit. An account that is over it can only make no more."""
    predecessor.decks.update(owner=successor)


def decks_held(player: Player, **kwargs: Any) -> list[str]:
    count = player.decks.count()
    return [ngettext("%(n)d deck", "%(n)d decks", count) % {"n": count}] if count else []


def export_decks(player: Player, **kwargs: Any) -> dict[str, Any]:
    decks = list(player.decks.all())
    return {"decks": map(_exported, decks)} if decks else {}


def _exported(deck: OwnDeck) -> dict[str, Any]:
    versions = Version.objects.filter(deck=deck).values("number", "name", "saved_at", "sets")
    return {"code": deck.code, "name": deck.name, "versions": list(versions)}


def delete_reported(code: str, **kwargs: Any) -> None:
    for deck in OwnDeck.objects.filter(code=code):
        saving.delete(deck)
