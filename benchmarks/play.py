"""How each game plays, simulated with assumed players: `python -m benchmarks.play`."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import cycle, permutations
from random import Random
from statistics import mean

from benchmarks.assumed_players import Report, Traits, lobby, play
from games import rules
from games.rules.actions import EvenUp, SetHeadStart
from games.rules.head_starts import times_in
from games.rules.setup import PRESETS, Setup
from games.rules.table import Table

ROUND_TRIPS_MS = (20, 100, 300)
REFLEXES_MS = (250, 400, 800)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: object) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def match(setup: Setup, people: list[Traits], rng: Random) -> Report:
    return play(lobby(setup, len(people), (), rng), people, rng)


def pace(rounds: int, rng: Random) -> None:
    heading("Game", "Seats", "Waiting", "A round, s", "A match, min", "One winner", "Dead heats")
    for name, setup in PRESETS.items():
        for seats in (4, 6) if setup.passing == "turns" else (4, 6, 8):
            reports: list[Report] = []
            while (played := sum(len(each.rounds) for each in reports)) < rounds:
                reports.append(match(setup, [Traits()] * seats, rng))
            # Of full tables, since a knockout's later rounds have fewer seats.
            full = [
                match(setup._replace(limit=1, ending="limit"), [Traits()] * seats, rng)
                for _ in range(rounds // 4)
            ]
            row(
                name,
                seats,
                f"{sum(each.waiting_ms for each in full) / sum(each.seat_ms for each in full):.0%}",
                f"{mean(each.passing_ms for each in full) / 1000:.0f}",
                f"{mean(each.minutes for each in reports):.1f}",
                f"{mean(len(each.table.winners or ()) == 1 for each in reports):.0%}",
                f"{sum(each.dead_heats for each in reports) / played:.1%}",
            )


def _seatings(values: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    return cycle(permutations(values))


def _shares(caught: Counter[int], keys: tuple[int, ...]) -> list[str]:
    return [f"{caught[key] / caught.total():.1%}" for key in keys]


def distance(rounds: int, rng: Random) -> None:
    heading("Game", *(f"Caught at {ms} ms" for ms in ROUND_TRIPS_MS), "Rounds")
    for name, setup in PRESETS.items():
        caught: Counter[int] = Counter()
        seatings = _seatings(ROUND_TRIPS_MS)
        while caught.total() < 15 * rounds:
            trips = next(seatings)
            report = match(setup, [Traits(round_trip_ms=ms) for ms in trips], rng)
            caught.update({ms: report.table.seat(n).caught for n, ms in enumerate(trips)})
        row(name, *_shares(caught, ROUND_TRIPS_MS), f"{caught.total():,}")


def _races(report: Report, reflexes: tuple[int, ...]) -> Iterator[int]:
    """The reflexes of whoever lost each race. Two seats run none."""
    for table in report.rounds:
        if table.result and len(table.cards.ring) > 2:
            yield reflexes[table.result.caught]


def _evened_up(room: Table, last: Report) -> Table:
    times: dict[int | str, list[int]] = defaultdict(list)
    for table in last.rounds:
        assert table.race is not None
        for seat, time in times_in(table.race, table.cards.ring).items():
            times[seat + 1].append(time)
    for number, old in enumerate(last.table.taken):
        room = rules.apply(room, SetHeadStart(1, number, old.head_start_ms), 0).table
    return rules.apply(room, EvenUp(1, times), 0).table


def head_starts(rounds: int, rng: Random) -> None:
    """Evenings of five matches, with Even it up pressed before each rematch."""
    heading("Game", "Match", *(f"Caught at {ms} ms" for ms in REFLEXES_MS), "Races")
    for name, setup in PRESETS.items():
        evening = [Counter[int]() for _ in range(5)]
        seatings = _seatings(REFLEXES_MS)
        while evening[1].total() < rounds:
            reflexes, last = next(seatings), None
            for caught in evening:
                room = lobby(setup, len(reflexes), (), rng)
                people = [Traits(reflex_ms=ms) for ms in reflexes]
                last = play(_evened_up(room, last) if last else room, people, rng)
                caught.update(_races(last, reflexes))
        for number in (1, 2, 5):
            caught = evening[number - 1]
            row(name, number, *_shares(caught, REFLEXES_MS), f"{caught.total():,}")


def attention(rounds: int, rng: Random) -> None:
    heading("Game", "Wins of a 250 ms player who ignores the cards, among three of 400 ms")
    people = [Traits(250, looks_at_cards=False), *[Traits(400)] * 3]
    for name, setup in PRESETS.items():
        winners = [match(setup, people, rng).table.winners or () for _ in range(rounds // 8)]
        row(name, f"{mean(0 in each for each in winners):.0%}")


PARTS = {part.__name__: part for part in (pace, distance, head_starts, attention)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rounds", type=int, default=600, help="scales every part (default: 600)")
    options = parser.parse_args()
    for name in options.parts:
        PARTS[name](options.rounds, Random(1))


if __name__ == "__main__":
    main()
