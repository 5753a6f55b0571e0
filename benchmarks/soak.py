"""Every kind of table on two servers, one killed every minute: `python -m benchmarks.soak`.

It is always the same one, so that the other's memory can be watched for the whole run.
"""

import argparse
import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import count
from random import Random

from benchmarks import rig
from benchmarks.soak_players import Players, Tally
from games.rules.setup import PRESETS
from harness.client import account
from harness.postgres import PostgresServer

GAMES = list(PRESETS)


async def keep_playing(play: Callable[[str], Awaitable[None]], first: int, until: float) -> None:
    """Each game in turn."""
    for number in count(first):
        if time.monotonic() >= until:
            return
        await play(GAMES[number % len(GAMES)])


async def soak(site: rig.Site, minutes: int, tables: int, kill_every: int) -> Tally:
    assert site.redis is not None
    (steady, doomed), tally, began = site.servers, Tally(), time.monotonic()
    until = began + 60 * minutes
    players = [Players(site.servers, tally, Random(seed)) for seed in range(tables + 2)]
    lesson = partial(
        players.pop().play_class_game, account(steady), steady.settings["DATABASE_URL"]
    )
    playing = asyncio.gather(
        keep_playing(lambda _game: lesson(), 0, until),
        keep_playing(players.pop().play_tournament, 0, until),
        *(keep_playing(each.play_match, n, until) for n, each in enumerate(players)),
    )
    for second in range(kill_every, 60 * minutes + 1, kill_every):
        await asyncio.wait([playing], timeout=began + second - time.monotonic())
        if playing.done():
            break
        await asyncio.to_thread(doomed.kill)
        await asyncio.to_thread(doomed.start)
        with site.redis.client() as redis:
            redis_mb = redis.info("memory")["used_memory"] / 2**20
        played = f"{tally.matches.total()} matches, {tally.tournaments.total()} tournaments"
        memory = f"steady server {rig.resident_mb(steady.pid):.1f} MB, Redis {redis_mb:.1f} MB"
        print(f"minute {second / 60:.3g}: {played}, {memory}", flush=True)
    await playing
    return tally


def report(tally: Tally) -> None:
    rows = {
        "Tournaments": tally.tournaments,
        "Class games": tally.class_games,
        "Matches, theirs included": tally.matches,
        "Of the others, with a deck": tally.with_a_deck,
        "With a companion": tally.with_a_companion,
        "Rounds": tally.rounds,
        "Races dealt again": tally.void_races,
        "Seats that reconnected": tally.returns,
    }
    print("| |", " | ".join(game.title() for game in GAMES), "| All |")
    print("|---" * (len(GAMES) + 2) + "|")
    for name, counts in rows.items():
        cells = [*(counts[game] for game in GAMES), counts.total()]
        print(f"| {name} |", " | ".join(f"{cell:,}" for cell in cells), "|")
    print(f"The slowest reconnection took {tally.slowest_return:.2f} s.")
    if tally.faults:
        print(f"Faults, each printed above: {len(tally.faults)}.")
    else:
        print("Nothing seen was lost, every match is recorded as seen, and all standings add up.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=int, default=20, help="default: %(default)s")
    parser.add_argument("--tables", type=int, default=20, help="default: %(default)s")
    parser.add_argument("--kill-every", type=int, default=60, help="seconds; default: %(default)s")
    options = parser.parse_args()
    if min(options.minutes, options.kill_every) < 1 or options.tables < 0:
        parser.error("--minutes and --kill-every must be at least 1, and --tables at least 0")
    postgres = PostgresServer()
    try:
        postgres.start().use_new_database()
        with rig.site(redis=rig.APPEND_ONLY_FILE, servers=2, DATABASE_URL=postgres.url) as site:
            tally = asyncio.run(soak(site, options.minutes, options.tables, options.kill_every))
            report(tally)
    finally:
        postgres.remove()
    return 1 if tally.faults else 0


if __name__ == "__main__":
    sys.exit(main())
