"""A match with a deck is recorded, rebuilt and replayed from its own rows."""

import pytest

from games.api.record import record_of
from games.engine.recorder import is_worth_recording
from games.history.replays import frames_of
from games.records import restoring
from games.rules import creation
from games.rules.actions import Call, Configure
from games.rules.chances import PlayedRound, chances_in
from games.rules.decks import Deck
from games.rules.setup import setup_for
from games.rules.table import Timing
from games.rules.view import view
from games.stats import fitting_bots, personal_bests
from tests.games.matches import OPENS, Match, accounts

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]

WORDS = Deck("words", 2, (4, 4, 0, 4, 4, 4, 4))
PICTURES = Deck("animals", 1, (1,) * 13)


def rebuilt(match):
    return restoring.restore(match.code, Timing(), match.now, 0)[0]


def test_a_deck_chosen_in_the_lobby_outlives_the_store_and_goes_on_to_the_rematch():
    ada, bo = accounts("Ada", "Bo")
    match, setup = Match(ada, bo, start=False), setup_for("pig", deck=WORDS)
    before = match.table
    assert is_worth_recording(before, match.act(Configure(ada.pk, 2, setup)).table)
    assert rebuilt(match).setup == setup
    assert creation.rematch(rebuilt(match), "NEXT22", "other", 0, match.now).setup == setup


@pytest.mark.parametrize(("game", "ranks"), [("sleep", 6), ("pig", 5), ("spoons", 6)])
def test_the_record_and_a_rebuilt_table_say_what_the_live_one_did(game, ranks):
    ada, bo, cy = accounts("Ada", "Bo", "Cy")
    match = Match(ada, bo, cy, game=game, deck=WORDS)
    made_by_the_clock = list(range(match.tick().table.cards.passes))
    match.attempt(Call(cy.pk, 1))
    live = match.round(OPENS, 300, 400, passes=18).record().table
    seen = [view(live, seat, 0) for seat in (0, 1, 2, None)]
    assert made_by_the_clock
    assert "forfeit" in seen[2]
    assert any("missed" in each for each in seen)

    record, stored = record_of(match.game), match.game.rounds.get()
    [shown] = record["rounds"]
    assert record["deck"] == {"code": "words", "version": 2}
    assert (shown["automatic"], len(shown["fronts"])) == (made_by_the_clock, 4 * ranks)
    assert all(each["fronts"].items() <= shown["fronts"].items() for each in seen)

    chances = chances_in(PlayedRound(live.setup, live.cards, live.conduct))
    assert chances
    assert stored.chances == [list(each) for each in chances]

    again = rebuilt(match)
    assert again.cards == live.cards
    for before in seen:
        after = view(again, before["you"], 0)
        for field in ("deck", "fronts", "forfeit", "missed"):
            assert after.get(field) == before.get(field)
    assert frames_of(stored, list(match.game.seats.all()), None)[-1].hands == live.cards.hands


def test_a_match_without_a_deck_has_none_of_it():
    match = Match(*accounts("Ada", "Bo")).tick().round(OPENS, None)
    record, stored = record_of(match.game), match.game.rounds.get()
    assert not {"deck", "fronts", "automatic"} & {*record, *record["rounds"][0]}
    assert (stored.automatic, stored.forfeits, stored.chances) == (None, None, None)


def test_points_below_nothing_are_recorded():
    match = Match(*accounts("Ada", "Bo"), game="pig", ending="fours").false_call(0)
    assert [seat["points"] for seat in record_of(match.game)["seats"]] == [-1, 0]


@pytest.mark.parametrize(("deck", "counts"), [(WORDS, False), (PICTURES, True)])
def test_reactions_count_for_stats_unless_the_deck_is_for_learning(deck, counts):
    [ada] = accounts("Ada")
    Match(ada, "easy", "easy").round(500, OPENS, 900)
    match = Match(ada, "easy", "easy", limit=3, deck=deck)
    for _ in range(3):
        match.round(200, OPENS, 900)
    seat = match.game.seats.get(player=ada)
    assert seat.own_rounds == 3
    found = seat.times, personal_bests.set_by(seat), fitting_bots.offer_for(seat)
    assert list(map(bool, found)) == [counts] * 3
