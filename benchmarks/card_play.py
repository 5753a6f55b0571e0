"""How often a bot of each level is the first with four of a kind, among Medium bots.

Only cards count: every bot takes as long over a card, and the round ends at the first four, as if
all called equally fast. Each level gets the same deals, and sits in each seat in turn.
"""

import argparse
from itertools import pairwise
from math import sqrt
from statistics import mean, stdev
from typing import cast

from games.rules import bots, chance
from games.rules.cards import Card, has_four_of_a_kind
from games.rules.passing import PASSINGS, Passing
from games.rules.round import Round
from games.rules.table import Level, Timing
from games.rules.view import View

SEATS = 4
TIMING = Timing()


def first_with_four(passing: Passing, levels: list[Level], seed: str) -> list[int]:
    """Several seats where they get it at once, and none if the cards are spent first."""
    cards = passing.deal(1, len(levels) - 1, len(levels), seed)
    due: dict[int, int] = {}
    now, changed = 0, list(cards.ring)
    while not (holders := [seat for seat in changed if has_four_of_a_kind(cards.hands[seat])]):
        if passing.is_spent(cards):
            break
        for seat in passing.owing(cards):
            if seat not in due:
                due[seat] = now + bots.pass_delay(TIMING, _luck(cards, seat), passing.takes_turns)
        seat = min(due, key=due.__getitem__)
        now, before = due.pop(seat), cards.hands
        cards = passing.give(cards, seat, _choice(passing, cards, seat, levels[seat]))
        changed = [seat for seat in cards.ring if cards.hands[seat] is not before[seat]]
    return holders


def _luck(cards: Round, seat: int) -> str:
    return f"{cards.seed}/luck/{seat}/{cards.passes_by(seat)}"


def _choice(passing: Passing, cards: Round, seat: int, level: Level) -> Card:
    seen = cast(View, {"hand": cards.hands[seat], "upcoming": passing.upcoming(cards, seat)})
    passed_on = cards.given_by(seat) if level in bots.REMEMBERING else ()
    taken = cards.taken_by(seat) if level is Level.MASTER else ()
    return bots.choose(level, seen, passed_on, _luck(cards, seat), taken)


def shares(passing: Passing, level: Level, rounds: int, seed: str = "cards") -> list[float]:
    """For each round, 1 if the bot was first, a part of that if others were too, or else 0."""
    found = []
    for number in range(rounds):
        own = number % SEATS
        levels = [level if seat == own else Level.MEDIUM for seat in range(SEATS)]
        first = first_with_four(passing, levels, chance.derive_seed(seed, f"{number}"))
        found.append(1 / len(first) if own in first else 0)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=6400, help="for each level and way")
    parser.add_argument("--seed", default="cards")
    options = parser.parse_args()
    print("Rounds in which it had four first; then how much more often, ± two standard errors.")
    for name, passing in PASSINGS.items():
        found = {level: shares(passing, level, options.rounds, options.seed) for level in Level}
        for below, level in pairwise([Level.EASY, *Level]):
            own = found[level]
            gains = (f"than {other} {_gain(own, found[other])}" for other in (Level.MEDIUM, below))
            print(f"{name:9}{level:7}{mean(own):6.1%}", *gains, sep="   ", flush=True)


def _gain(own: list[float], other: list[float]) -> str:
    usual = mean(other)
    gains = [(mine - theirs) / usual for mine, theirs in zip(own, other, strict=True)]
    return f"{mean(gains):+6.1%} ±{2 * stdev(gains) / sqrt(len(gains)):.1%}"


if __name__ == "__main__":
    main()
