"""Stores the numbers of `rules.namesakes` again, after a name in a record has changed."""

from itertools import groupby
from operator import attrgetter

from django.db.models import QuerySet

from games.models import Seat
from games.rules import namesakes

BATCH = 500


def renumber(seats: QuerySet[Seat], renamed: int | None = None) -> None:
    """Number every table at which one of `seats` is. The player `renamed` yields to the others.

    A reserved table is left alone: its numbers are those of its event.
    """
    seats = seats.filter(game__reserved_by="")
    games = list(seats.order_by().values_list("game", flat=True))
    for start in range(0, len(games), BATCH):  # A keen player has sat at thousands of tables.
        _renumber_games(games[start : start + BATCH], renamed)


def _renumber_games(games: list[int], renamed: int | None) -> None:
    everyone = Seat.objects.filter(game__in=games).order_by("game", "number")
    rows = everyone.values_list("pk", "game_id", "player_id", "name", "twin", named=True)
    changed = []
    for _, table in groupby(rows, attrgetter("game_id")):
        order = sorted(table, key=lambda s: (s.twin, bool(renamed) and s.player_id == renamed))
        for seat, twin in zip(order, namesakes.numbers_for(s.name for s in order), strict=True):
            if seat.twin != twin:
                changed.append(Seat(pk=seat.pk, twin=twin))
    Seat.objects.bulk_update(changed, ["twin"], BATCH)
