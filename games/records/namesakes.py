"""The "(2)" that tells equal names at a table apart, kept true as names change."""

from collections.abc import Iterable
from itertools import count, groupby
from operator import attrgetter

from django.db.models import QuerySet

from accounts.likeness import fold
from games.models import Seat
from games.rules.table import label_for

BATCH = 500


def renumber(seats: QuerySet[Seat], renamed: int | None = None) -> None:
    """Number every table at which one of `seats` is. The player `renamed` yields to the others."""
    everyone = Seat.objects.filter(game__in=seats.values("game")).order_by("game", "number")
    rows = everyone.only("game", "number", "player", "name", "twin")
    changed = [
        seat
        for _, table in groupby(rows.iterator(), attrgetter("game_id"))
        for seat in _renumbered(table, renamed)
    ]
    Seat.objects.bulk_update(changed, ["twin"], BATCH)


def _renumbered(table: Iterable[Seat], renamed: int | None) -> Iterable[Seat]:
    taken: set[str] = set()
    named = (seat for seat in table if seat.name)
    for seat in sorted(named, key=lambda s: (s.twin, bool(renamed) and s.player_id == renamed)):
        numbers = (twin for twin in count() if twin != 1)
        twin = next(n for n in numbers if fold(label_for(seat.name, n)) not in taken)
        taken.add(fold(label_for(seat.name, twin)))
        if twin != seat.twin:
            seat.twin = twin
            yield seat
