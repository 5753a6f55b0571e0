"""Whether knowing a learning deck pays more than speed: `python -m benchmarks.knowing`.

Assumed pupils play through the real rules, five to a table. Each knows a share of the fronts,
keeps the largest group that they can see, and calls only when they can place all four cards.
"""

import argparse
from collections.abc import Sequence
from random import Random
from statistics import mean
from typing import NamedTuple

from benchmarks.assumed_players import Report, Traits, lobby, play
from benchmarks.play import heading, row
from games.rules.chances import PlayedRound, chances_in
from games.rules.decks import Deck
from games.rules.setup import PRESETS, Setup, setup_for

DECK = Deck("sample", 1, (4,) * 24)
ROUNDS = 8


class Pupil(NamedTuple):
    knows: float
    """The chance that they know any one front."""
    traits: Traits = Traits(reflex_ms=500, card_ms=3500)


USUAL = Pupil(0.8)
SLOW_BUT_SURE = Pupil(0.95, Traits(reflex_ms=900, card_ms=5000))
QUICK_BUT_UNSURE = Pupil(0.5, Traits(reflex_ms=300, card_ms=2000))
IDLE = Pupil(0, Traits(is_idle=True))
CONTESTS = {
    "Slow and knows 95%, above quick and knows 50%": (SLOW_BUT_SURE, QUICK_BUT_UNSURE),
    "Knows 80%, above one who does nothing": (USUAL, IDLE),
}


def lesson(game: str = "pig", ending: str = "fours") -> Setup:
    return setup_for(game, deck=DECK, ending=ending, limit=ROUNDS)


def match(setup: Setup, pupils: Sequence[Pupil], rng: Random) -> Report:
    fronts = [(number, front) for number, count in enumerate(DECK.fronts) for front in range(count)]
    people = [
        traits._replace(known=frozenset(each for each in fronts if rng.random() < knows))
        for knows, traits in pupils
    ]
    return play(lobby(setup, len(people), (), rng), people, rng)


def share_above(setup: Setup, rivals: tuple[Pupil, Pupil], matches: int, rng: Random) -> float:
    """How often the first places above the second, among three usual pupils. A tie is not above."""
    above = 0
    for _ in range(matches):
        pupils, seats = [USUAL] * 5, rng.sample(range(5), 2)
        pupils[seats[0]], pupils[seats[1]] = rivals
        table = match(setup, pupils, rng).table
        first, second = (table.seat(seat).place or 0 for seat in seats)
        above += first < second
    return above / matches


def places(matches: int, rng: Random) -> None:
    setups = {"Pig by `points`": lesson(ending="points")}
    setups |= {game.title(): lesson(game) for game in PRESETS}
    heading("", *setups)
    for name, rivals in CONTESTS.items():
        row(name, *(f"{share_above(each, rivals, matches, rng):.0%}" for each in setups.values()))


def chances(matches: int, rng: Random) -> None:
    pupils = [Pupil(knows) for knows in (0.95, 0.8, 0.8, 0.5, 0)]
    rounds = [table for _ in range(matches) for table in match(lesson(), pupils, rng).rounds]
    found = [each for t in rounds for each in chances_in(PlayedRound(t.setup, t.cards, t.conduct))]
    heading("Knows", "Chances a round", "Kept")
    for seat in (0, 1, 3, 4):
        kept = [each.kept for each in found if each.seat == seat]
        row(f"{pupils[seat].knows:.0%}", f"{len(kept) / len(rounds):.1f}", f"{mean(kept):.0%}")
    print(f"\nA round takes {mean(t.cards.passes for t in rounds) / len(pupils):.0f} beats.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=300, help="for each figure")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for part in (places, chances):
        part(options.matches, Random(options.seed))


if __name__ == "__main__":
    main()
