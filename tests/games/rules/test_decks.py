"""A deck's deal and view, and how the clock, stand-ins and bots play with a learning deck."""

from collections import Counter

import pytest

from games.rules import actions, creation
from games.rules.cards import has_four_of_a_kind
from games.rules.decks import Deck, deal_fronts
from games.rules.passing import PASSINGS
from games.rules.refusals import Refusal, Refused
from games.rules.setup import PRESETS, Objection, objections, setup_for
from games.rules.table import Timing

from .driver import KINGS, SECOND, START, Driver, lobby, match, person, player

SUMS = Deck("sums", 1, (4,) * 20)
PICTURES = Deck("animals", 1, (1,) * 13)
SIX_PAIRS = Deck("words", 3, (2,) * 6)


def test_a_learning_deck_changes_the_rules_that_are_not_set():
    for game, own in PRESETS.items():
        expected = own._replace(ending="fours", false_call="forfeit", limit=8, turn_seconds=15)
        assert setup_for(game, deck=SUMS, ending=None) == expected._replace(deck=SUMS)
        assert setup_for(game, deck=PICTURES) == own._replace(deck=PICTURES)
    chosen = {"ending": "knockout", "false_call": "caught", "turn_seconds": 0}
    assert setup_for("pig", deck=SUMS, **chosen) == PRESETS["pig"]._replace(deck=SUMS, **chosen)


def test_a_table_needs_more_sets_in_play_than_seats():
    setup = setup_for("pig", deck=Deck("words", 1, (2, 0, 2, 2, 0, 2)))
    assert objections(setup, 3) == {}
    assert objections(setup, 4) == {"deck": Objection.TOO_FEW_SETS}
    assert lobby().attempt(actions.Configure(player(0), 4, setup)) == Refusal.NO_SUCH_SEAT


def test_no_deck_is_rated():
    setup = setup_for(deck=PICTURES, rated=True)
    assert objections(setup, 2) == {"rated": Objection.RATED_DECK}
    assert lobby().attempt(actions.Configure(player(0), 2, setup)) == Refusal.CASUAL_ONLY
    with pytest.raises(Refused):
        lobby(deck=PICTURES, rated=True)


def test_a_seed_gives_the_same_fronts_for_ever():
    fronts = deal_fronts(Deck("any", 1, (12, 0, 2, 3, 1, 4)), "00112233445566778899aabbccddeeff")
    assert " ".join(f"{card}{number}.{front}" for card, (number, front) in fronts.items()) == (
        "AS0.10 AH0.6 AD0.2 AC0.9 KS5.3 KH5.0 KD5.2 KC5.1 QS3.1 QH3.0 QD3.2 QC3.1 "
        "JS2.0 JH2.1 JD2.0 JC2.1 TS4.0 TH4.0 TD4.0 TC4.0"
    )


def test_a_rank_is_a_set_and_its_suits_take_that_sets_fronts_in_turn():
    deck = Deck("any", 1, (1, 2, 3, 4, 12, 0))
    shares = {0: [4], 1: [2, 2], 2: [1, 1, 2], 3: [1] * 4, 4: [1] * 4}
    for seed in range(20):
        fronts, seen = deal_fronts(deck, str(seed)), []
        for rank in "AKQJT":
            own = Counter(fronts[rank + suit] for suit in "SHDC")
            [number] = {number for number, _ in own}
            assert sorted(own.values()) == shares[number]
            assert all(front < deck.fronts[number] for _, front in own)
            seen.append(number)
        assert (sorted(seen), len(fronts)) == ([0, 1, 2, 3, 4], 20)


def test_sets_and_fronts_come_up_about_equally_often():
    deck = Deck("any", 1, (6,) * 20)
    aces = [deal_fronts(deck, str(seed))["AS"] for seed in range(1000)]
    sets, fronts = (Counter(column) for column in zip(*aces, strict=True))
    assert all(30 < sets[number] < 70 for number in range(20))
    assert all(130 < fronts[number] < 200 for number in range(6))


@pytest.mark.parametrize(("passing", "ranks"), [("turns", 6), ("flow", 6), ("together", 5)])
def test_a_small_deck_makes_a_small_pack_and_a_large_one_changes_no_card(passing, ranks):
    cards = match(3, passing=passing, deck=SIX_PAIRS).table.cards
    assert len(cards.stock) + sum(map(len, cards.hands)) == 4 * ranks
    plain = match(3, passing=passing).table.cards
    assert match(3, passing=passing, deck=SUMS).table.cards == plain


@pytest.mark.parametrize("passing", PASSINGS)
def test_a_view_has_the_fronts_of_its_own_cards_and_no_others(passing):
    room = lobby("you you you", passing=passing, deck=SIX_PAIRS)
    assert (room.view(0)["deck"], room.view(0)["fronts"]) == ({"code": "words", "version": 3}, {})
    game = room.start()
    dealt, first = deal_fronts(SIX_PAIRS, game.table.cards.seed), game.table.cards.ring[0]
    seen = game.view(first)
    named = [*seen["hand"], *([seen["upcoming"]] if passing == "flow" else [])]
    assert seen["fronts"] == {card: dealt[card] for card in named}
    assert game.view()["fronts"] == {}
    assert not {"deck", "fronts", "forfeit", "missed"} & match(3, passing=passing).view(0).keys()


def cards_that_the_clock_passes(deck):
    passed = set()
    for secret in range(20):
        game = match(3, game="pig", deck=deck, secret=str(secret), turn_seconds=5)
        game.hold({0: "KS KH KD AC", 1: "QS QH JS JH", 2: "QD QC JD JC"}).wait(5 * SECOND)
        assert [each.automatic for each in game.table.conduct] == [(0,), (1,), (2,)]
        passed.update(game.table.cards.given_by(0))
    return passed


def test_the_clock_does_not_know_a_learning_deck():
    assert cards_that_the_clock_passes(SUMS) == {"KS", "KH", "KD", "AC"}
    assert cards_that_the_clock_passes(PICTURES) == {"AC"}


def test_a_stand_in_passes_out_of_four_and_never_calls_first_but_runs_the_race():
    game = match(3, game="pig", deck=SUMS, turn_seconds=0).hold({1: KINGS})
    game.do(actions.Leave(player(1)))
    game.wait(60 * SECOND)
    assert (game.phase, game.table.conduct[1].automatic) == ("passing", (0,))
    assert game.view(1)["chosen"] in KINGS.split()
    game.hold({0: "AS AH AD AC", 1: KINGS})
    assert game.call(0) is None
    game.wait(4 * SECOND)
    assert 1 in game.table.race.asleep


def test_a_reserved_table_that_nobody_came_to_does_not_keep_the_others_waiting():
    people, setup = [person(seat) for seat in range(3)], setup_for("pig", deck=SUMS)
    game = Driver(creation.reserved_table("K7QX2M", "secret", people, setup, Timing(), START))
    assert game.wait_until(lambda: game.phase == "over") < 70 * SECOND
    assert game.table.cards.number == 8


@pytest.mark.parametrize("level", ["easy", "master"])
def test_bots_take_two_to_four_seconds_over_a_card_and_to_notice_four(level):
    def times_in(game):
        while not game.table.race:
            if has_four_of_a_kind(game.hand(1)):
                yield "four", game.wait_until(lambda: game.table.race)
                return
            before = game.table.cards.passes_by(1)
            yield "card", game.wait_until(lambda n=before: game.table.cards.passes_by(1) > n)
            game.pass_card(seat=0)

    games = [match(f"you {level}", game="pig", deck=SUMS, secret=str(n)) for n in range(4)]
    times = [each for game in games for each in times_in(game)]
    assert {kind for kind, _ in times} == {"card", "four"}
    assert all(2000 <= time <= 4000 for _, time in times)


def test_a_bots_own_moves_are_not_automatic():
    game = match("you easy", game="pig", deck=SUMS)
    game.wait(4 * SECOND)
    assert (game.table.cards.movers, game.table.conduct[1].automatic) == ("1", ())
