"""Stores the numbers of `rules.namesakes` again, after a name in a record has changed."""

from itertools import groupby
from operator import attrgetter

from django.db.models import QuerySet

from games.models import Seat
from games.rules import namesakes

BATCH = 500


def renumber(seats: QuerySet[Seat], renamed: int | None = None) -> None:
    """Number every table at which one of `seats` is. The player `renamed` yields to the others."""
    everyone = Seat.objects.filter(game__in=seats.values("game")).order_by("game", "number")
    rows = everyone.only("game", "number", "player", "name", "twin")
    changed = []
    for _, table in groupby(rows, attrgetter("game_id")):
        order = sorted(table, key=lambda s: (s.twin, bool(renamed) and s.player_id == renamed))
        for seat, twin in zip(order, namesakes.numbers_for(s.name for s in order), strict=True):
            if seat.twin != twin:
                seat.twin = twin
                changed.append(seat)
    Seat.objects.bulk_update(changed, ["twin"], BATCH)
