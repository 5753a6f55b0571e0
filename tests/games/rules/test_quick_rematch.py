"""The strangers of a quick match stay equals in its rematches."""

import pytest

from games.rules import actions, creation
from games.rules.refusals import Refusal
from games.rules.table import Level

from .checked import CheckedGame
from .driver import SECOND, lobby, person, player

HOST = player(0)


def rematch_of(old, asker=0):
    table = creation.rematch(old.table, "NEXT22", "again", asker, old.now, awaiting=True)
    game = CheckedGame(table)
    game.now = old.now
    return game


def quick_rematch(asker=0):
    old = lobby("you you you", guests=True, limit=1)
    old.table = creation.reopened(old.table, True, old.now)
    old.wait(15 * SECOND)
    game = rematch_of(old.catch(1), asker)
    game.connect(asker)
    return game


@pytest.mark.parametrize(
    "action",
    [
        actions.Remove(HOST, 1),
        actions.Rename(HOST, 1, "Loser"),
        actions.SetHeadStart(HOST, 0, 1500),
        actions.SetLock(HOST, True),
        actions.StandUp(HOST),
        actions.Start(HOST, Level.EASY),
    ],
)
def test_nobody_arranges_its_room(action):
    assert quick_rematch().attempt(action) is Refusal.NOT_HOST


def test_it_starts_when_all_have_come_and_nobody_stops_it_or_the_next():
    game = quick_rematch()
    for _ in range(2):
        game.connect(0, 1)
        game.do(actions.Join(person(2)))
        assert game.phase == "lobby"
        game.connect(2)
        assert game.phase == "passing"
        assert game.attempt(actions.SetPause(HOST, True)) is Refusal.NOT_HOST
        assert game.attempt(actions.End(HOST)) is Refusal.NOT_HOST
        game.table = game.table._replace(phase="over")
        game = rematch_of(game)


def test_after_15_s_bots_keep_the_seats_of_those_who_have_not_come():
    game = quick_rematch(asker=2)
    assert game.wait_until(lambda: game.phase == "passing") == 15 * SECOND
    assert [seat.kept_for for seat in game.table.seats] == [player(0), player(1), None]


def test_it_closes_if_nobody_has_come():
    game = quick_rematch()
    game.do(actions.Leave(HOST))
    game.wait(15 * SECOND)
    assert (game.phase, game.table.round) == ("over", None)


def test_no_stranger_can_give_away_the_seat_of_one_who_is_offline():
    game = quick_rematch()
    game.connect(0, 1, 2)
    game.disconnect(1)
    assert game.attempt(actions.AskForSeat(person(5), 1)) is Refusal.SEAT_IN_USE
