"""Whether timed tournaments end on time and keep people busy: `python -m benchmarks.minutes`."""

import argparse
import sys
from itertools import product
from statistics import mean

from benchmarks.simulate import use_throwaway_database

MOST_SECONDS_OFF, LEAST_IN_PLAY = 120, 0.8


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, nargs="+", default=[4, 7, 28, 120])
    parser.add_argument("--minutes", type=int, nargs="+", default=[5, 6, 10, 20, 60])
    options = parser.parse_args()
    use_throwaway_database()
    from benchmarks.timed_tournament import simulate
    from games.catalogue import GAMES
    from games.decks import library
    from gatherings.tournaments.timetable import can_be_timed
    from harness.manual_runtime import manual_runtime

    times = library.for_table("times", public=False)
    kinds: dict[str, dict[str, object]] = {
        game: {"game": game} for game in GAMES if can_be_timed(game)
    }
    kinds["pig, times"] = {"game": "pig", "deck": times}
    kinds["pig, times, no final"] = {"game": "pig", "deck": times, "has_final": False}
    cases = list(product(options.entrants, options.minutes))
    is_kept = True
    print("| Tournament | Earliest, s | Latest, s | In play, mean | Least of any entrant |")
    with manual_runtime() as live:
        for name, choices in kinds.items():
            outcomes = [
                simulate(live, entrants, seed, minutes=minutes, **choices)
                for seed, (entrants, minutes) in enumerate(cases)
            ]
            late, means, leasts = zip(*outcomes, strict=True)
            figures = f"{min(late):+.0f} | {max(late):+.0f} | {mean(means):.0%} | {min(leasts):.0%}"
            print(f"| {name} | {figures} |", flush=True)
            is_kept &= max(map(abs, late)) <= MOST_SECONDS_OFF
            is_kept &= choices.get("has_final", True) or min(leasts) >= LEAST_IN_PLAY
    return 0 if is_kept else 1


if __name__ == "__main__":
    sys.exit(main())
