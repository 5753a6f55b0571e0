"""A screen's seats come and go together."""

import pytest

from games.rules import actions, creation
from games.rules.refusals import Refusal
from games.rules.setup import setup_for
from games.rules.table import Level, Timing

from .checked import CheckedGame
from .driver import MINUTE, START, Driver, lobby, match, person, player


def checked(game):
    return CheckedGame(game.table)


def bring(game, seat=7, owner=0):
    return game.attempt(actions.Join(person(seat, guest=True), owner=player(owner)))


def screens(game):
    return [seat and seat.get("screen", "own") for seat in game.view()["seats"]]


def test_everybody_sees_who_shares_a_screen():
    game = lobby("you you companion easy open")
    assert screens(game) == ["own", 1, 1, "own", None]
    game.do(actions.Leave(player(2)))
    assert screens(game) == ["own", "own", None, "own", None]


def test_only_somebody_seated_in_their_own_right_brings_a_companion():
    game = lobby("you companion open")
    assert bring(game, owner=5) == bring(game, owner=1) == Refusal.NOT_SEATED


def test_no_companion_sits_among_strangers_or_where_something_is_at_stake():
    people = [person(0), person(1)]
    reserved = creation.reserved_table("K7QX2M", "s", people, setup_for(), Timing(), START)
    quick = creation.reopened(lobby().table, True, START)
    for game in (lobby(public=True), lobby(rated=True), Driver(reserved), Driver(quick)):
        assert bring(game) == Refusal.PRIVATE_ONLY


@pytest.mark.parametrize("change", ["public", "rated"])
def test_a_table_with_companions_stays_private(change):
    configure = actions.Configure(player(0), 2, setup_for(**{change: True}))
    assert lobby("you companion").attempt(configure) == Refusal.PRIVATE_ONLY


def test_a_lock_keeps_out_all_companions_but_the_hosts():
    game = lobby("you you open")
    game.do(actions.SetLock(player(0), True))
    assert (bring(game, owner=1), bring(game, owner=0)) == (Refusal.TABLE_LOCKED, None)


@pytest.mark.parametrize("action", [actions.Leave(player(1)), actions.Remove(player(0), 1)])
def test_companions_go_from_a_lobby_with_their_owner(action):
    game = checked(lobby("you you companion companion"))
    game.do(action)
    assert game.each("name") == ["Ada", None, None, None]


def test_a_host_can_seat_their_own_companion_again_but_keeps_anothers_out():
    game = lobby("you companion you companion")
    game.do(actions.Remove(player(0), 1))
    game.do(actions.Remove(player(0), 3))
    assert (bring(game, 1, owner=0), bring(game, 3, owner=2)) == (None, Refusal.REMOVED)


def test_a_screen_leaves_a_match_and_comes_back_whole():
    game = checked(match("you you companion"))
    game.do(actions.Leave(player(1)))
    assert game.each("away") == [False, True, True]
    game.do(actions.Join(person(1)))
    assert game.each("away") == [False, False, False]


def test_removing_the_owner_from_a_match_takes_the_whole_screen():
    game = checked(match("you you companion"))
    game.do(actions.Remove(player(0), 1))
    assert [seat.player for seat in game.table.seats] == [player(0), None, None]


def test_hosting_passes_over_companions():
    game = checked(lobby("you companion you"))
    game.disconnect(0, 2)
    game.wait(MINUTE)
    assert game.table.host == 0
    game.connect(2)
    game.wait(MINUTE)
    assert game.table.host == 2


def test_a_seat_request_is_for_a_whole_screen_that_nobody_is_at():
    game = checked(match("you you companion", guests=True))
    game.disconnect(1)
    assert game.attempt(actions.AskForSeat(person(5), 1)) == Refusal.SEAT_IN_USE
    game.disconnect(2)
    assert game.attempt(actions.AskForSeat(person(5), 2)) == Refusal.SEAT_IN_USE
    game.do(actions.AskForSeat(person(5), 1))
    game.do(actions.AnswerClaim(player(0), player(5), True))
    assert game.table.companions_of(player(5)) == [2]


def test_a_rematch_awaits_each_screen_as_one():
    old = match("you companion you companion")
    old.do(actions.Leave(player(0)))
    game = CheckedGame(creation.rematch(old.table, "NEXT22", "secret", 0, START, awaiting=True))
    assert (screens(game), game.table.awaited) == ([0, 0, 2, 2], [2, 3])
    game.connect(2)
    assert game.table.awaited == []


def test_a_race_that_a_lone_screen_missed_is_dealt_again():
    game = match("you companion easy").rig({2: "KS KH KD KC"}, turn=2)
    game.table = game.table.with_conduct(2, game.table.conduct[2]._replace(bot_calls_at=game.now))
    game.wait_until(lambda: game.phase == "race")
    game.disconnect(0, 1)
    assert (game.table.redealt, game.table.pause) == ("offline", "away")


def test_no_connection_is_checked_once_somebody_at_the_screen_has_called():
    game = match("you companion").open_race(0)
    assert game.caught == 1


def test_a_companion_gets_a_head_start_of_their_own():
    game = lobby("you companion open")
    game.do(actions.EvenUp(player(0), {player(0): [300], player(1): [900]}))
    assert game.start(Level.EASY).each("head_start_ms") == [0, 600, 0]
