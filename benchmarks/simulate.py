"""Run a fault simulation for many seeds: `python -m benchmarks.simulate`."""

import argparse
import logging
import os
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable

import django
from django.core.management import call_command

from harness.table_simulation import SimulationFailed, simulate

Simulation = Callable[[int], Counter[str]]


def use_throwaway_database() -> None:
    """The tests' settings keep it in a throwaway folder."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    logging.disable(logging.INFO)
    call_command("migrate", verbosity=0)


def of_tournaments() -> Simulation:
    use_throwaway_database()
    from harness import tournament_simulation as simulation

    found: Simulation = simulation.simulate
    return found


def run(simulation: Simulation, seeds: range, what: str) -> int:
    tally: Counter[str] = Counter()
    failed = []
    started = time.perf_counter()
    for done, seed in enumerate(seeds, 1):
        try:
            tally += simulation(seed)
        except SimulationFailed:
            traceback.print_exc()
            failed.append(seed)
        if done % 100 == 0:
            print(f"{done:,} {what} played", file=sys.stderr)

    for event, count in sorted(tally.items()):
        print(f"{count:>12,}  {event}")
    elapsed, cpu = time.perf_counter() - started, time.process_time()
    print(f"{len(seeds):,} {what} in {elapsed:.0f} s ({cpu:.0f} s of CPU)")
    print(f"Failed seeds: {failed or 'none'}")
    return 1 if failed else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--matches", type=int, default=10_000, help="default: %(default)s")
    kind.add_argument("--tournaments", type=int, help="play whole tournaments instead")
    parser.add_argument("--first-seed", type=int, default=0, help="default: %(default)s")
    options = parser.parse_args()
    what = "matches" if options.tournaments is None else "tournaments"
    if (count := getattr(options, what)) < 1:
        parser.error(f"--{what} must be at least 1")
    seeds = range(options.first_seed, options.first_seed + count)
    return run(simulate if options.tournaments is None else of_tournaments(), seeds, what)


if __name__ == "__main__":
    sys.exit(main())
