"""Who has a group's page open. It is kept in SQL, so every process gives the same answer."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from gatherings.models.groups import Member, Visit

LEASE = timedelta(seconds=20)
"""A visit that is not renewed for this long is over: its process has died."""
RENEW_EVERY_MS = 6000


def begin(group: int, player: int | None) -> int | None:
    """The id of a new visit, or None for somebody who is no member."""
    member = Member.objects.filter(group=group, player=player, removed=False).first()
    if member is None:
        return None
    return member.visits.create(until=timezone.now() + LEASE).pk


def renew(visits: Collection[int]) -> None:
    """Keep these, and clear away those of processes that have died."""
    now = timezone.now()
    Visit.objects.filter(pk__in=visits).update(until=now + LEASE)
    # One that lasts too long is from before the clock was set back.
    Visit.objects.exclude(until__range=(now, now + 2 * LEASE)).delete()


def end(visits: Collection[int]) -> None:
    Visit.objects.filter(pk__in=visits).delete()


def revoke(player_id: int, **kwargs: object) -> None:
    """Their sockets are closed, and must show their credentials again."""
    Visit.objects.filter(member__player=player_id).delete()


def under_way(groups: Collection[int]) -> defaultdict[int, dict[int, int]]:
    """For each group, the player of each visit."""
    visits = Visit.objects.filter(
        member__group__in=groups, member__removed=False, until__gt=timezone.now()
    )
    found: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for group, visit, player in visits.values_list("member__group", "pk", "member__player"):
        found[group][visit] = player
    return found
