"""Pushes the public list to this process's home pages, so that none has to fetch it."""

import asyncio
import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from django.utils import translation

from games.process.database import Database
from games.tables.public_list import Offers, PublicList, Reader, marks_of

from .listing import GATHER_SECONDS
from .outbox import Outbox

LOOK_AGAIN_MS = 3000
"""Nothing announces a change to a private table of one's own, and an announcement may be lost."""
SENT_IN_A_TURN = 25
"""Between these, tables get the event loop."""
PLAYERS_A_QUERY = 5000


@dataclass(slots=True, eq=False)
class HomePage:
    outbox: Outbox
    language: str
    reader: Reader
    shown: tuple[str, str] | None = None
    """The list that it was last sent, and the mark of its visitor's own tables."""


class HomePages:
    def __init__(self, database: Database) -> None:
        self.pages: set[HomePage] = set()
        self.has_news = asyncio.Event()
        self._database = database
        self._list: PublicList | None = None
        self._drawn: dict[tuple[str, Offers], str] = {}
        self._good_until = 0.0

    def add(self, page: HomePage) -> None:
        self.pages.add(page)
        self.has_news.set()

    def changed(self) -> None:
        self._good_until = 0
        self.has_news.set()

    async def push(self) -> None:
        """Send each page what it does not have yet."""
        if not self.pages:
            return
        pages, now = list(self.pages), time.monotonic()
        if now >= self._good_until:
            self._list, self._good_until = None, now + LOOK_AGAIN_MS / 1000
        else:
            pages = [page for page in pages if page.shown is None]
        latest = await self._database.run(self._draw, pages)
        news = (each for each in zip(pages, latest, strict=True) if each[0].shown != each[1])
        while some := list(islice(news, SENT_IN_A_TURN)):
            for page, (html, mark) in some:
                page.shown = html, mark
                page.outbox.offer(f'{{"type":"list","html":{html},"own":"{mark}"}}')
            await asyncio.sleep(0)
        await asyncio.sleep(GATHER_SECONDS)

    def _draw(self, pages: Sequence[HomePage]) -> list[tuple[str, str]]:
        """On a thread. Pages that see the same share one string, ready for a frame."""
        if self._list is None:
            self._list, self._drawn = PublicList(), {}
        players = list({page.reader.player for page in pages if page.reader.player})
        marks: dict[int, str] = {}
        for start in range(0, len(players), PLAYERS_A_QUERY):
            marks |= marks_of(players[start : start + PLAYERS_A_QUERY])
        latest = []
        for page in pages:
            key = language, offers = page.language, self._list.offers_to(page.reader)
            if key not in self._drawn:
                with translation.override(language):
                    self._drawn[key] = json.dumps(self._list.drawn(offers))
            latest.append((self._drawn[key], marks.get(page.reader.player or 0, "")))
        return latest
