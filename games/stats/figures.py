"""One player's figures, from the matches that are over. docs/stats.md says what each means."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date
from itertools import chain, pairwise
from statistics import median
from typing import NamedTuple, TypeVar

from accounts.models import Player
from games.models import BotLevel, Rating, Seat
from games.rules import namesakes
from games.rules.setup import GameName
from games.rules.table import label_for
from games.stats.totals import RESULTS, WINS, Times, Totals, totals_of

TREND_POINTS = 24

T = TypeVar("T")


class Sample(NamedTuple):
    when: date
    value: int


class Tally(NamedTuple):
    """Finished matches of one kind."""

    matches: int
    wins: int

    @property
    def percent(self) -> int:
        return round(100 * self.wins / self.matches) if self.matches else 0


class Rival(NamedTuple):
    """Another person, and in how many finished matches the player was placed higher, or lower."""

    name: str
    label: str
    matches: int
    ahead: int
    level: int
    behind: int


@dataclass(frozen=True)
class Results:
    overall: Tally
    shared_wins: int
    abandoned: int
    recent: list[Seat.Outcome]
    streak: int
    best_streak: int
    without_bots: Tally
    against_bots: dict[BotLevel, Tally]


@dataclass(frozen=True)
class Rounds:
    played: int
    caught: int
    expected_caught: float
    opened: int
    false_calls: int

    @property
    def caught_percent(self) -> int:
        return round(100 * self.caught / self.played) if self.played else 0

    @property
    def expected_percent(self) -> int:
        return round(100 * self.expected_caught / self.played) if self.played else 0


@dataclass(frozen=True)
class Reflexes:
    races: int
    median: int
    best: int
    trend: list[Sample]

    @property
    def rough_seconds(self) -> float:
        """The median as strangers see it."""
        return round(self.median / 1000, 1)


@dataclass(frozen=True)
class Stats:
    results: Results
    rounds: Rounds
    reflexes: Reflexes | None
    """In loud races. Noticing a quiet sign takes longer, so the two are never mixed."""
    quiet_reflexes: Reflexes | None = None


def stats_from(totals: Totals) -> Stats | None:
    """`None` until a match is over."""
    if not totals.results:
        return None
    rounds = Rounds(*totals.rounds)
    return Stats(_results(totals), rounds, _reflexes(totals.loud), _reflexes(totals.quiet))


def rating_trend(rating: Rating, days_only: bool = False) -> list[Sample]:
    """The rating after each match, or after evenly spaced ones if there are many.

    Days are those of UTC: in a zone of the reader's choosing, they would give away the hour.
    """
    keys = list(rating.changes.order_by("pk").values_list("pk", flat=True))
    shown = rating.changes.filter(pk__in=[run[-1] for run in _runs(keys)]).order_by("pk")
    return [
        Sample(when.astimezone(UTC).date() if days_only else when, points)
        for when, points in shown.values_list("seat__played_at", "points")
        if when
    ]


def head_to_head(
    player: Player, only: Player | None = None, game: GameName | None = None
) -> dict[int, Rival]:
    return rivals_from(totals_of(player, game), only)


def rivals_from(totals: Totals, only: Player | None = None) -> dict[int, Rival]:
    """The people most often met, by their ids: names never tell them apart."""
    keys = list(totals.met.keys() & {only.pk}) if only else totals.most_met
    people = Player.objects.in_bulk(keys)
    rivals: dict[int, Rival] = {}
    for key in keys:
        if person := people.get(key):
            matches, ahead, behind = totals.met[key]
            twin = namesakes.free_number(person.public_name, (r.label for r in rivals.values()))
            label = label_for(person.public_name, twin)
            level = matches - ahead - behind
            rivals[key] = Rival(person.public_name, label, matches, ahead, level, behind)
    return rivals


def _results(totals: Totals) -> Results:
    counts = totals.results

    def tally(companies: Sequence[str]) -> Tally:
        matches = sum(counts[outcome, bots] for outcome in RESULTS for bots in companies)
        return Tally(matches, sum(counts[outcome, bots] for outcome in WINS for bots in companies))

    met = list({bots for _, bots in counts})
    overall = tally(met)
    return Results(
        overall=overall,
        shared_wins=sum(counts[Seat.Outcome.SHARED, bots] for bots in met),
        abandoned=counts.total() - overall.matches,
        recent=list(map(Seat.Outcome, totals.recent)),
        streak=totals.streak,
        best_streak=totals.best_streak,
        without_bots=tally([""]),
        against_bots={level: tally([bots for bots in met if level in bots]) for level in BotLevel},
    )


def _reflexes(times: Times) -> Reflexes | None:
    seats, starts, milliseconds = times.seats, times.starts, times.milliseconds
    if not seats:
        return None
    # By the last seat of each run of matches. Sorted runs make the overall sort a cheap merge.
    runs = {
        seats[run[-1]]: sorted(milliseconds[starts[run[0]] : starts[run[-1] + 1]])
        for run in _runs(range(len(seats)))
    }
    last_seats = Seat.objects.filter(pk__in=runs).order_by("played_at", "game_id")
    dates = last_seats.values_list("pk", "played_at")
    trend = [Sample(when, round(median(runs[key]))) for key, when in dates if when]
    every = sorted(chain.from_iterable(runs.values()))
    return Reflexes(len(every), round(median(every)), every[0], trend)


def _runs(items: Sequence[T]) -> list[Sequence[T]]:
    """Cut a sequence into at most `TREND_POINTS` runs of nearly equal length."""
    count = min(len(items), TREND_POINTS)
    cuts = [len(items) * number // count for number in range(1, count + 1)]
    return [items[start:end] for start, end in pairwise([0, *cuts])]
