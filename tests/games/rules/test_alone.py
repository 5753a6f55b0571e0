"""Alone among bots, a lost connection costs nothing."""

import pytest

from games.ladder.stages import STAGES
from games.rules import bots, creation
from games.rules.actions import Attend, Here, NodeLost, SetPause
from games.rules.cards import has_four_of_a_kind
from games.rules.table import Attendance, Level, Timing

from .driver import HOUR, KINGS, SECOND, START, Driver, match, person, player

NOTICED_AFTER = 6 * SECOND
"""The longest that a server takes to notice a silent socket."""


def go_offline(game, milliseconds):
    game.unreachable.add(0)
    game.wait(NOTICED_AFTER)
    game.do(Attend(Attendance("node0"), ((player(0), NOTICED_AFTER - SECOND),)))
    game.wait(milliseconds - NOTICED_AFTER)
    game.unreachable.clear()
    game.connect(0)


def bot_calls(game):
    """Seat 1 gets four of a kind and calls."""
    game.hold({1: KINGS})
    game.table = game.table.with_conduct(1, game.table.conduct[1]._replace(bot_calls_at=game.now))
    game.step()
    return game


def stage(number=9):
    game = Driver(STAGES[number - 1].dealt("K7QX2M", "secret", person(0), Timing(), START))
    game.connect(0)
    return game


@pytest.mark.parametrize("seats", ["you hard", "you hard hard hard"])
def test_20_s_offline_loses_no_match_of_spoons(seats):
    dealt_again = 0
    for seed in range(24):
        game = match(seats, game="spoons", secret=f"secret{seed}")
        while not (game.table.race or any(map(has_four_of_a_kind, game.table.cards.hands))):
            if 0 in game.table.owing:
                game.pass_card(bots.choose(Level.EASY, game.view(0), (), str(game.now)), 0)
            game.wait(700)
            if game.now - START > seed * 2 * SECOND:
                break
        if game.table.result:
            continue
        go_offline(game, 20 * SECOND)
        assert (game.each("caught")[0], game.view()["paused"]) == (0, None)
        dealt_again += game.view()["redealt"] == "offline"
    assert dealt_again >= 4, "too few of these deals would have been lost"


def test_the_match_waits_from_the_moment_that_nobody_is_connected():
    game = match("you hard hard", game="spoons")
    cards = game.table.cards
    game.disconnect(0)
    game.wait(HOUR)
    assert (game.view()["paused"], game.table.cards) == ("away", cards)
    game.connect(0)
    assert game.view()["paused"] is None


def test_a_hosts_pause_outlasts_their_lost_connection():
    game = match("you hard hard")
    game.do(SetPause(player(0), True))
    go_offline(game, 20 * SECOND)
    assert game.view()["paused"] == "host"


@pytest.mark.parametrize("seats", ["you hard", "you hard hard"])
def test_a_page_that_answers_has_its_result_at_once(seats):
    game = match(seats, game="spoons")
    assert bot_calls(game).wait_until(lambda: game.table.result) < 1500
    assert (game.caught, game.view()["result"]["reactions"][0]) == (0, None)


def test_a_client_that_stays_connected_and_says_nothing_is_caught_in_the_end():
    game = match("you hard", game="spoons")
    game.unreachable.add(0)
    assert bot_calls(game).view()["checking"] == 0
    assert game.wait_until(lambda: game.table.result) > NOTICED_AFTER
    assert (game.caught, "checking" in game.view()) == (0, False)


@pytest.mark.parametrize(
    ("delay", "sign_of_life"),
    [
        (4 * SECOND, lambda game: game.do(Here(player(0)))),
        (4 * SECOND, lambda game: game.call(0)),
        (100, lambda game: game.do(Attend(Attendance("another", (player(0),))))),
    ],
    ids=["late answer", "late call", "new socket"],
)
def test_a_break_too_short_for_the_server_to_notice_catches_nobody(delay, sign_of_life):
    game = match("you hard", game="spoons")
    game.unreachable.add(0)
    bot_calls(game).wait(delay)
    sign_of_life(game)
    game.wait(0)
    assert (game.view()["redealt"], game.each("caught")) == ("offline", [0, 0])


def test_a_race_that_the_person_has_run_stands_and_the_next_deal_waits():
    game = match("you hard hard").open_race(0)
    game.disconnect(0)
    game.wait(HOUR)
    assert (game.phase, game.view()["paused"]) == ("result", "away")


def test_nothing_is_dealt_again_while_somebody_else_is_there():
    game = bot_calls(match("you hard you", game="spoons"))
    game.call(2)
    go_offline(game, 20 * SECOND)
    assert game.each("caught")[0] == 1


def test_the_ladder_deals_again_once_a_match():
    game = stage()
    go_offline(game, 20 * SECOND)
    go_offline(bot_calls(game), 20 * SECOND)
    assert (game.view()["redealt"], game.each("caught")[0]) == ("offline", 0)
    go_offline(bot_calls(game), 20 * SECOND)
    assert game.each("caught")[0] == 1


def test_a_lost_server_does_not_use_up_the_ladders_spare_deal():
    game = bot_calls(stage())
    game.do(NodeLost("node0"))
    assert (game.view()["redealt"], game.table.spare_deals) == ("outage", 1)


def test_a_tournaments_table_waits_for_nobody():
    setup = match(2).table.setup
    people = [person(0), person(1)]
    game = Driver(creation.reserved_table("K7QX2M", "secret", people, setup, Timing(), START))
    game.connect(0, 1)
    game.disconnect(0, 1)
    game.wait_until(lambda: game.phase == "over")
