"""What a heat is worth, and the order of the standings. No Django and no I/O."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from math import lcm
from typing import NamedTuple

from gatherings.tournaments.pairing import LARGEST_TABLE, SMALLEST_TABLE

WHOLE = 2 * lcm(*range(1, LARGEST_TABLE))
"""Scores are counted in parts of this, so that sums are exact and equal ones are level."""
MOST_LEADERS = 10


class Finish(NamedTuple):
    """How somebody did at one table."""

    points: int
    absent: bool = False
    """They left, or were away throughout. The points are then a stand-in's."""
    tiebreak: int = 0
    """Between equal points, the higher places above."""

    @property
    def merit(self) -> tuple[int, int]:
        return self.points, self.tiebreak


class Gain(NamedTuple):
    score: int
    points: int


class Standing(NamedTuple):
    entrant: int
    score: int
    points: int
    lot: int
    final: Finish | None = None


def gains(table: Sequence[Finish]) -> list[Gain]:
    """The share of tablemates that each placed above, a tie counting half."""

    def share(own: Finish) -> int:
        below = sum(other.merit < own.merit for other in table)
        level = sum(other.merit == own.merit for other in table) - 1
        return (2 * below + level) * WHOLE // (2 * (len(table) - 1))

    return [Gain(0, 0) if own.absent else Gain(share(own), own.points) for own in table]


def latecomers_score(heats_missed: int) -> int:
    return WHOLE // 2 if heats_missed else 0


def ranked(standings: Iterable[Standing]) -> list[Standing]:
    """Best first. The final orders those who played it, above everybody else."""
    return sorted(standings, key=lambda each: (_merit(each), each.lot, each.entrant))


def tied(standings: Sequence[Standing]) -> set[int]:
    """The entrants whom only the lot sets apart from somebody else."""
    counts = Counter(map(_merit, standings))
    return {each.entrant for each in standings if counts[_merit(each)] > 1}


def count_leaders(players: int) -> int:
    """How many places pages show: the top half, and never so many that only the last is missing."""
    if players <= SMALLEST_TABLE:
        return min(players, 1)
    return min((players + 1) // 2, players - 2, MOST_LEADERS)


def _merit(standing: Standing) -> tuple[object, ...]:
    """Lower is better."""
    final = standing.final
    in_final = (
        (2,) if final is None else (1,) if final.absent else (0, -final.points, -final.tiebreak)
    )
    return in_final, -standing.score, -standing.points


def shown(score: int) -> int:
    """As pages write it: 100 for a whole heat. A half goes up, as with JavaScript's Math.round."""
    return (200 * score + WHOLE) // (2 * WHOLE)


def shown_parts(parts: Iterable[int]) -> list[int]:
    """What each part added to the shown total, so that they add up: three thirds are 33, 34, 33.

    Rounding each by itself would give different totals to people whose scores are equal.
    """
    totals = map(shown, accumulate(parts, initial=0))
    return [after - before for before, after in pairwise(totals)]
