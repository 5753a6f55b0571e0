"""How much the site is played: now, and on each of the last days."""

from collections import Counter
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet
from django.db.models.functions import TruncDate
from django.utils import timezone

from games.models import Game, Seat
from games.stats.figures import Sample
from gatherings.models import Seating, Tournament

DAYS = 30
STILL_PLAYING = timedelta(minutes=10)
"""A match with no round for longer than this is paused or deserted."""


class Now(NamedTuple):
    matches: int
    people: int
    tournaments: int
    class_games: int


def now() -> Now:
    lately = timezone.now() - STILL_PLAYING
    games = Game.objects.filter(status=Game.Status.PLAYING, active_at__gte=lately)
    people = Seat.objects.filter(game__in=games, bot="", left=False)
    events = Tournament.objects.open().filter(active_at__gte=lately)
    kinds = Counter(events.values_list("has_name_list", flat=True))
    return Now(games.count(), people.count(), kinds[False], kinds[True])


def by_day() -> tuple[list[Sample], list[Sample]]:
    """Matches begun, and the different people in them, in the reader's time zone."""
    days = [timezone.localdate() - timedelta(days=back) for back in reversed(range(DAYS))]
    since = timezone.make_aware(datetime.combine(days[0], time.min))

    def count(rows: QuerySet[Any], started: str, what: str) -> Counter[date]:
        dated = rows.filter(**{f"{started}__gte": since}).annotate(begun_on=TruncDate(started))
        return Counter(dict(dated.values_list("begun_on").annotate(n=Count(what, distinct=True))))

    matches = count(Game.objects.all(), "started_at", "pk")
    # A pupil is no player, and their device is forgotten after the game.
    people = count(Seat.objects.filter(game__members_only=False), "game__started_at", "player")
    people += count(Seating.objects.filter(game__members_only=True), "game__started_at", "entrant")
    return [Sample(day, matches[day]) for day in days], [Sample(day, people[day]) for day in days]
