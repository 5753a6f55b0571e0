"""Sleep and its peers back to back, as medians and ratios: `python -m benchmarks.compare`."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import product
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import rig
from harness.processes import ROOT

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


class Contender(NamedTuple):
    target: str
    checkout: Path = ROOT

    def __str__(self) -> str:
        return self.target if self.checkout == ROOT else f"{self.target} in {self.checkout}"


@contextmanager
def started(contender: Contender) -> Iterator[list[str]]:
    """The driver's adapter and flags."""
    if contender.target not in SLEEPS:
        yield [contender.target]
    else:
        with rig.site(*SLEEPS[contender.target], checkout=contender.checkout) as site:
            yield ["sleep", *site.driver_flags]


@cache
def memory_of(contender: Contender) -> rig.Figures:
    """Measured once, because it hardly varies."""
    with started(contender) as (adapter, *flags):
        return rig.drive(adapter, "idle", *flags)


def measure(baseline: Contender, own: Contender, mode: str) -> list[rig.Figures]:
    """The figures of both, from the same run."""
    if mode == "idle":
        return [memory_of(baseline), memory_of(own)]
    with started(baseline) as first, started(own) as second:
        return rig.drive_in_turns(mode, first, second)


def other_checkout(text: str) -> Path:
    folder = Path(text).resolve()
    if folder == ROOT or not (folder / "config" / "asgi.py").is_file():
        raise argparse.ArgumentTypeError(f"{text} is not another checkout of Sleep")
    return folder


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="default: %(default)s")
    parser.add_argument("--targets", nargs="+", choices=[*PEERS, *SLEEPS])
    parser.add_argument("--modes", nargs="+", choices=MODES, default=MODES)
    parser.add_argument(
        "--against",
        type=other_checkout,
        metavar="CHECKOUT",
        help="take turns with the same target in another checkout, instead of boardgame.io",
    )
    options = parser.parse_args()
    options.targets = options.targets or [*([] if options.against else PEERS), *SLEEPS]
    if options.against and set(options.targets) & set(PEERS):
        parser.error(f"--against takes only the targets {', '.join(SLEEPS)}")
    return options


def main() -> None:
    options = read_options()
    baseline_of = {
        Contender(target): Contender(target, options.against)
        if options.against
        else Contender(BASELINE)
        for target in options.targets
    }

    results: dict[tuple[Contender, str], list[rig.Figures]] = defaultdict(list)
    baselines: dict[tuple[Contender, str], list[rig.Figures]] = defaultdict(list)
    for mode, _, own in product(options.modes, range(options.runs), baseline_of):
        pair = baseline_of[own], own
        run = measure(*pair, mode)
        baselines[own, mode].append(run[0])
        for contender, figures in zip(pair, run, strict=True):
            results[contender, mode].append(figures)
            busy = figures.get("otherCores", 0) > BUSY_CORES
            print(contender, figures, "(the machine was busy)" if busy else "", file=sys.stderr)

    def cell(contender: Contender, mode: str, figure: str) -> str:
        runs = results[contender, mode]
        text = f"{median(run[figure] for run in runs):,g}"
        if contender not in baseline_of:
            return text
        pairs = zip(runs, baselines[contender, mode], strict=True)
        return f"{text} ({median(own[figure] / baseline[figure] for own, baseline in pairs):.2f})"

    columns = {title: source for title, source in COLUMNS.items() if source[0] in options.modes}
    print("| Target |", " | ".join(columns), "|")
    print("|---" * (len(columns) + 1) + "|")
    for row in dict.fromkeys([*baseline_of.values(), *baseline_of]):
        print(f"| {row} |", " | ".join(cell(row, *each) for each in columns.values()), "|")


if __name__ == "__main__":
    main()
