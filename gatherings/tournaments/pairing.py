"""Who sits with whom. No Django and no I/O."""

from collections.abc import Sequence
from itertools import islice
from math import ceil
from typing import TypeVar

MIN_ENTRANTS, MAX_ENTRANTS = 4, 120
LARGEST_TABLE = 5
SMALLEST_TABLE = 2

T = TypeVar("T")


def fewest_entrants(has_final: bool) -> int:
    return MIN_ENTRANTS if has_final else SMALLEST_TABLE


def tables_for(ranked: Sequence[T]) -> list[list[T]]:
    """As few tables as will do, as even as can be, filled in order so that like meets like."""
    count = ceil(len(ranked) / LARGEST_TABLE)
    size, larger = divmod(len(ranked), count)
    queue = iter(ranked)
    return [list(islice(queue, size + (number < larger))) for number in range(count)]


def seating_for(ranked: Sequence[T], is_final: bool) -> list[list[T]]:
    """The tables of a heat, for those who are still there. None, if they are too few to play."""
    if len(ranked) < SMALLEST_TABLE:
        return []
    return tables_for(ranked[:LARGEST_TABLE] if is_final else ranked)
