"""The tries that count. Like the ladder's stars, they follow from the recorded matches alone."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from django.db.models import F, QuerySet

from games.models import Game, Seat


class Try(NamedTuple):
    player: int
    day: date
    code: str
    status: str
    points_so_far: int
    quickest_ms: int | None

    @property
    def is_finished(self) -> bool:
        return self.status == Game.Status.FINISHED

    @property
    def in_play(self) -> bool:
        return self.status == Game.Status.PLAYING

    @property
    def points(self) -> int | None:
        return self.points_so_far if self.is_finished else None


def tries_of(player: int | None) -> dict[date, Try]:
    """The newest first. `None` is a visitor who has yet to play."""
    if player is None:
        return {}
    return {each.day: each for each in _counting(Seat.objects.filter(player=player))}


def tries_on(day: date, players: Collection[int]) -> list[Try]:
    return _counting(Seat.objects.filter(player__in=players, game__day=day))


def try_of(player: int, day: date) -> Try | None:
    return next(iter(tries_on(day, [player])), None)


def _counting(seats: QuerySet[Seat]) -> list[Try]:
    """A guest who logs in may bring a second try for a date. The first to be finished counts."""
    rows = (
        seats.filter(game__day__isnull=False, game__practice=False)
        .order_by("-game__day", F("game__ended_at").asc(nulls_last=True), "game")
        .values_list("player", "game__day", "game__code", "game__status", "points", "quickest_ms")
    )
    first: dict[tuple[int, date], Try] = {}
    for each in map(Try._make, rows):
        earlier = first.setdefault((each.player, each.day), each)
        if each.is_finished and not earlier.is_finished:
            first[each.player, each.day] = each
    return list(first.values())
