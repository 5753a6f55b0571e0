"""Who belongs to a group, and what its owner may do about it."""

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from accounts.guests import made_up_name
from accounts.limits import RateLimited, spending
from accounts.models import Player
from accounts.refusals import Declined
from gatherings.codes import GROUP_CODES
from gatherings.limits import NEW_GATHERINGS
from gatherings.models.groups import Group, Member

MAX_MEMBERS = 120
MAX_GROUPS = 20


def find_group(text: str, player: int | None, address: str) -> Group:
    return GROUP_CODES.find(text, address, lambda group: group.has_member(player))


def group_of_member(text: str, player: Player, address: str) -> Group:
    group = find_group(text, player.pk, address)
    require_member(group, player.pk)
    return group


def require_member(group: Group, player: int | None) -> Member:
    member = group.members.filter(player=player).first() if player else None
    if member is None:
        raise Declined(403, "not_member", _("Only the members of this group can do that."))
    return member


def groups_of(player: int) -> QuerySet[Group]:
    return Group.objects.filter(memberships__player=player, memberships__removed=False)


def locked(group: Group) -> Group:
    """The group as it is now. Whoever else would change it waits for this transaction."""
    found = Group.objects.select_for_update(no_key=True).filter(pk=group.pk).first()
    if found is None:
        raise Http404(str(GROUP_CODES.missing))
    return found


def touch(groups: QuerySet[Group]) -> None:
    """Have their open pages drawn again."""
    groups.update(revision=F("revision") + 1)


def _change(group: Group, **fields: object) -> None:
    Group.objects.filter(pk=group.pk).update(revision=F("revision") + 1, **fields)
    group.refresh_from_db()


@transaction.atomic
def create(name: str, owner: Player) -> Group:
    with spending((NEW_GATHERINGS, str(owner.pk))):
        group = GROUP_CODES.save_with_new(
            lambda code: Group.objects.create(code=code, name=name, owner=owner, named_by=owner)
        )
        join(group, owner)
    return group


def check_can_join(group: Group, player: int | None) -> None:
    """Raise `Declined` if somebody who is no member could not become one."""
    if group.has_removed(player):
        raise Declined(403, "removed", _("The owner has removed you from this group."))
    if group.members.count() >= MAX_MEMBERS:
        message = _("This group is full: it has %(most)d members.") % {"most": MAX_MEMBERS}
        raise Declined(409, "group_full", message)


@transaction.atomic
def join(group: Group, player: Player) -> None:
    group = locked(group)
    if group.has_member(player.pk):
        return
    check_can_join(group, player.pk)
    # The lock keeps two requests from both taking a player's last place.
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
    if settings.SLEEP_RATE_LIMITS and groups_of(player.pk).count() >= MAX_GROUPS:
        message = _("You are in %(most)d groups, which is the limit. Leave one first.")
        raise RateLimited(message % {"most": MAX_GROUPS}, 60)
    group.memberships.create(player=player)
    _change(group, owner=group.owner_id or player.pk)


@transaction.atomic
def leave(group: Group, player: int) -> None:
    """The oldest member follows an owner who leaves, and the last to leave ends the group."""
    group = locked(group)
    if not group.memberships.filter(player=player, removed=False).delete()[0]:
        return
    oldest = group.members.first()
    if oldest is None:
        group.delete()
    else:
        _change(group, owner=oldest.player_id if group.owner_id == player else group.owner_id)


@transaction.atomic
def replace_banned_owner(group: Group) -> None:
    """With nobody to follow them, whoever joins next becomes the owner."""
    group = locked(group)
    members = list(group.members.values_list("player", flat=True))
    _change(group, owner=group.owner_id if group.owner_id in members else next(iter(members), None))


def hand_on(member: Member, successor: Player) -> None:
    """A guest has logged in. Where the account has a membership too, the account's stands."""
    group = locked(member.group)
    present = group.memberships.filter(player=successor).first()
    if group.owner_id == member.player_id and not (present and present.removed):
        _change(group, owner=successor.pk)
    if present:
        leave(group, member.player_id)
    else:
        group.memberships.filter(pk=member.pk).update(player=successor)


def as_owner(group: Group, player: int | None) -> Group:
    """The group, locked, for a transaction in which its owner changes it."""
    group = locked(group)
    if player is None or group.owner_id != player:
        raise Declined(403, "not_owner", _("Only the owner of this group can do that."))
    return group


def rename(group: Group, name: str) -> None:
    """Only its owner can, so a new name is theirs."""
    if name != group.name:
        _change(group, name=name, named_by=group.owner_id)


def reset_name(group: Group) -> None:
    _change(group, name=made_up_name(), named_by=None)


def remove(group: Group, member: Member) -> None:
    group.memberships.filter(pk=member.pk).update(removed=True)
    _change(group)


def forgive(group: Group, member: Member) -> None:
    """Let somebody who was removed join again, if they want to."""
    group.memberships.filter(pk=member.pk, removed=True).delete()


def hand_over(group: Group, member: Member) -> None:
    _change(group, owner=member.player_id)


def change_link(group: Group) -> None:
    """The members stay, and their open pages move to the new link."""
    GROUP_CODES.save_with_new(lambda code: _change(group, code=code, kept_from=None))
