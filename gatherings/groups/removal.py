"""What somebody loses, besides their membership, when the owner removes them or they are banned."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.dispatch import Signal

from accounts.models import Player
from games import tables
from games.models import Game
from games.rules.actions import HandOverSeat, Leave
from games.rules.refusals import Refused
from gatherings.groups import membership
from gatherings.models import Group, Member

# (group, player) Once the owner's removal of a member is committed.
member_removed = Signal()


def remove(group: Group, member: Member) -> None:
    membership.remove(group, member)
    # A table's record is written on another connection, which would wait for this transaction.
    transaction.on_commit(lambda: _end_rights(group, member.player_id))


def _end_rights(group: Group, player: int) -> None:
    member_removed.send(Group, group=group, player=player)
    held = Game.objects.open().filter(group_table__group=group).held_by(player)
    # A rated match is played out, or an owner could spare a friend a loss.
    held = held.exclude(rated=True, status=Game.Status.PLAYING)
    for code in held.values_list("code", flat=True):
        # Merely leaving would let them connect again, and take the seat back.
        tables.act(code, HandOverSeat(player, None))


def removed_from_group_at(code: str, **kwargs: Any) -> list[int]:
    removed = Member.objects.filter(group__tables__game__code=code, removed=True)
    return list(removed.values_list("player", flat=True))


def follow_ban(instance: Player, raw: bool, **kwargs: Any) -> None:
    """A ban can be lifted, so the membership stays. `Group.members` leaves it out meanwhile."""
    if not (raw or instance.is_active):
        transaction.on_commit(lambda: _make_way(instance.pk))


def _make_way(player: int) -> None:
    for group in membership.groups_of(player):
        membership.replace_banned_owner(group)
    waiting = Game.objects.filter(status=Game.Status.LOBBY, group_table__isnull=False)
    for code in waiting.held_by(player).values_list("code", flat=True):
        with suppress(Refused):  # It has just ended.
            tables.act(code, Leave(player))
