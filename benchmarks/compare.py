"""Sleep and its peers back to back, as medians and ratios: `python -m benchmarks.compare`."""

import argparse
import statistics
import sys
from collections import defaultdict

from benchmarks import rig

BASELINE = "boardgameio"
PEERS = [BASELINE, "colyseus-state", "colyseus-direct", "ws"]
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


def measure(target: str, mode: str) -> rig.Figures:
    if target in PEERS:
        return rig.drive(target, mode)
    with rig.site(*SLEEPS[target]) as site:
        return rig.drive("sleep", mode, *site.driver_flags)


def main() -> None:
    everything = [*PEERS, *SLEEPS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="default: %(default)s")
    parser.add_argument("--targets", nargs="+", choices=everything, default=everything)
    parser.add_argument("--modes", nargs="+", choices=MODES, default=MODES)
    options = parser.parse_args()
    targets = list(dict.fromkeys([BASELINE, *options.targets]))

    results: dict[tuple[str, str], list[rig.Figures]] = defaultdict(list)
    for mode in options.modes:
        for _ in range(1 if mode == "idle" else options.runs):  # Memory hardly varies.
            for target in targets:
                figures = measure(target, mode)
                results[target, mode].append(figures)
                busy = figures.get("otherCores", 0) > BUSY_CORES
                print(target, figures, "(the machine was busy)" if busy else "", file=sys.stderr)

    def cell(target: str, mode: str, figure: str) -> str:
        own, baseline = (
            statistics.median(run[figure] for run in results[each, mode])
            for each in (target, BASELINE)
        )
        return f"{own:,g} ({own / baseline:.2f})"

    columns = {title: source for title, source in COLUMNS.items() if source[0] in options.modes}
    print("| Target |", " | ".join(columns), "|")
    print("|---" * (len(columns) + 1) + "|")
    for target in targets:
        print(f"| {target} |", " | ".join(cell(target, *each) for each in columns.values()), "|")


if __name__ == "__main__":
    main()
