"""How bots choose. They get their seat's view and their own memory, and nothing else."""

from collections.abc import Sequence
from math import exp

from . import chance
from .cards import HAND_SIZE, Card, Hand, has_four_of_a_kind, rank_of
from .table import Level, Timing
from .view import View

NAMES = ("Dormouse", "Sloth", "Koala", "Hedgehog", "Badger", "Marmot", "Panda", "Tortoise")
"""Sleepy animals, for the first three levels."""
OWN_NAMES = {
    Level.EXPERT: ("Fox", "Hare", "Otter", "Squirrel", "Meerkat", "Frog", "Raccoon", "Gecko"),
    Level.MASTER: ("Cheetah", "Falcon", "Tiger", "Wolf", "Cobra", "Shark", "Lion", "Owl"),
}
"""Nimble animals, and hunters."""

CALL_SPREAD_PERCENT = 15
EASY_SLIP_PERCENT = 5

LIFELIKE = (Level.EXPERT, Level.MASTER)
"""The levels that react as people do."""
SIGMA = 0.2
LAPSE_ONE_IN = 12
LAPSE_FACTOR = 2
QUIET_FACTOR = 1.5
QUICKEST_MS = 180

REMEMBERING = (Level.HARD, *LIFELIKE)


def names_for(level: Level) -> tuple[str, ...]:
    return OWN_NAMES.get(level, NAMES)


def choose(
    level: Level, view: View, passed_on: Sequence[Card], luck: str, taken: Sequence[Card] = ()
) -> Card:
    """The card to pass. `luck` seeds this one decision and says nothing of the shuffle.

    `passed_on` and `taken` are its memory: what it has given, and had from its neighbour.
    """
    hand = view["hand"]
    slips = level is Level.EASY and chance.between(luck, "slip", 1, 100) <= EASY_SLIP_PERCENT
    if slips and not has_four_of_a_kind(hand):
        return by_lot(hand, luck)

    ranks = [rank_of(card) for card in hand]
    # A card that was passed on does not come back until the discards are shuffled.
    gone = set(passed_on) - set(hand) if level in REMEMBERING else ()
    spoiled = [rank_of(card) for card in gone]
    # With only four in hand the pack is small, and nothing tried does better than Hard.
    plans = level in LIFELIKE and len(hand) > HAND_SIZE
    # Beside three alike, a spare card is of more use in blocking what the others were given.
    blocks = plans and max(map(ranks.count, ranks)) >= HAND_SIZE - 1
    if plans and (upcoming := view["upcoming"]):
        ranks.append(rank_of(upcoming))
    # The neighbour had no more of these. Of any other rank, one may be on its way.
    dry = {rank_of(card) for card in taken} if plans and level is Level.MASTER else ()

    def worth(card: Card) -> tuple[int, int, bool]:
        rank = rank_of(card)
        given = spoiled.count(rank)
        return ranks.count(rank), given if blocks else -given, rank not in dry

    worths = [worth(card) for card in hand]
    least = min(worths)
    spare = [card for card, own in zip(hand, worths, strict=True) if own == least]
    return min(spare, key=lambda card: chance.between(luck, card, 0, 999))


def by_lot(hand: Hand, luck: str) -> Card:
    return hand[chance.between(luck, "card", 0, len(hand) - 1)]


def think_delay(timing: Timing, luck: str) -> int:
    """With a learning deck, every level takes about as long to read its cards as a pupil."""
    return chance.between(luck, "think delay", timing.bot_think_min, timing.bot_think_max)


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
