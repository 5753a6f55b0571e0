"""Keeps the open pages of tournaments up to date, and notes that an organiser has theirs open."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

import msgspec

from games.api.protocol import Close
from games.live.feed import Feed, Follower, Frame
from games.records.private_names import Access
from gatherings import clock
from gatherings.models.tournaments import Tournament
from gatherings.tournaments import entering, organising
from gatherings.tournaments.private_names import has_forgotten_its_players, read_scoreboard
from gatherings.tournaments.scoreboard import Scoreboard


@dataclass(slots=True, eq=False)
class TournamentPage(Follower):
    tournament: int
    player: int | None
    hides_names: bool


class TournamentFeed(Feed[TournamentPage]):
    gather_seconds = 0.1

    def frames(self, followers: Sequence[TournamentPage]) -> Iterator[Frame | Close]:
        rows = Tournament.objects.in_bulk({page.tournament for page in followers})
        if attended := self._attendance_to_renew(followers, rows):
            organising.note_attendance(attended)
            rows = Tournament.objects.in_bulk(list(rows))
        now = clock.now()
        for page in followers:
            if row := rows.get(page.tournament):
                hides_names = self._hides_names(row, page)
                key = row.pk, row.version, row.is_attended(now), hides_names
                scoreboard, shared = self.once(key, _draw, row, hides_names)
                yield Frame(shared, scoreboard.own(page.player))
            else:
                yield Close.UNKNOWN_TABLE

    def _hides_names(self, row: Tournament, page: TournamentPage) -> bool:
        """With a list of names, a player may come in or be put out while the socket is open."""
        if not row.has_name_list:
            return page.hides_names
        if row.is_organiser(page.player):
            return False
        players = self.once((row.pk, row.version), _players_in, row)
        return page.player not in players or has_forgotten_its_players(row)

    def ask_back(self, player: int | None) -> None:
        """Close a player's sockets, so that each has to show its cookie or token again."""
        for page in list(self.followers):
            if player is not None and page.player == player:
                self.close(page, Close.COME_BACK)

    def _attendance_to_renew(
        self, followers: Sequence[TournamentPage], rows: dict[int, Tournament]
    ) -> list[int]:
        """To save writes, an organiser's attendance is renewed once a tenth of it has run out."""
        present = {(page.tournament, page.player) for page in followers if page.player}
        late = clock.now() + timedelta(milliseconds=self.live.pace.organiser_gone) * 0.9
        return [
            key
            for key, row in rows.items()
            if (key, row.organiser_id) in present and not (row.is_over or row.is_attended(late))
        ]


def _players_in(tournament: Tournament) -> set[int]:
    entered = entering.standing(tournament).exclude(player=None)
    return set(entered.values_list("player", flat=True))


def _draw(tournament: Tournament, hides_names: bool) -> tuple[Scoreboard, str]:
    scoreboard = read_scoreboard(tournament, Access(hides_names))
    shared = {"type": "tournament", **scoreboard.shared(clock.now())}
    return scoreboard, msgspec.json.encode(shared).decode()
