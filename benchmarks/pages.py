"""How long history, stats and the leaderboard take on a site with many matches.

    python -m benchmarks.pages

It uses a throwaway SQLite file, or a throwaway database on the PostgreSQL at DATABASE_URL.
A hundred matches of all four games are played by the real rules, then copied inside the database
with all their rounds, each copy among other players. One player sits in every tenth match.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

import django

if TYPE_CHECKING:
    from accounts.models import Player

ORIGINALS = 100
ACCOUNTS = 5000
CAST = 8
TARGET_MS = 100
FEW_MATCHES = 100
STATS_TARGET = 2


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=100_000, help="default: 100000")
    parser.add_argument("--repeats", type=int, default=21, help="requests a page (default: 21)")
    options = parser.parse_args()
    if options.matches < ORIGINALS or options.repeats < 1:
        parser.error(f"it takes at least {ORIGINALS} matches and one repeat")

    with tempfile.TemporaryDirectory(prefix="sleep-pages-") as folder:
        os.environ.pop("REDIS_URL", None)
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", SLEEP_DATA_DIR=folder)
        django.setup()
        from django.conf import settings
        from django.db import connection

        Path(settings.STATIC_ROOT).mkdir(parents=True)
        own_name = connection.settings_dict["NAME"]
        name = f"{folder}/pages.sqlite3" if connection.vendor == "sqlite" else "sleep_pages"
        connection.settings_dict["TEST"]["NAME"] = name
        connection.creation.create_test_db(verbosity=0, serialize=False)
        try:
            started = time.perf_counter()
            regular = fill(options.matches // ORIGINALS)
            print(f"Built on {connection.display_name} in {time.perf_counter() - started:.0f} s")
            return max(measure(regular, options.repeats), compare_stats(regular, options.repeats))
        finally:
            connection.creation.destroy_test_db(own_name, verbosity=0)


def play_originals(regular_every: int) -> None:
    """Player 1 is the regular, always among people, which is the most work for the stats."""
    from accounts.models import Player
    from games import demo
    from games.rules.setup import PRESETS
    from games.rules.table import Level, Person

    Player.objects.bulk_create(
        Player(pk=n, name=f"Player {n}", username=f"player {n}", skeleton=str(n), password="!")
        for n in range(1, ACCOUNTS + 1)
    )
    luck = Random(1)
    for number in range(ORIGINALS):
        size, rated = luck.randint(3, 5), number % 4 == 0
        keys = luck.sample(range(2, CAST + 2), size if rated else size - 1)
        if number % regular_every == 0:
            keys[0] = 1
        actors = [demo.Actor(Person(key, f"Player {key}"), 450) for key in keys]
        levels = luck.choices(list(Level), k=size - len(keys))
        setup = luck.choice(list(PRESETS.values()))._replace(rated=rated)
        demo.play_match(actors, levels, setup, 1_700_000_000_000 + 30_000 * number, luck)


def fill(copies: int, regular_every: int = 10) -> "Player":
    from django.db import connection

    from accounts.models import Player
    from games import ratings
    from games.models import Game, Rating, RatingChange, Reaction, Round, Seat

    play_originals(regular_every)
    # Every account gets a made-up rating with its player's key, so that changes can be copied.
    changes = list(RatingChange.objects.select_related("seat"))
    Rating.objects.all().delete()
    luck = Random(2)
    Rating.objects.bulk_create(
        Rating(
            pk=n,
            player_id=n,
            **ratings.NEWCOMER | {"points": luck.randint(800, 2200), "matches": n % 50},
        )
        for n in range(1, ACCOUNTS + 1)
    )
    for change in changes:
        change.rating = Rating(pk=change.seat.player_id)
    RatingChange.objects.bulk_create(changes)

    models: list[Any] = [Game, Seat, Round, Reaction, RatingChange]
    last_keys = {model: model.objects.order_by("pk").last().pk for model in models}

    def someone(column: str) -> str:
        return f"CASE {column} WHEN 1 THEN 1 ELSE 2 + ({column} + n * {CAST}) % {ACCOUNTS - 1} END"

    def later(column: str) -> str:
        if connection.vendor == "sqlite":
            return f"datetime({column}, n || ' hours')"
        return f"{column} + n * interval '1 hour'"

    def copied(field: Any) -> str:
        column = connection.ops.quote_name(field.column)
        target = field.model if field.primary_key else field.related_model
        if target in last_keys:
            return f"{column} + n * {last_keys[target]}"
        if target in (Player, Rating):
            return someone(column)
        if field.name == "name":
            return f"COALESCE('Player ' || {someone('player_id')}, name)"
        if field.name == "code":
            return f"CAST(id + n * {ORIGINALS} AS text)"
        return later(column) if field.name in ("started_at", "ended_at", "played_at") else column

    with connection.cursor() as cursor:
        for model in models:
            table, fields = model._meta.db_table, model._meta.concrete_fields
            columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
            cursor.execute(
                f"WITH RECURSIVE copies(n) AS (SELECT 0 UNION ALL "
                f"SELECT n + 1 FROM copies WHERE n + 1 < {copies}) "
                f"INSERT INTO {table} ({columns}) SELECT {', '.join(map(copied, fields))} "
                f"FROM copies CROSS JOIN {table} WHERE n > 0"
            )
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")  # As autovacuum would have, on a site of this age.
    regular = Player.objects.get(pk=1)
    print(
        f"{Game.objects.count():,} matches, {Round.objects.count():,} rounds, "
        f"{regular.seats.count():,} matches of one player"
    )
    return regular


def measure(regular: "Player", repeats: int) -> int:
    """Whole requests, through all middleware. Fails if a median misses the target."""
    from django.db import connection
    from django.test import Client

    client = Client()
    client.force_login(regular)
    print(f"{'Page':<54}{'median':>8}{'worst':>8}{'CPU':>8}   (ms; CPU of this process)")
    medians = []
    for address in [
        "/history/",
        "/history/?page=500",
        "/history/?result=won&against=bots",
        "/history/?opponent=player+42",
        "/history/?opponent=play&result=lost&against=people",
        "/history/?game=pig&player=2",
        "/stats/",
        "/stats/?game=pig",
        "/leaderboard/",
        "/leaderboard/?page=100",
    ]:
        clock, cpu = [], []
        for _ in range(repeats + 1):
            connection.close()  # As a server does between requests.
            started, used = time.perf_counter(), time.process_time()
            response = client.get(address, headers={"accept-encoding": "gzip"})
            clock.append(1000 * (time.perf_counter() - started))
            cpu.append(1000 * (time.process_time() - used))
            assert response.status_code == 200, address
        # The first request also compiles the templates.
        medians.append(statistics.median(clock[1:]))
        figures = medians[-1], max(clock[1:]), statistics.median(cpu[1:])
        print(f"{address:<54}" + "".join(f"{figure:8.0f}" for figure in figures))
    return int(max(medians) >= TARGET_MS)


def compare_stats(regular: "Player", repeats: int) -> int:
    """The regular and a casual player take turns, each with a new match at every visit."""
    from django.core.cache import cache
    from django.db import connection
    from django.db.models import Count
    from django.db.models.functions import Abs
    from django.test import Client

    from accounts.models import Player

    casual = Player.objects.annotate(off=Abs(Count("seats") - FEW_MATCHES)).earliest("off", "pk")
    clients, to_come = {casual: Client(), regular: Client()}, {}
    for player, client in clients.items():
        client.force_login(player)
        to_come[player] = list(player.seats.order_by("-played_at")[:repeats])
        player.seats.filter(pk__in=[seat.pk for seat in to_come[player]]).update(played_at=None)

    def visit(player: "Player") -> float:
        connection.close()
        started = time.perf_counter()
        assert (
            clients[player].get("/stats/", headers={"accept-encoding": "gzip"}).status_code == 200
        )
        return 1000 * (time.perf_counter() - started)

    cache.clear()
    first = {player: visit(player) for player in clients}
    later: dict[Player, list[float]] = {player: [] for player in clients}
    while to_come[casual] and to_come[regular]:
        for player in clients:
            to_come[player].pop().save()
            later[player].append(visit(player))
    for player, times in later.items():
        print(
            f"Stats at {player.seats.count():,} matches: {statistics.median(times):.0f} ms after "
            f"a new match, and {first[player]:.0f} ms with no totals kept"
        )
    ratio = statistics.median(later[regular]) / statistics.median(later[casual])
    print(f"Ratio: {ratio:.2f}")
    return int(ratio > STATS_TARGET)


if __name__ == "__main__":
    sys.exit(main())
