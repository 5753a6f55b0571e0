"""Head starts that give everybody the same chance in a race."""

from collections.abc import Mapping, Sequence
from statistics import median

from .race import FASTEST_HUMAN_MS, Race, last_chance
from .table import MAX_HEAD_START_MS

STEP_MS = 10
CUT_OFF_FACTOR = 1.3
"""Somebody who never called, even late, would have taken about this much longer."""


def times_in(race: Race, ring: Sequence[int]) -> dict[int, int]:
    """Each seat's reaction, but for penalties, and for those about to call on four of their own."""
    times = dict(race.answers)
    awake = [seat for seat in ring if seat not in race.asleep]
    if times and len(awake) == 1:
        times[awake[0]] = round(CUT_OFF_FACTOR * (last_chance(race, awake[0]) - race.opened_at))
    return {
        seat: time
        for seat, time in (times | dict(race.late)).items()
        if time >= FASTEST_HUMAN_MS and seat not in (*race.holders, *race.penalised)
    }


def evened(times: Mapping[int, Sequence[int]], present: Mapping[int, int]) -> dict[int, int]:
    """What makes the medians equal, for the seats that have any times."""
    medians = {seat: median(own) for seat, own in times.items() if own}
    if not medians:
        return {}
    quickest = min(medians, key=medians.__getitem__)
    # A seat without times may be quicker still, and what was known against it must not be lost.
    base = present[quickest] if len(medians) < len(times) else 0
    gaps = {seat: own - medians[quickest] for seat, own in medians.items()}
    return {
        seat: min(MAX_HEAD_START_MS, base + STEP_MS * round(gap / STEP_MS))
        for seat, gap in gaps.items()
    }
