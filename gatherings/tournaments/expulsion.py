"""Takes somebody out of tournaments when they are banned, or removed from their group."""

from typing import Any

from django.db import transaction
from django.db.models.signals import post_save

from accounts.models import Player
from gatherings.groups.removal import member_removed
from gatherings.models import Group, Tournament
from gatherings.tournaments import organising


def connect() -> None:
    member_removed.connect(follow_removal)
    post_save.connect(follow_ban, Player)


def follow_removal(group: Group, player: int, **kwargs: Any) -> None:
    for key in group.tournaments.open().values_list("pk", flat=True):
        organising.replace_organiser(key, player, group.owner_id)
        organising.expel(key, player)


def follow_ban(instance: Player, raw: bool, **kwargs: Any) -> None:
    if not (raw or instance.is_active):
        transaction.on_commit(lambda: _expel_everywhere(instance.pk))


def _expel_everywhere(player: int) -> None:
    entered = Tournament.objects.open().filter(entrants__player=player)
    for key in entered.values_list("pk", flat=True):
        organising.expel(key, player)
