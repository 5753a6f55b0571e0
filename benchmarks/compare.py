"""Sleep and its peers back to back, as medians and ratios: `python -m benchmarks.compare`."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import product
from statistics import median

from benchmarks import rig

BASELINE = "boardgameio"
PEERS = ["colyseus-state", "colyseus-direct", "ws"]
SLEEPS = {
    "daphne-embedded": ("daphne", None),
    "daphne-redis": ("daphne", rig.NO_FILE),
    "daphne-redis-aof": ("daphne", rig.APPEND_ONLY_FILE),
    "uvicorn-redis": ("uvicorn", rig.NO_FILE),
    "plain-uvicorn-redis": ("plain-uvicorn", rig.NO_FILE),
}
COLUMNS = {
    "Paced p50, ms": ("paced", "p50Ms"),
    "Paced p99, ms": ("paced", "p99Ms"),
    "CPU a pass, µs": ("paced", "cpuUsPerPass"),
    "Passes a second": ("saturated", "passesPerSecond"),
    "KB a socket": ("idle", "rssKbPerConnection"),
}
MODES = ["paced", "saturated", "idle"]
BUSY_CORES = 0.15


@contextmanager
def contender(target: str) -> Iterator[list[str]]:
    """The driver's adapter and flags for `target`."""
    if target not in SLEEPS:
        yield [target]
    else:
        with rig.site(*SLEEPS[target]) as site:
            yield ["sleep", *site.driver_flags]


@cache
def memory_of(target: str) -> rig.Figures:
    """Measured once, because it hardly varies."""
    with contender(target) as (adapter, *flags):
        return rig.drive(adapter, "idle", *flags)


def measure(target: str, mode: str) -> list[rig.Figures]:
    """The baseline's figures and the target's, from the same run."""
    if mode == "idle":
        return [memory_of(BASELINE), memory_of(target)]
    with contender(target) as arguments:
        return rig.drive_in_turns(mode, [BASELINE], arguments)


def main() -> None:
    everything = [*PEERS, *SLEEPS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="default: %(default)s")
    parser.add_argument("--targets", nargs="+", choices=everything, default=everything)
    parser.add_argument("--modes", nargs="+", choices=MODES, default=MODES)
    options = parser.parse_args()

    results: dict[tuple[str, str], list[rig.Figures]] = defaultdict(list)
    baselines: dict[tuple[str, str], list[rig.Figures]] = defaultdict(list)
    for mode, _, target in product(options.modes, range(options.runs), options.targets):
        baseline, own = measure(target, mode)
        results[BASELINE, mode].append(baseline)
        results[target, mode].append(own)
        baselines[target, mode].append(baseline)
        for name, figures in {BASELINE: baseline, target: own}.items():
            busy = figures.get("otherCores", 0) > BUSY_CORES
            print(name, figures, "(the machine was busy)" if busy else "", file=sys.stderr)

    def cell(target: str, mode: str, figure: str) -> str:
        runs = results[target, mode]
        text = f"{median(run[figure] for run in runs):,g}"
        if target == BASELINE:
            return text
        pairs = zip(runs, baselines[target, mode], strict=True)
        return f"{text} ({median(own[figure] / baseline[figure] for own, baseline in pairs):.2f})"

    columns = {title: source for title, source in COLUMNS.items() if source[0] in options.modes}
    print("| Target |", " | ".join(columns), "|")
    print("|---" * (len(columns) + 1) + "|")
    for target in (BASELINE, *options.targets):
        print(f"| {target} |", " | ".join(cell(target, *each) for each in columns.values()), "|")


if __name__ == "__main__":
    main()
