"""The geometry of a line chart, which templates/games/records/chart.html draws as SVG.

Positions are percentages, so a chart stretches to any width while its text keeps its size.
They are strings, so that no language gives them a decimal comma.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from games.stats.figures import Sample

MOST_GRID_GAPS = 4
FINEST_GRID_STEP = 10


class Dot(NamedTuple):
    x: str
    y: str
    sample: Sample
    label: str = ""


class GridLine(NamedTuple):
    y: str
    value: int
    label: str = ""


@dataclass(frozen=True)
class Chart:
    dots: list[Dot]
    grid: list[GridLine]

    @property
    def line(self) -> str:
        return " ".join(f"{dot.x},{dot.y}" for dot in self.dots)

    @property
    def first(self) -> Sample:
        return self.dots[0].sample

    @property
    def last(self) -> Sample:
        return self.dots[-1].sample

    @property
    def last_label(self) -> str:
        return self.dots[-1].label


def line_chart(samples: Sequence[Sample], label: Callable[[int], str] = str) -> Chart | None:
    """Samples stand at equal distances, so that a month without play leaves no hole."""
    if len(samples) < 2:  # One point shows no change.
        return None
    values = [sample.value for sample in samples]
    marks = _round_marks(min(values), max(values))

    def height(value: int) -> str:
        return f"{100 * (marks[-1] - value) / (marks[-1] - marks[0]):.1f}"

    def distance(index: int) -> str:
        return f"{100 * index / (len(samples) - 1):.1f}"

    return Chart(
        [
            Dot(distance(index), height(each.value), each, label(each.value))
            for index, each in enumerate(samples)
        ],
        [GridLine(height(mark), mark, label(mark)) for mark in marks],
    )


def _round_marks(low: int, high: int) -> range:
    """A few round numbers that take in `low` and `high`."""
    if low == high:
        low, high = low - 1, high + 1
    steps = (FINEST_GRID_STEP * digit * 10**power for power in count() for digit in (1, 2, 5))
    scales = (range(low // step * step, high + step, step) for step in steps)
    return next(marks for marks in scales if len(marks) <= MOST_GRID_GAPS + 1)
