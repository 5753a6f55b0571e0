"""Head starts that give everybody the same chance in a race."""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import TypeVar

from .race import FASTEST_HUMAN_MS, Race, last_chance
from .table import MAX_HEAD_START_MS

STEP_MS = 10

Who = TypeVar("Who")


def times_in(race: Race, ring: Sequence[int]) -> dict[int, int]:
    """Each seat's reaction. The slowest are often cut off, and count for the time that they had."""
    times = dict(race.answers)
    awake = [seat for seat in ring if seat not in race.asleep]
    if times and len(awake) == 1:
        times[awake[0]] = last_chance(race, awake[0]) - race.opened_at
    return {seat: time for seat, time in times.items() if time >= FASTEST_HUMAN_MS}


def evened(times: Mapping[Who, Sequence[int]]) -> dict[Who, int]:
    """What makes each median equal to the quickest, for those who have any times."""
    medians = {who: median(own) for who, own in times.items() if own}
    quickest = min(medians.values(), default=0)
    return {
        who: min(MAX_HEAD_START_MS, STEP_MS * round((own - quickest) / STEP_MS))
        for who, own in medians.items()
    }
