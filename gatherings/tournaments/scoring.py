"""What a heat is worth, and the order of the standings. No Django and no I/O."""

from collections.abc import Iterable, Sequence
from math import lcm
from typing import NamedTuple

from gatherings.tournaments.pairing import LARGEST_TABLE

WHOLE = 2 * lcm(*range(1, LARGEST_TABLE))
"""Scores are counted in parts of this, so that sums are exact and equal ones are level."""


class Finish(NamedTuple):
    """How somebody did at one table."""

    points: int
    absent: bool = False
    """They left, or were away throughout. The points are then a stand-in's."""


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
        below = sum(other.points < own.points for other in table)
        level = sum(other.points == own.points for other in table) - 1
        return (2 * below + level) * WHOLE // (2 * (len(table) - 1))

    return [Gain(0, 0) if own.absent else Gain(share(own), own.points) for own in table]


def latecomers_score(heats_missed: int) -> int:
    return WHOLE // 2 if heats_missed else 0


def ranked(standings: Iterable[Standing]) -> list[Standing]:
    """Best first. The final orders those who played it, above everybody else."""

    def rank(each: Standing) -> tuple[object, ...]:
        final = each.final
        in_final = (2, 0) if final is None else (1, 0) if final.absent else (0, -final.points)
        return in_final, -each.score, -each.points, each.lot, each.entrant

    return sorted(standings, key=rank)
