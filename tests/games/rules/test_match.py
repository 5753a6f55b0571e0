import pytest

from games.rules import next_due
from games.rules.actions import Ready, SendEmote
from games.rules.refusals import Refusal

from .driver import lobby, match, player


def test_the_deal_moves_left():
    game = match(3, limit=10)
    for number in range(2, 6):
        game.catch(0)
        dealer = game.view()["dealer"]
        game.ready(0, 1, 2)
        view = game.view()
        assert (view["round"], view["dealer"]) == (number, (dealer + 1) % 3)
        assert (view["passes"], view["opener"], view["result"]) == (0, None, None)


def test_every_round_has_a_shuffle_of_its_own():
    game = match(2)
    first = game.table.cards
    game.catch(0).ready(0, 1)
    assert game.table.cards.seed != first.seed
    assert game.table.cards.stock != first.stock


def test_the_next_round_is_dealt_after_4_s():
    game = match(2).catch(0)
    assert game.view()["clock_ms"] == 4000
    assert game.wait_until(lambda: game.phase == "passing") == 4000


def test_the_next_round_is_dealt_when_every_person_is_ready():
    game = match("you you easy").open_race(0)
    game.wait_until(lambda: game.phase == "result")
    game.ready(0, 0)
    assert (game.phase, game.each("ready")) == ("result", [True, False, False])
    game.ready(1)
    assert game.phase == "passing"


def test_ready_is_only_for_the_result_on_show():
    assert lobby().attempt(Ready(player(0), 0)) is Refusal.WRONG_PHASE
    assert match(2).attempt(Ready(player(0), 2)) is Refusal.WRONG_PHASE
    assert match(2).catch(0).attempt(Ready(player(0), 2)) is Refusal.STALE


@pytest.mark.parametrize("limit", [1, 3, 10])
def test_the_match_stops_as_soon_as_a_seat_reaches_the_limit(limit):
    game = match(2, limit=limit)
    for _ in range(limit):
        assert game.view()["winners"] is None
        game.catch(1)
    assert (game.phase, game.view()["winners"], game.each("caught")) == ("over", (0,), [0, limit])
    assert next_due(game.table) is None


def test_the_seats_caught_least_share_the_win():
    game = match(4, limit=2).catch(2).catch(0).catch(2)
    assert game.view()["winners"] == (1, 3)


def test_a_winner_may_have_been_caught():
    game = match(2, limit=2).catch(0).catch(1).catch(1)
    assert game.view()["winners"] == (0,)


def test_a_seat_reacts_once_in_2_s_at_most():
    game = match(2)
    game.do(SendEmote(player(0), "wave"))
    game.do(SendEmote(player(1), "clap"))
    game.wait(1999)
    assert game.attempt(SendEmote(player(0), "yawn")) is Refusal.RATE_LIMITED
    game.wait(1)
    game.do(SendEmote(player(0), "yawn"))
    assert game.view()["emote"] == {"seat": 0, "name": "yawn", "serial": 3}
    assert game.attempt(SendEmote(player(7), "wave")) is Refusal.NOT_SEATED
