"""Keeps this process's open group pages up to date.

Each heartbeat it asks SQL, in a few queries for all of them, which groups have changed. So no
message between processes can be lost, and however many change a group at once, it is drawn once.
"""

import json
import time
from dataclasses import dataclass
from datetime import tzinfo
from functools import lru_cache
from typing import NamedTuple

from django.core.handlers.asgi import ASGIRequest
from django.http import Http404
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from games.api.protocol import Close
from games.live.arrivals import Arrival
from games.live.consumers import SleepConsumer
from games.live.identity import socket_credentials
from games.live.outbox import Outbox
from games.live.socket_limits import SocketLimit
from games.process.runtime import Runtime
from games.process.tasks import Chore
from games.views.middleware import zone_of
from gatherings.groups import visits
from gatherings.groups.board import board, marks
from gatherings.models.groups import Group

RENEW_SECONDS = visits.LEASE.total_seconds() / 3
OF_A_MEMBER = SocketLimit(
    "sockets of one member at a group", 8, _("You have this group open 8 times. Close another tab.")
)


class Audience(NamedTuple):
    """The pages that are sent the same frame."""

    group: int
    language: str
    zone: tzinfo


@dataclass
class Page:
    outbox: Outbox
    audience: Audience
    shown: str = ""


class Pages:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._by_visit: dict[int, Page] = {}
        self._ended: set[int] = set()
        self._drawn: dict[Audience, tuple[object, str]] = {}
        self._renewed_at = time.monotonic()

    def start(self) -> None:
        runtime = self._runtime
        runtime.tasks.repeat(Chore("group pages", self.refresh, runtime.pace.heartbeat))

    def add(self, visit: int, page: Page) -> None:
        self._by_visit[visit] = page

    def discard(self, visit: int) -> None:
        if self._by_visit.pop(visit, None):
            self._ended.add(visit)

    async def refresh(self) -> None:
        pages, ended = dict(self._by_visit), set(self._ended)
        if not (pages or ended):
            return
        frames = await self._runtime.database.run(self._catch_up, pages, ended)
        self._ended -= ended
        for visit, page in pages.items():
            if visit not in frames:
                self._send_back(visit)
            elif frames[visit] != page.shown:
                page.shown = frames[visit]
                page.outbox.offer(page.shown)

    def _send_back(self, visit: int) -> None:
        """It connects again, and is let in if it is still a member's."""
        if page := self._by_visit.get(visit):
            self._runtime.tasks.spawn(page.outbox.close(Close.COME_BACK))
            self.discard(visit)

    def _catch_up(self, pages: dict[int, Page], ended: set[int]) -> dict[int, str]:
        """On a database thread: the frame for each visit that has not been revoked."""
        if ended:
            visits.end(ended)
        if time.monotonic() > self._renewed_at + RENEW_SECONDS:
            visits.renew(pages.keys())
            self._renewed_at = time.monotonic()
        audiences = {page.audience for page in pages.values()}
        groups = {audience.group for audience in audiences}
        under_way, drawn = visits.under_way(groups), {}
        found = marks(groups)
        for audience in audiences:
            here = set(under_way[audience.group].values())
            mark, before = (found.get(audience.group), here), self._drawn.get(audience)
            if before is None or before[0] != mark:
                before = mark, _frame(audience, here)
            drawn[audience] = before
        self._drawn = drawn
        return {
            visit: frame
            for visit, page in pages.items()
            if visit in under_way[page.audience.group] and (frame := drawn[page.audience][1])
        }


def _frame(audience: Audience, here: set[int]) -> str:
    """Empty if the group has been deleted."""
    group = Group.objects.filter(pk=audience.group).first()
    if group is None:
        return ""
    with translation.override(audience.language), timezone.override(audience.zone):
        html = render_to_string("groups/board.html", board(group, here))
    frame = {"type": "view", "path": group.get_absolute_url(), "owner": group.owner_id}
    return json.dumps({**frame, "html": html}, ensure_ascii=False)


@lru_cache(maxsize=1)
def _pages_of(runtime: Runtime) -> Pages:
    pages = Pages(runtime)
    pages.start()
    return pages


class GroupConsumer(SleepConsumer):
    """For members only, and by the group's id, so that it outlasts a change of link."""

    visit: int | None = None

    async def begin(self, request: ASGIRequest) -> None:
        group = int(self.scope["url_route"]["kwargs"]["group"])
        async with self.identified(Arrival(socket_credentials(request))) as known:
            if known.player is not None:
                self.count(OF_A_MEMBER, (group, known.player))
                self.visit = await self.runtime.database.run(visits.begin, group, known.player)
        if self.visit is None:
            raise Http404
        audience = Audience(group, self.language, zone_of(request))
        _pages_of(self.runtime).add(self.visit, Page(self.outbox, audience))

    async def end(self) -> None:
        if self.visit is not None:
            _pages_of(self.runtime).discard(self.visit)
