"""Running totals of a player's matches, so that a page need read only those since the last one.

They are kept in the cache, and nothing that writes a record has to know of them: before each use
they are checked against the database, and counted afresh if the past has changed.
"""

from array import array
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from heapq import nsmallest
from typing import Any, NamedTuple

import msgspec
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.db.models import Count, Q, QuerySet, Sum
from django.db.models.functions import Length
from redis.exceptions import RedisError

from accounts.models import Player
from games.models import Seat
from games.rules.setup import PRESETS, GameName

WINS = (Seat.Outcome.WON.value, Seat.Outcome.SHARED.value)
RESULTS = (*WINS, Seat.Outcome.LOST.value)
RECENT_MATCHES = 10
RIVALS = 10
KEPT_FROM_MATCHES = 50
"""Fewer are as quickly counted."""
KEPT_SECONDS = 30 * 24 * 3600
ROUND_COLUMNS = ("own_rounds", "own_caught", "expected_caught", "opened", "false_calls")

# The ORM would join seat to seat by way of the game, which takes twice as long.
HEAD_TO_HEAD = f"""
    SELECT met.*, person.is_guest
    FROM (
        SELECT other.player_id,
               COUNT(*) AS matches,
               COUNT(*) FILTER (WHERE own.place < other.place) AS ahead,
               COUNT(*) FILTER (WHERE own.place > other.place) AS behind
        FROM games_seat own
        JOIN games_seat other ON other.game_id = own.game_id AND other.player_id <> own.player_id
        WHERE own.player_id = %(player)s
          AND own.played_at > %(after)s AND own.played_at <= %(until)s
          AND own.outcome IN {RESULTS}
          AND own.place IS NOT NULL
          AND NOT other.alias AND NOT other.awaited
          AND own.preset = COALESCE(%(game)s, own.preset)
        GROUP BY other.player_id
    ) met
    JOIN accounts_player person ON person.id = met.player_id
"""


class Proof(NamedTuple):
    """Of a player's seats. A merge, a late call or a place given later each change one of these."""

    seats: int = 0
    sum_of_keys: int = 0
    placed: int = 0
    digits_timed: int = 0


class Times(msgspec.Struct):
    """Every reaction of one kind, in the order played. A median cannot be kept as a sum."""

    seats: "array[int]" = msgspec.field(default_factory=partial(array, "q"))
    """The key of each seat that has any."""
    starts: "array[int]" = msgspec.field(default_factory=partial(array, "I", [0]))
    """Where each seat's times begin, and then where the last one's end."""
    milliseconds: "array[int]" = msgspec.field(default_factory=partial(array, "I"))

    def add(self, seat: int, times: str) -> None:
        if times:
            self.seats.append(seat)
            self.milliseconds.extend(map(int, times.split()))
            self.starts.append(len(self.milliseconds))


class Totals(msgspec.Struct):
    until: datetime = datetime.fromtimestamp(0, UTC)
    """When the last match that is counted began."""
    proof: Proof = Proof()
    results: Counter[tuple[str, str]] = msgspec.field(default_factory=Counter)
    """By the outcome and the bots that were met."""
    recent: list[str] = []
    streak: int = 0
    best_streak: int = 0
    rounds: list[Any] = msgspec.field(default_factory=lambda: [0] * len(ROUND_COLUMNS))
    loud: Times = msgspec.field(default_factory=Times)
    quiet: Times = msgspec.field(default_factory=Times)
    met: dict[int, tuple[int, int, int]] = {}
    """For each other person: matches, and those ahead of them and behind."""
    most_met: list[int] = []
    guests_met: set[int] = set()
    aliased: list[int] = []
    """The seats that are not in `met` because of a given name, which may be taken back."""


def totals_of(player: Player, game: GameName | None = None) -> Totals:
    """In one game, or in all."""
    seats = player.seats.filter(Q(preset=game) if game else Q())
    key = _key(player, game)
    totals = None
    with suppress(RedisError):
        totals = cache.get(key)
    if totals is None or not _still_holds(totals, seats):
        totals = Totals()
    after = totals.until
    newer = seats.filter(played_at__gt=after).order_by("played_at", "game_id")
    if until := newer.values_list("played_at", flat=True).last():
        totals.until = until
        # In this order: a match that is recorded between the two then fails the next proof.
        _add_matches(totals, newer.filter(played_at__lte=until))
        aliased = Seat.objects.filter(game__in=newer.values("game"), alias=True).order_by()
        totals.aliased.extend(aliased.values_list("pk", flat=True))
        _add_meetings(totals, player, game, after)
        if totals.proof.seats >= KEPT_FROM_MATCHES:
            with suppress(RedisError):
                cache.set(key, totals, KEPT_SECONDS)
    return totals


def forget(player: Player) -> None:
    with suppress(RedisError):
        cache.delete_many([_key(player, game) for game in (None, *PRESETS)])


def _key(player: Player, game: GameName | None) -> str:
    return f"totals:{settings.SLEEP_VERSION}:{player.pk}:{game or ''}"


def _still_holds(totals: Totals, seats: QuerySet[Seat]) -> bool:
    found = seats.filter(played_at__lte=totals.until).aggregate(
        seats=Count("pk"),
        sum_of_keys=Sum("pk"),
        placed=Count("place"),
        digits_timed=Sum(Length("times") + Length("quiet_times")),
    )
    return (
        Proof(**found) == totals.proof
        # A guest who is gone may have handed their seats to an account.
        and _has_all({*totals.guests_met, *totals.most_met}, "accounts_player")
        and _has_all(set(totals.aliased), "games_seat", "alias")
    )


def _has_all(keys: set[int], table: str, condition: str = "TRUE") -> bool:
    if not keys:
        return True
    listed = ",".join(f"{key:d}" for key in keys)  # They may be too many for parameters.
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT COUNT(*) FROM {table} WHERE {condition} AND id IN ({listed})")
        return bool(cursor.fetchone()[0] == len(keys))


def _add_matches(totals: Totals, seats: QuerySet[Seat]) -> None:
    columns = ("pk", "place", "outcome", "bots_met", "times", "quiet_times")
    rows = list(seats.values_list(*columns, *ROUND_COLUMNS))
    if not rows:
        return
    keys, places, outcomes, bots_met, loud, quiet, *rounds = zip(*rows, strict=True)
    before = totals.proof
    totals.proof = Proof(
        before.seats + len(keys),
        before.sum_of_keys + sum(keys),
        before.placed + len(places) - places.count(None),
        before.digits_timed + sum(map(len, loud + quiet)),
    )
    totals.results.update(zip(outcomes, bots_met, strict=True))
    totals.rounds = list(map(sum, rounds, totals.rounds))
    _add_finished(totals, [outcome for outcome in outcomes if outcome in RESULTS])
    for key, loud_times, quiet_times in zip(keys, loud, quiet, strict=True):
        totals.loud.add(key, loud_times)
        totals.quiet.add(key, quiet_times)


def _add_finished(totals: Totals, outcomes: list[str]) -> None:
    totals.recent = (totals.recent + outcomes)[-RECENT_MATCHES:]
    for outcome in outcomes:
        totals.streak = totals.streak + 1 if outcome in WINS else 0
        totals.best_streak = max(totals.best_streak, totals.streak)


def _add_meetings(totals: Totals, player: Player, game: GameName | None, after: datetime) -> None:
    moment = connection.ops.adapt_datetimefield_value
    span = {"after": moment(after), "until": moment(totals.until)}
    with connection.cursor() as cursor:
        cursor.execute(HEAD_TO_HEAD, {"player": player.pk, "game": game, **span})
        rows = cursor.fetchall()
    for key, matches, ahead, behind, is_guest in rows:
        before = totals.met.get(key, (0, 0, 0))
        totals.met[key] = before[0] + matches, before[1] + ahead, before[2] + behind
        if is_guest:
            totals.guests_met.add(key)
    contenders = {*totals.most_met, *(key for key, *_ in rows)}
    totals.most_met = nsmallest(RIVALS, contenders, lambda key: (-totals.met[key][0], key))
