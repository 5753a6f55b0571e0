"""A table whose seats were given out beforehand: no host, and no waiting for anybody."""

import pytest

from games.rules import actions, creation
from games.rules.refusals import Refusal
from games.rules.setup import PRESETS, setup_for
from games.rules.table import Person, Timing

from .checked import CheckedGame
from .driver import SECOND, START, person, player


def reserved(game="pig", **details):
    people = [person(seat, guest=True, **details) for seat in range(3)]
    setup = setup_for(game, ending="points", limit=2)
    return CheckedGame(creation.reserved_table("K7QX2M", "secret", people, setup, Timing(), START))


def test_it_starts_as_the_last_of_its_people_connects():
    game = reserved()
    game.connect(0, 2)
    assert (game.phase, game.view()["waiting_for"]) == ("lobby", [1])
    game.connect(1)
    assert (game.phase, game.each("away")) == ("passing", [False] * 3)
    assert (game.view()["host"], game.view()["reserved"]) == (None, True)
    assert "quick" not in game.view()


def test_after_ten_seconds_it_starts_with_stand_ins_and_notes_who_never_came():
    game = reserved()
    game.connect(0)
    assert game.wait_until(lambda: game.phase != "lobby") == 10 * SECOND
    assert game.each("away") == [False, True, True]
    game.connect(2)
    assert (game.each("away"), game.table.awaited) == ([False, True, False], [1])


def test_whoever_leaves_its_lobby_keeps_the_seat_and_is_not_waited_for():
    game = reserved()
    game.connect(0, 1)
    game.do(actions.Leave(player(2)))
    assert (game.phase, game.each("away")) == ("passing", [False, False, True])
    assert game.attempt(actions.Join(person(3))) == Refusal.TABLE_FULL


@pytest.mark.parametrize("name", PRESETS)
def test_stand_ins_finish_a_match_to_which_nobody_comes(name):
    game = reserved(name)
    game.wait_until(lambda: game.phase == "over")
    assert game.table.winners
    assert game.table.setup.turn_seconds


@pytest.mark.parametrize("asker", [player(0), player(7)], ids=["seated", "watching"])
def test_nobody_hosts_it(asker):
    game = reserved()
    assert game.attempt(actions.Start(asker)) == Refusal.NOT_HOST
    game.wait(10 * SECOND)
    for action in (actions.SetPause(asker, True), actions.End(asker)):
        assert game.attempt(action) == Refusal.NOT_HOST
    assert game.attempt(actions.AskForSeat(person(6), 1)) == Refusal.SEAT_IN_USE


def test_whatever_reserved_it_can_call_it_off_once():
    game = reserved()
    game.do(actions.CallOff())
    assert (game.phase, game.table.winners) == ("over", None)
    assert game.attempt(actions.CallOff()) == Refusal.WRONG_PHASE


def test_an_alias_outlasts_a_login_and_gives_way_only_to_another():
    game = reserved(alias=True)
    game.do(actions.HandOverSeat(player(0), Person(500, "Real Name")))
    assert (game.table.seat_of(500), game.each("name")[0]) == (0, "Ada")
    game.do(actions.HandOverSeat(500, Person(500, "Swift Otter", alias=True)))
    assert game.each("name")[0] == "Swift Otter"
