"""The public list of tables, live: programs are told that it changed, home pages get it drawn."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils import translation

from games.api.protocol import LIST_CHANGED_FRAME
from games.live.feed import Feed, Follower, Frame
from games.tables.public_list import Offers, PublicList, Reader, marks_of

PLAYERS_A_QUERY = 5000


class ListFeed(Feed[Follower]):
    _changes = 0

    def changed(self, subject: int | None = None) -> None:
        self._changes += 1
        super().changed()

    def frames(self, followers: Sequence[Follower]) -> list[Frame]:
        return [Frame(LIST_CHANGED_FRAME, version=self._changes)] * len(followers)


@dataclass(slots=True, eq=False)
class HomePage(Follower):
    language: str
    reader: Reader


class HomeFeed(Feed[HomePage]):
    """Beside the list goes a mark that changes whenever one of the visitor's own tables does."""

    def frames(self, followers: Sequence[HomePage]) -> Iterator[Frame]:
        listed = self.once(self.refreshes, PublicList)
        players = list({page.reader.player for page in followers if page.reader.player})
        marks: dict[int, str] = {}
        for start in range(0, len(players), PLAYERS_A_QUERY):
            marks |= marks_of(players[start : start + PLAYERS_A_QUERY])
        for page in followers:
            audience = listed, page.language, listed.offers_to(page.reader)
            own = {"own": marks.get(page.reader.player or 0, "")}
            yield Frame(self.once(audience, _draw, *audience), own)


def _draw(listed: PublicList, language: str, offers: Offers) -> str:
    with translation.override(language):
        return json.dumps({"type": "list", "html": listed.drawn(offers)})
