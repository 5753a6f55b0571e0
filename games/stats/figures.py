"""One player's figures, from the matches that are over. docs/stats.md says what each means."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, groupby, pairwise
from statistics import median
from typing import NamedTuple, TypeVar

from django.db import connection
from django.db.models import Sum

from accounts.likeness import fold
from accounts.models import Player
from games.models import BotLevel, Rating, Seat
from games.rules.setup import GameName
from games.rules.table import label_for

WINS = (Seat.Outcome.WON.value, Seat.Outcome.SHARED.value)
RESULTS = (*WINS, Seat.Outcome.LOST.value)
RECENT_MATCHES = 10
TREND_POINTS = 24
RIVALS = 10

# The ORM would join seat to seat by way of the game, which takes twice as long.
HEAD_TO_HEAD = f"""
    SELECT other.player_id,
           COUNT(*) AS matches,
           COUNT(*) FILTER (WHERE own.place < other.place) AS ahead,
           COUNT(*) FILTER (WHERE own.place > other.place) AS behind
    FROM games_seat own
    JOIN games_seat other ON other.game_id = own.game_id AND other.player_id <> own.player_id
    WHERE own.player_id = %(player)s
      AND own.outcome IN {RESULTS}
      AND own.place IS NOT NULL
      AND NOT other.alias
      AND own.preset = COALESCE(%(game)s, own.preset)
      AND other.player_id = COALESCE(%(only)s, other.player_id)
    GROUP BY other.player_id
    ORDER BY matches DESC, other.player_id
    LIMIT {RIVALS}
"""

T = TypeVar("T")


class Sample(NamedTuple):
    when: datetime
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


@dataclass(frozen=True)
class Stats:
    results: Results
    rounds: Rounds
    reflexes: Reflexes | None
    """In loud races. Noticing a quiet sign takes longer, so the two are never mixed."""
    quiet_reflexes: Reflexes | None = None


def stats_of(player: Player, game: GameName | None = None) -> Stats | None:
    """In one game, or in all. `None` until one such match of the player's is over."""
    seats = player.seats.filter(played_at__isnull=False).order_by("played_at", "game_id")
    if game:
        seats = seats.filter(preset=game)
    rows = list(seats.values_list("pk", "outcome", "bots_met", "times", "quiet_times"))
    if not rows:
        return None
    keys, outcomes, bots_met, loud, quiet = zip(*rows, strict=True)
    sums = seats.aggregate(
        played=Sum("own_rounds"),
        caught=Sum("own_caught"),
        expected_caught=Sum("expected_caught"),
        opened=Sum("opened"),
        false_calls=Sum("false_calls"),
    )
    results = _results(outcomes, bots_met)
    return Stats(results, Rounds(**sums), _reflexes(keys, loud), _reflexes(keys, quiet))


def rating_trend(rating: Rating) -> list[Sample]:
    """The rating after each match, or after evenly spaced ones if there are many."""
    keys = list(rating.changes.order_by("pk").values_list("pk", flat=True))
    shown = rating.changes.filter(pk__in=[run[-1] for run in _runs(keys)]).order_by("pk")
    return list(map(Sample._make, shown.values_list("seat__played_at", "points")))


def rivals_of(player: Player, only: Player | None = None) -> list[Rival]:
    return list(head_to_head(player, only).values())


def head_to_head(
    player: Player, only: Player | None = None, game: GameName | None = None
) -> dict[int, Rival]:
    """The people most often met, by their ids: names never tell them apart."""
    with connection.cursor() as cursor:
        cursor.execute(
            HEAD_TO_HEAD, {"player": player.pk, "only": only.pk if only else None, "game": game}
        )
        rows = cursor.fetchall()
    people = Player.objects.in_bulk([key for key, *_ in rows])
    rivals: dict[int, Rival] = {}
    for key, matches, ahead, behind in rows:
        if person := people.get(key):
            name = fold(person.name)
            namesakes = sum(fold(each.name) == name for each in rivals.values())
            label = label_for(person.name, namesakes and namesakes + 1)
            level = matches - ahead - behind
            rivals[key] = Rival(person.name, label, matches, ahead, level, behind)
    return rivals


def _results(outcomes: Sequence[str], bots_met: Sequence[str]) -> Results:
    counts = Counter(zip(outcomes, bots_met, strict=True))

    def tally(companies: Sequence[str]) -> Tally:
        matches = sum(counts[outcome, bots] for outcome in RESULTS for bots in companies)
        return Tally(matches, sum(counts[outcome, bots] for outcome in WINS for bots in companies))

    met = list(set(bots_met))
    finished = [outcome for outcome in outcomes if outcome in RESULTS]
    streaks = [sum(run) for _, run in groupby(outcome in WINS for outcome in finished)] or [0]
    return Results(
        overall=tally(met),
        shared_wins=finished.count(Seat.Outcome.SHARED),
        abandoned=len(outcomes) - len(finished),
        recent=[Seat.Outcome(outcome) for outcome in finished[-RECENT_MATCHES:]],
        streak=streaks[-1],
        best_streak=max(streaks),
        without_bots=tally([""]),
        against_bots={level: tally([bots for bots in met if level in bots]) for level in BotLevel},
    )


def _reflexes(keys: Sequence[int], times: Sequence[str]) -> Reflexes | None:
    timed = [index for index, text in enumerate(times) if text]
    if not timed:
        return None
    # By the last seat of each run of matches. Sorted runs make the overall sort a cheap merge.
    runs = {
        keys[run[-1]]: sorted(map(int, " ".join([times[index] for index in run]).split()))
        for run in _runs(timed)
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
