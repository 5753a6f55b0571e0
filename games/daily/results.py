"""A finished try as a row of squares, and as a few lines to send. Neither tells of any card."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.daily.tries import Try, tries_on
from games.models import Reaction
from games.rules.endings import POINTS_FOR_FOUR, POINTS_FOR_SAFE

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Square(NamedTuple):
    key: str
    points: int
    emoji: str
    label: "StrOrPromise"


FOUR = Square("four", POINTS_FOR_FOUR, "🟩", _("Four of a kind"))
SAFE = Square("safe", POINTS_FOR_SAFE, "🟨", _("Not caught"))
CAUGHT = Square("caught", 0, "⬛", _("Caught"))


class Result(NamedTuple):
    counted: Try
    squares: list[Square]

    @property
    def score(self) -> str:
        points = self.counted.points_so_far
        return ngettext("%(count)s point", "%(count)s points", points) % {"count": points}

    @property
    def best_time(self) -> str:
        """Empty for somebody who never had to react."""
        time = self.counted.quickest_ms
        return "" if time is None else gettext("best time %(ms)s ms") % {"ms": time}

    def text(self, link: str) -> str:
        day = date_format(self.counted.day)
        return "\n".join(
            [
                gettext("Sleep, the daily game of %(date)s") % {"date": day},
                "".join(square.emoji for square in self.squares),
                ", ".join(filter(None, [self.score, self.best_time])),
                link,
            ]
        )


def results_of(tries: Sequence[Try]) -> list[Result]:
    """Of those that are finished."""
    finished = [each for each in tries if each.is_finished]
    squares = defaultdict(list)
    rounds = (
        Reaction.objects.filter(seat__game__code__in=[each.code for each in finished], seat__bot="")
        .order_by("round__number")
        .values_list("seat__game__code", "seat__number", "round__caught", "had_four")
    )
    for code, seat, caught, had_four in rounds:
        squares[code].append(CAUGHT if caught == seat else FOUR if had_four else SAFE)
    return [Result(each, squares[each.code]) for each in finished]


def results_on(day: date, players: Collection[int]) -> list[Result]:
    """The most points first."""
    return sorted(results_of(tries_on(day, players)), key=lambda each: -each.counted.points_so_far)
