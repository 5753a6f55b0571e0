from random import Random

import pytest

from benchmarks import knowing
from games.rules.cards import without
from games.rules.chances import Chance, PlayedRound, chances_in, missed_matches
from games.rules.decks import Deck, deal_fronts
from games.rules.passing import PASSINGS
from games.rules.passing.together import Together
from games.rules.round import Round
from games.rules.setup import setup_for
from games.rules.table import Conduct, Forfeit

SEED = "seed"
SUMS = Deck("sums", 1, (4,) * 6)
PAIRS = Deck("words", 1, (2,) * 6)
"""Spades and diamonds have one front, and hearts and clubs the other."""


class OneHand(Together):
    """Seat 0 alone is dealt `hand`, and then draws from `stock`."""

    def __init__(self, hand, stock):
        self.cards = Round(1, 0, SEED, (tuple(hand.split()),), tuple(stock.split()), (), None, "")

    def deal(self, *arguments):
        return self.cards

    def give(self, cards, seat, card, racing=False):
        hand = (*without(cards.hands[0], card), *cards.stock[:1])
        moved = {"given": cards.given + card, "movers": cards.movers + "0"}
        return cards._replace(hands=(hand,), stock=cards.stock[1:], **moved)


@pytest.fixture
def played(monkeypatch):
    def play(hand, passed, stock="", deck=SUMS, **conduct):
        passing = OneHand(hand, stock)
        monkeypatch.setitem(PASSINGS, "together", passing)
        *_, ended = passing.replay(passing.cards, [(0, card) for card in passed.split()])
        return PlayedRound(setup_for("pig", deck=deck), ended, (Conduct(**conduct),))

    return play


def at(rank, kept, deck=SUMS):
    return Chance(0, deal_fronts(deck, SEED)[rank + "S"][0], kept)


@pytest.mark.parametrize(
    ("hand", "passed", "expected"),
    [
        ("KS KH QS JS", "JS", [at("K", True)]),
        ("KS KH QS JS", "KH", [at("K", False)]),
        ("KS AH QS JS", "KS", []),
        ("KS KH QS QH", "KS", []),
        ("KS KH KD QS QH", "QS", []),
        ("KS KH KD KC", "KS", [at("K", False)]),
        ("KS KH QS QH JS", "QH", sorted([at("K", True), at("Q", False)])),
    ],
)
def test_a_chance_is_a_pass_with_a_match_in_hand_and_another_way(played, hand, passed, expected):
    assert chances_in(played(hand, passed)) == expected


def test_two_cards_with_the_same_front_are_no_chance(played):
    assert chances_in(played("KS KD QS JS", "KS", deck=PAIRS)) == []
    thrown = played("KS KD KH JS", "KS", deck=PAIRS)
    assert chances_in(thrown) == [at("K", False, PAIRS)]
    assert missed_matches(thrown) == {0: ("KS", "KH")}


def test_a_set_gives_one_chance_a_round_which_one_slip_loses(played):
    assert chances_in(played("KS KH QS JS", "JS QS", "AS")) == [at("K", True)]
    assert chances_in(played("KS KH QS JS", "KS QS", "KD")) == [at("K", False)]


@pytest.mark.parametrize("conduct", [{"automatic": (1,)}, {"forfeit": Forfeit("QS", 1)}])
def test_the_clocks_moves_and_those_after_a_forfeit_do_not_count(played, conduct):
    assert chances_in(played("KS KH QS JS", "JS KS", "AS")) == [at("K", False)]
    excused = played("KS KH QS JS", "JS KS", "AS", **conduct)
    assert (chances_in(excused), missed_matches(excused)) == ([at("K", True)], {})


def test_knowing_pays_more_than_speed_and_than_doing_nothing():
    """A rough guard. `benchmarks.knowing` has the figures."""
    for rivals in knowing.CONTESTS.values():
        assert knowing.share_above(knowing.lesson(), rivals, 10, Random(1)) >= 0.8
