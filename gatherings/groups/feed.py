"""Keeps this process's open group pages up to date.

Each heartbeat it asks SQL, in a few queries for all of them, which groups have changed. So no
message between processes can be lost, and however many change a group at once, it is drawn once.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import tzinfo
from typing import Any, NamedTuple

from django.core.handlers.asgi import ASGIRequest
from django.http import Http404
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from games.api.protocol import Close
from games.live.arrivals import Arrival
from games.live.consumers import SleepConsumer
from games.live.feed import Feed, Follower, Frame
from games.live.identity import socket_credentials
from games.live.runtime import SocketRuntime
from games.live.socket_limits import SocketLimit
from games.process.runtime import Runtime
from games.process.tasks import Chore
from games.views.middleware import zone_of
from gatherings.groups import visits
from gatherings.groups.board import board, marks
from gatherings.models.groups import Group

OF_A_MEMBER = SocketLimit(
    "sockets of one member at a group", 8, _("You have this group open 8 times. Close another tab.")
)


class Audience(NamedTuple):
    """The pages that are sent the same frame."""

    group: int
    language: str
    zone: tzinfo


@dataclass(slots=True, eq=False)
class GroupPage(Follower):
    visit: int
    audience: Audience


class GroupFeed(Feed[GroupPage]):
    def __init__(self, live: Runtime) -> None:
        super().__init__(live)
        self._ended: set[int] = set()

    def frames(self, followers: Sequence[GroupPage]) -> Iterator[Frame | Close]:
        groups = {page.audience.group for page in followers}
        under_way, versions = visits.under_way(groups), marks(groups)
        drawn = {}
        for audience in {page.audience for page in followers}:
            here = frozenset(under_way[audience.group].values())
            key = audience, here, repr(versions.get(audience.group))
            drawn[audience] = self.once(key, _draw, audience, set(here))
        for page in followers:
            # A page whose visit was revoked connects again, and is let in if it is a member's.
            is_welcome = page.visit in under_way[page.audience.group]
            yield drawn[page.audience] if is_welcome else Close.COME_BACK

    def discard(self, follower: GroupPage) -> None:
        super().discard(follower)
        self._ended.add(follower.visit)

    async def push(self) -> None:
        if ended := set(self._ended):
            await self.live.database.run(visits.end, ended)
            self._ended -= ended
        await super().push()

    async def renew_visits(self) -> None:
        if self.followers:
            await self.live.database.run(visits.renew, [page.visit for page in self.followers])


def _draw(audience: Audience, here: set[int]) -> Frame | Close:
    group = Group.objects.filter(pk=audience.group).first()
    if group is None:
        return Close.COME_BACK
    with translation.override(audience.language), timezone.override(audience.zone):
        html = render_to_string("groups/board.html", board(group, here))
    path, owner = group.get_absolute_url(), group.owner_id
    return Frame(json.dumps({"type": "view", "path": path, "owner": owner, "html": html}))


def chores(live: SocketRuntime, **kwargs: Any) -> list[Chore]:
    feed = live.feed(GroupFeed)
    return [
        feed.chore("group pages", live.pace.heartbeat),
        Chore("group visits", feed.renew_visits, visits.RENEW_EVERY_MS),
    ]


class GroupConsumer(SleepConsumer):
    """For members only, and by the group's id, so that it outlasts a change of link."""

    async def begin(self, request: ASGIRequest) -> None:
        group = int(self.scope["url_route"]["kwargs"]["group"])
        async with self.identified(Arrival(socket_credentials(request))) as known:
            if known.player is None:
                raise Http404
            self.count(OF_A_MEMBER, (group, known.player))
            visit = await self.runtime.database.run(visits.begin, group, known.player)
        if visit is None:
            raise Http404
        audience = Audience(group, self.language, zone_of(request))
        self.follow(GroupFeed, GroupPage(self.outbox, visit, audience))
