"""Run the engine's fault simulation for many seeds: `python -m benchmarks.simulate`."""

import argparse
import sys
import time
import traceback
from collections import Counter

from tests.engine.simulation import SimulationFailed, simulate


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000, help="default: %(default)s")
    parser.add_argument("--first-seed", type=int, default=0, help="default: %(default)s")
    options = parser.parse_args()
    if options.matches < 1:
        parser.error("--matches must be at least 1")

    tally: Counter[str] = Counter()
    failed = []
    started = time.perf_counter()
    for done, seed in enumerate(range(options.first_seed, options.first_seed + options.matches), 1):
        try:
            tally += simulate(seed)
        except SimulationFailed:
            traceback.print_exc()
            failed.append(seed)
        if done % 1000 == 0:
            print(f"{done:,} matches played", file=sys.stderr)

    for event, count in sorted(tally.items()):
        print(f"{count:>12,}  {event}")
    elapsed, cpu = time.perf_counter() - started, time.process_time()
    print(f"{options.matches:,} matches in {elapsed:.0f} s ({cpu:.0f} s of CPU)")
    print(f"Failed seeds: {failed or 'none'}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
