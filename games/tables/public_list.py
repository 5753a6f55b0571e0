"""The home page's list of public tables, drawn so that visitors can share its rows."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple, TypeAlias

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

from games.models import Game, Seat

LISTED_TABLES = 30
NO_TOKEN = "none"
"""Stands in the forms of a list that many share. Each page puts its own token there."""

Way: TypeAlias = Literal["watch", "join", "give_a_name"]
Offers: TypeAlias = tuple[tuple[int, Way], ...]
"""The rows that a visitor sees: each table's place in the list, and how they can go there."""

_INDENT = re.compile(r"\n\s+")


class Reader(NamedTuple):
    player: int | None = None
    has_account: bool = False


class PublicList:
    """The list as it is now. A row is drawn once for each language and way."""

    def __init__(self, csrf_token: str = NO_TOKEN, length: int = LISTED_TABLES) -> None:
        # "lobby" sorts before "playing", which puts the tables that can be joined first.
        listed = Game.objects.filter(listed=True).order_by("status", "-created_at")
        self.tables = list(listed.prefetch_related("seats")[:length])
        self._csrf_token = csrf_token
        self._rows: dict[tuple[str, int, Way], SafeString] = {}
        self._holders = list(map(_holders_of, self.tables))
        self._has_room = list(map(_has_room, self.tables))
        self._named = set[int]().union(*self._holders, *(game.removed for game in self.tables))
        self._offers: dict[Reader, Offers] = {}

    def offers_to(self, reader: Reader) -> Offers:
        """Their own tables are left out, since the page shows those above."""
        if reader.player is not None and reader.player not in self._named:
            reader = reader._replace(player=0)  # It is the same for all whom no table knows.
        if reader not in self._offers:
            self._offers[reader] = tuple(
                (place, self._way(place, reader))
                for place, holders in enumerate(self._holders)
                if reader.player not in holders
            )
        return self._offers[reader]

    def drawn(self, offers: Offers) -> SafeString:
        """In the active language."""
        rows = [self._row(place, way) for place, way in offers]
        return render_to_string("games/home/public_tables.html", {"rows": rows})

    def _way(self, place: int, reader: Reader) -> Way:
        game = self.tables[place]
        is_barred = reader.player in game.removed or (game.rated and not reader.has_account)
        if is_barred or not self._has_room[place]:
            return "watch"
        return "give_a_name" if reader.player is None else "join"

    def _row(self, place: int, way: Way) -> SafeString:
        key = (translation.get_language(), place, way)
        if key not in self._rows:
            context = {"game": self.tables[place], "way": way, "csrf_token": self._csrf_token}
            row = render_to_string("games/home/public_table.html", context)
            self._rows[key] = SafeString(_INDENT.sub("\n", row))
        return self._rows[key]


def _holders_of(game: Game) -> set[int]:
    seated = [seat.player_id for seat in game.seats.all() if not seat.left]
    return {player for player in (*seated, game.presenter) if player}


def _has_room(game: Game) -> bool:
    """In a rematch, a bot gives up its seat."""
    staying = [seat for seat in game.seats.all() if not (seat.bot and game.previous_id)]
    return game.status == Game.Status.LOBBY and not game.locked and len(staying) < game.size


def mark_of(versions: Iterable[tuple[int, int]]) -> str:
    """Of a player's own tables, by key and version. It changes whenever one of them does."""
    ordered = sorted(versions)
    return hashlib.sha256(repr(ordered).encode()).hexdigest()[:16] if ordered else ""


def marks_of(players: Collection[int]) -> dict[int, str]:
    """For those who sit at an open table, or present one. A daily game is not among these."""
    games = Game.objects.open().filter(day=None)
    seats = Seat.objects.filter(player__in=players, left=False, game__in=games).order_by()
    seated = seats.values_list("player", "game", "game__version")
    presenting = games.filter(presenter__in=players).values_list("presenter", "pk", "version")
    versions = defaultdict(list)
    for player, game, version in {*seated, *presenting}:
        versions[player].append((game, version))
    return {player: mark_of(own) for player, own in versions.items() if player}
