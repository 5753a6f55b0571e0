"""How bots choose. They get their seat's view and their own memory, and nothing else."""

from collections.abc import Sequence
from math import exp

from . import chance
from .cards import Card, has_four_of_a_kind, rank_of
from .table import Level, Timing
from .view import View

NAMES = ("Dormouse", "Sloth", "Koala", "Hedgehog", "Badger", "Marmot", "Panda", "Tortoise")
CALL_SPREAD_PERCENT = 15
EASY_SLIP_PERCENT = 5

LIFELIKE = (Level.EXPERT, Level.MASTER)
"""The levels that react as people do."""
SIGMA = 0.2
LAPSE_ONE_IN = 12
LAPSE_FACTOR = 2
QUIET_FACTOR = 1.5
QUICKEST_MS = 180


def choose(level: Level, view: View, passed_on: Sequence[Card], luck: str) -> Card:
    """The card to pass. `luck` seeds this one decision and says nothing of the shuffle."""
    hand = view["hand"]
    slips = level is Level.EASY and chance.between(luck, "slip", 1, 100) <= EASY_SLIP_PERCENT
    if slips and not has_four_of_a_kind(hand):
        return hand[chance.between(luck, "card", 0, len(hand) - 1)]

    ranks = [rank_of(card) for card in hand]
    # A card that was passed on does not come back until the discards are shuffled.
    gone = set(passed_on) - set(hand) if level in (Level.HARD, *LIFELIKE) else set()

    def worth(card: Card) -> tuple[int, int, int]:
        rank = rank_of(card)
        spoiled = sum(rank_of(other) == rank for other in gone)
        return ranks.count(rank), -spoiled, chance.between(luck, card, 0, 999)

    return min(hand, key=worth)


def pass_delay(timing: Timing, luck: str, takes_turns: bool = True) -> int:
    """With the whole table waiting for its one card, a bot hurries."""
    if takes_turns:
        return chance.between(luck, "pass delay", timing.bot_pass_min, timing.bot_pass_max)
    return chance.between(luck, "pass delay", timing.bot_choose_min, timing.bot_choose_max)


def usual_call(level: Level, timing: Timing, quiet: bool = False) -> int:
    """`quiet`: it has a quiet sign to notice, and not a loud call or its own four."""
    usual = {
        Level.EASY: timing.easy_call,
        Level.MEDIUM: timing.medium_call,
        Level.HARD: timing.hard_call,
        Level.EXPERT: timing.expert_call,
        Level.MASTER: timing.master_call,
    }[level]
    return round(usual * QUIET_FACTOR) if quiet and level in LIFELIKE else usual


def call_delay(level: Level, timing: Timing, luck: str, quiet: bool = False) -> int:
    usual = usual_call(level, timing, quiet)
    if level not in LIFELIKE:
        spread = usual * CALL_SPREAD_PERCENT // 100
        return chance.between(luck, "call delay", usual - spread, usual + spread)
    delay = usual * exp(SIGMA * chance.normal(luck, "call delay"))
    if chance.between(luck, "lapse", 1, LAPSE_ONE_IN) == 1:
        delay *= LAPSE_FACTOR
    # A test may ask for bots that are quicker than anybody.
    return max(round(delay), min(QUICKEST_MS, usual))
