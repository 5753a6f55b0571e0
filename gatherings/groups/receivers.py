"""What groups add to the game's pages, and how they follow what happens to a player."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.signals import post_save
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext

from accounts import signals
from accounts.models import Player
from games import hooks
from games.models import Game
from gatherings.codes import GROUP_CODES
from gatherings.groups import feed, membership, removal, reports, tables, visits
from gatherings.groups.views import group_for
from gatherings.models.groups import Member


def connect() -> None:
    hooks.slot_drawn.connect(list_own_groups, "home")
    hooks.slot_drawn.connect(offer_new_group, "ways")
    hooks.slot_drawn.connect(offer_group_after_match, "afterword")
    hooks.chores_requested.connect(feed.chores)
    hooks.match_settled.connect(show_daily_result)
    hooks.code_typed.connect(lead_to_group)
    hooks.guests_expiring.connect(all_members)
    hooks.barred_players_requested.connect(removal.removed_from_group_at)
    post_save.connect(tables.adopt_rematch, Game)
    post_save.connect(removal.follow_ban, Player)
    signals.credentials_changed.connect(visits.revoke)
    signals.player_succeeded.connect(hand_on_memberships)
    signals.face_chosen.connect(show_new_face)
    signals.player_succeeded.connect(reports.hand_on_names)
    signals.group_name_reset.connect(reports.reset_name)
    signals.player_leaving.connect(leave_every_group)
    signals.data_requested.connect(export_groups)
    signals.belongings_requested.connect(groups_held)


def list_own_groups(request: HttpRequest, **kwargs: Any) -> str | None:
    if not request.user.is_authenticated:
        return None
    is_playing = Exists(tables.present_tables().filter(group_table__group=OuterRef("pk")))
    groups = membership.groups_of(request.user.pk).annotate(is_playing=is_playing)
    return render_to_string("groups/own.html", {"groups": groups.order_by("-is_playing", "-pk")})


def offer_new_group(**kwargs: Any) -> str:
    return render_to_string("groups/way.html")


def offer_group_after_match(request: HttpRequest, game: Game, **kwargs: Any) -> str | None:
    group = tables.group_at(game.pk)
    if group and group.has_member(request.user.pk):
        return render_to_string("groups/afterword.html", {"group": group})
    if tables.can_keep(game, request.user.pk):
        return render_to_string("groups/afterword.html", {"game": game}, request)
    return None


def show_daily_result(game: Game, **kwargs: Any) -> None:
    if game.day and not game.practice:
        for player in game.seats.exclude(player=None).values_list("player", flat=True):
            membership.touch(membership.groups_of(player))


def lead_to_group(request: HttpRequest, text: str, **kwargs: Any) -> str | None:
    return group_for(request, text).get_absolute_url() if GROUP_CODES.read(text) else None


def all_members(**kwargs: Any) -> QuerySet[Member, Any]:
    return Member.objects.filter(removed=False).values("player")


@transaction.atomic
def hand_on_memberships(predecessor: Player, successor: Player, **kwargs: Any) -> None:
    membership.touch(membership.groups_of(predecessor.owner_id or predecessor.pk))
    if successor != predecessor:
        membership.touch(membership.groups_of(successor.pk))  # They may bring today's game.
        for member in predecessor.memberships.select_related("group"):
            membership.hand_on(member, successor)


def show_new_face(player: Player, **kwargs: Any) -> None:
    membership.touch(membership.groups_of(player.owner_id or player.pk))


def leave_every_group(player: Player, **kwargs: Any) -> None:
    if player.owner_id:
        membership.touch(membership.groups_of(player.owner_id))
    for group in membership.groups_of(player.pk):
        membership.leave(group, player.pk)


def groups_held(player: Player, **kwargs: Any) -> list[str]:
    owned = gettext("the group %(name)s, as owner")
    joined = gettext("a place in the group %(name)s")
    return [
        (owned if group.owner_id == player.pk else joined) % {"name": group.name}
        for group in membership.groups_of(player.pk)
    ]


def export_groups(player: Player, **kwargs: Any) -> dict[str, Any]:
    """Somebody who was removed is not told the group's link, which may be a new one."""
    groups = [
        {
            "name": member.group.name,
            "code": None if member.removed else member.group.code,
            "joined": member.joined_at,
            "owner": member.group.owner_id == player.pk,
            "removed": member.removed,
        }
        for member in player.memberships.select_related("group")
    ]
    return {"groups": groups}
