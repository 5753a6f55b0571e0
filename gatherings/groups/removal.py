"""What somebody loses, besides their membership, when the owner removes them or they are banned."""

from typing import Any

from django.db import transaction

from accounts.models import Player
from games import tables
from games.models import Game
from games.rules.actions import HandOverSeat
from gatherings.groups import membership
from gatherings.models import Group, Member, Tournament
from gatherings.tournaments import organising


def remove(group: Group, member: Member) -> None:
    membership.remove(group, member)
    # A table's record is written on another connection, which would wait for this transaction.
    transaction.on_commit(lambda: _end_rights(group, member.player_id))


def _end_rights(group: Group, player: int) -> None:
    for key in group.tournaments.open().values_list("pk", flat=True):
        organising.replace_organiser(key, player, group.owner_id)
        organising.expel(key, player)
    held = Game.objects.open().filter(group_table__group=group).held_by(player)
    for code in held.values_list("code", flat=True):
        # Merely leaving would let them connect again, and take the seat back.
        tables.act(code, HandOverSeat(player, None))


def removed_from_group_at(code: str, **kwargs: Any) -> list[int]:
    removed = Member.objects.filter(group__tables__game__code=code, removed=True)
    return list(removed.values_list("player", flat=True))


def follow_ban(instance: Player, raw: bool, **kwargs: Any) -> None:
    """A ban can be lifted, so the membership stays. `Group.members` leaves it out meanwhile."""
    if not (raw or instance.is_active):
        transaction.on_commit(lambda: _put_aside(instance.pk))


def _put_aside(player: int) -> None:
    for group in membership.groups_of(player):
        membership.replace_banned_owner(group)
    entered = Tournament.objects.open().filter(entrants__player=player)
    for key in entered.values_list("pk", flat=True):
        organising.expel(key, player)
