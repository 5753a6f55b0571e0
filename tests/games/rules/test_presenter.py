"""A host without a seat."""

import pytest

from games.rules import actions, creation
from games.rules.refusals import Refusal
from games.rules.setup import setup_for
from games.rules.table import Level, Person

from .driver import HOUR, Driver, lobby, person, player

PRESENTER = player(0)


def presented(seats="you you you"):
    """Player 0 has given up seat 0."""
    game = lobby(seats, guests=True, limit=1)
    game.do(actions.StandUp(PRESENTER))
    return game


def started():
    game = presented()
    game.do(actions.Start(PRESENTER, Level.EASY))
    return game


def test_a_host_who_stands_up_frees_the_seat_and_still_arranges_the_table():
    game = presented("you you open open")
    assert game.each("name") == [None, "Bo", None, None]
    assert (game.view()["host"], game.view()["presenter"]) == (None, "online")
    game.do(actions.Configure(PRESENTER, 3, setup_for("pig")))
    game.do(actions.AddBot(PRESENTER, 0, Level.HARD))
    game.do(actions.SetHeadStart(PRESENTER, 1, 400))
    assert game.each("head_start_ms") == [0, 400, None]
    game.do(actions.Remove(PRESENTER, 1))
    assert game.each("bot") == ["hard", None, None]


def test_an_ordinary_view_names_no_presenter():
    assert "presenter" not in lobby().view()


@pytest.mark.parametrize("other", [player(1), player(7)])
def test_nobody_else_hosts_with_a_seat_or_without(other):
    game = presented()
    for action in (actions.Start(other, Level.EASY), actions.StandUp(other)):
        assert game.attempt(action) == Refusal.NOT_HOST
    game = started()
    for action in (actions.End(other), actions.AnswerClaim(other, other, True)):
        assert game.attempt(action) == Refusal.NOT_HOST


def test_bots_are_not_started_alone_and_an_emptied_room_stays_open():
    game = presented("you you")
    game.do(actions.Leave(player(1)))
    assert game.phase == "lobby"
    assert game.attempt(actions.Start(PRESENTER, Level.EASY)) == Refusal.NOBODY_SEATED


def test_the_presenter_pauses_answers_a_claim_and_ends_it_but_cannot_play():
    game = started()
    assert game.call(0) == Refusal.NOT_SEATED
    game.do(actions.SetPause(PRESENTER, True))
    assert game.view()["paused"] == "host"
    game.disconnect(2)
    game.do(actions.AskForSeat(person(5), 2))
    game.do(actions.AnswerClaim(PRESENTER, player(5), True))
    assert game.each("name")[2] == "Flo"
    game.do(actions.SetPause(PRESENTER, False))
    assert game.view()["paused"] is None
    game.do(actions.End(PRESENTER))
    assert game.phase == "over"


def test_a_player_deputises_while_the_screen_is_offline():
    game = started()
    game.do(actions.SetPause(PRESENTER, True))
    game.disconnect(0)
    assert game.view()["presenter"] == "offline"
    assert game.wait_until(lambda: game.table.host == 1) == game.table.timing.host_gone
    game.do(actions.SetPause(player(1), False))

    game.connect(0)
    assert game.table.host is None
    assert game.attempt(actions.End(player(1))) == Refusal.NOT_HOST


def test_a_presenter_who_sits_down_is_an_ordinary_host():
    game = presented()
    game.do(actions.Join(person(0)))
    assert (game.table.host, game.table.presenter) == (0, None)


@pytest.mark.parametrize("going", [actions.Leave(PRESENTER), actions.HandOverSeat(PRESENTER, None)])
def test_a_presenter_who_goes_leaves_the_table_to_a_player_or_closes_it(going):
    game, empty = started(), presented("you open")
    game.do(going)
    empty.do(going)
    assert (game.table.host, game.table.presenter, game.phase) == (1, None, "passing")
    assert empty.phase == "over"


def test_a_guest_who_logs_in_goes_on_presenting():
    game = presented()
    game.do(actions.HandOverSeat(PRESENTER, Person(500, "Adelaide")))
    assert game.attempt(actions.Start(PRESENTER, Level.EASY)) == Refusal.NOT_HOST
    game.do(actions.Start(500, Level.EASY))
    assert (game.table.presenter, game.table.seat_of(500), game.phase) == (500, None, "passing")


def test_a_public_table_is_listed_only_while_somebody_sits_at_it():
    game = lobby("you open", public=True)
    game.do(actions.StandUp(PRESENTER))
    assert not game.table.listed
    game.do(actions.Join(person(1)))
    game.connect(1)
    assert game.table.listed
    game.do(actions.Leave(player(1)))
    assert not game.table.listed
    game.wait(24 * HOUR)
    assert game.phase == "over"


@pytest.mark.parametrize(
    ("asker", "is_online", "host"), [(None, False, None), (2, True, None), (2, False, 2)]
)
def test_a_rematch_keeps_its_presenter_and_a_player_hosts_until_they_are_back(
    asker, is_online, host
):
    game = started()
    game.do(actions.End(PRESENTER))
    if not is_online:
        game.disconnect(0)
    again = creation.rematch(game.table, "NEXT22", "secret", asker, game.now, awaiting=True)
    assert (again.host, again.is_presenter(PRESENTER)) == (host, True)
    back = Driver(again)
    back.connect(0)
    assert (back.table.host, back.table.is_host(PRESENTER)) == (None, True)
    if asker is None:
        assert Driver(again).attempt(actions.Start(PRESENTER)) == Refusal.NOBODY_SEATED
