"""How hard and how long each stage of the ladder is, for assumed players on a simulated clock.

Prints the table in docs/ladder.md. To try two stages: `python -m benchmarks.ladder 11 12`.
"""

import argparse
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks.assumed_players import Traits, lobby, play
from games.ladder.stages import MOST_STARS, STAGES, Stage

REFLEXES_MS = (250, 350, 500, 800)


class Trial(NamedTuple):
    stars: int
    minutes: float


def trials(stage: Stage, reflex_ms: int, matches: int) -> list[Trial]:
    rng, found = Random(f"{stage.number}/{reflex_ms}"), []
    for _ in range(matches):
        report = play(lobby(stage.setup, 1, stage.bots, rng), [Traits(reflex_ms)], rng)
        seat = report.table.seat(0)
        stars = stage.stars_for_win(seat.caught, seat.fours) if seat.place == 1 else 0
        found.append(Trial(stars, report.minutes))
    return found


def share(found: list[Trial], stars: int) -> float:
    """Of the matches that earned at least that many."""
    return sum(trial.stars >= stars for trial in found) / len(found)


def row(stage: Stage, matches: int) -> list[str]:
    by_reflex = [trials(stage, reflex_ms, matches) for reflex_ms in REFLEXES_MS]
    minutes = [trial.minutes for found in by_reflex for trial in found]
    return [
        str(stage.number),
        *(f"{share(found, 1):.0%}" for found in by_reflex),
        f"{share(by_reflex[0], MOST_STARS):.0%}",
        f"{median(minutes):.1f}",
        f"{max(minutes):.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="*", type=int, help="all of them unless given")
    parser.add_argument("--matches", type=int, default=100, help="for each stage and player")
    options = parser.parse_args()
    headings = ["Stage", *(f"Won at {reflex_ms} ms" for reflex_ms in REFLEXES_MS)]
    headings += [f"Three stars at {REFLEXES_MS[0]} ms", "Median minutes", "Longest"]
    print("|", " | ".join(headings), "|")
    print("|---" * len(headings) + "|")
    for stage in STAGES:
        if stage.number in options.stages or not options.stages:
            print("|", " | ".join(row(stage, options.matches)), "|", flush=True)


if __name__ == "__main__":
    main()
