"""Changes what a player is called at live tables and in their records. Not in a transaction."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from accounts.models import Player
from games import tables
from games.engine.store import ABSENT
from games.models import Game, Seat
from games.process import runtime
from games.records import seat_names
from games.rules.actions import LabelSeat, SetName
from games.rules.table import Person


def name_reserved_seats(codes: Iterable[str], person: Person) -> None:
    """Show somebody at these tables as their event shows them."""
    games = list(Game.objects.filter(code__in=codes))
    _tell_live_tables(games, person)
    seats = Seat.objects.filter(game__in=games, player=person.player)
    seats.update(name=person.name, twin=person.twin, alias=person.alias)


def label_seats(seats: QuerySet[Seat], name: str, twin: int) -> None:
    """For an event whose names go with the seat, and not with whoever sits there."""
    rows = list(seats.select_related("game"))
    live = set(_live_among([row.game for row in rows]))
    for row in rows:
        if row.game in live:
            tables.act(row.game.code, LabelSeat(row.number, name, twin))
    seats.update(name=name, twin=twin)


def take_back_hosts_name(bearer: Player, name: str | None, **kwargs: Any) -> None:
    seats = bearer.seats.filter(alias=True, game__reserved_by="")
    if name:
        seats = seats.filter(name=name)
    # An open table also remembers the name of somebody who has left it.
    remembering = [
        game
        for game in Game.objects.open().exclude(renamed=None)
        if (given := dict(game.renamed or ()).get(bearer.pk)) and name in (None, given)
    ]
    games = {*remembering, *Game.objects.filter(seats__in=seats)}
    _tell_live_tables(list(games), tables.person_of(bearer))
    seat_names.take_back_names(seats)


def _tell_live_tables(games: list[Game], person: Person) -> None:
    for game in _live_among(games):
        tables.act(game.code, SetName(person))


def _live_among(games: list[Game]) -> list[Game]:
    """A finished table that the store has dropped will be rebuilt from its record."""
    live = runtime.running()
    if live is None or not games:
        return []
    versions = live.call(live.store.versions([game.code for game in games]))
    stored = zip(games, versions, strict=True)
    return [game for game, version in stored if version != ABSENT or not game.is_over]
