"""Nobody is dealt into a match that they have neither come to nor asked for."""

import pytest

from games.rules import creation
from games.rules.actions import A_BOT, Configure, Join, Leave, Readmit, Remove, SetHeadStart, Start
from games.rules.refusals import Refusal
from games.rules.setup import PRESETS
from games.rules.table import Level

from .checked import CheckedGame
from .driver import lobby, match, person, player

every_game = pytest.mark.parametrize("name", PRESETS)


def rematch_of(old, asker=0):
    game = CheckedGame(
        creation.rematch(old.table, "NEXT22", "again", asker, old.now, awaiting=True)
    )
    game.connect(asker)
    return game


def players(game):
    return [seat and seat.player for seat in game.table.seats]


@every_game
def test_a_bot_plays_for_whoever_never_came(name):
    game = rematch_of(match(3, game=name))
    assert game.view()["waiting_for"] == [1, 2]
    game.connect(2)
    game.disconnect(2)
    assert game.view()["waiting_for"] == [1]
    game.start()
    assert (players(game), game.each("bot")) == ([100, None, 102], [None, "medium", None])


@every_game
def test_a_latecomer_takes_their_seat_from_the_bot(name):
    game = rematch_of(match(3, game=name)).start(fill="hard")
    game.wait(300)
    hand = game.hand(1)
    assert game.attempt(Join(person(5))) is Refusal.TABLE_FULL
    game.do(Join(person(1), earlier_wins=2))
    seat = game.view()["seats"][1]
    assert (seat["name"], seat["bot"], seat["away"], seat["wins"]) == ("Bo", None, False, 2)
    assert (game.hand(1), game.each("bot")[2]) == (hand, "hard")


def test_a_kept_seat_that_is_out_or_finished_is_not_worth_a_loss():
    game = rematch_of(match(4, game="pig", limit=1))
    game.connect(1, 2)
    game.start()
    knocked_out = game.table.with_seat(3, game.table.seat(3)._replace(out=True))
    assert game.table.seat_kept_for(player(3)) == 3
    assert knocked_out.seat_kept_for(player(3)) is None
    assert game.table._replace(phase="over").seat_kept_for(player(3)) is None


def test_joining_or_starting_is_asking():
    game = rematch_of(match(3), asker=2)
    game.do(Join(person(1)))
    assert players(game.start()) == [100, 101, 102]


def test_a_program_is_dealt_in_without_being_asked():
    old = lobby("you open")
    old.do(Join(person(1, by_token=True)))
    assert players(rematch_of(old.start()).start()) == [100, 101]


@every_game
@pytest.mark.parametrize("fill", [None, Level.EASY])
def test_a_rated_match_starts_only_with_everybody_connected(name, fill):
    first = lobby("you you you", game=name, rated=True)
    first.disconnect(1)
    assert first.attempt(Start(player(0), fill)) is Refusal.NOT_ALL_HERE
    first.connect(1)
    again = rematch_of(first.start())
    again.connect(1)
    again.do(Join(person(2)))
    assert again.attempt(Start(player(0), fill)) is Refusal.NOT_ALL_HERE
    again.connect(2)
    assert players(again.start()) == [100, 101, 102]


def test_whoever_left_has_their_seat_again_by_joining():
    game = match(3)
    game.do(Leave(player(1)))
    game.do(Join(person(1)))
    assert (game.table.seat(1).left, game.table.seat(1).away) == (False, False)


@pytest.mark.parametrize("seen", [player(1), A_BOT])
def test_a_press_meant_for_somebody_else_misses_the_newcomer(seen):
    game = lobby("you you")
    game.do(Leave(player(1)))
    game.do(Join(person(2)))
    before = game.table
    assert game.attempt(Remove(player(0), 1, seen)) is Refusal.SEAT_CHANGED
    assert game.attempt(SetHeadStart(player(0), 1, 400, seen)) is Refusal.SEAT_CHANGED
    assert game.table == before


def test_only_the_host_undoes_a_removal_and_it_seats_nobody():
    game = lobby("you you you")
    game.do(Remove(player(0), 1, player(1)))
    assert game.attempt(Readmit(player(2), player(1))) is Refusal.NOT_HOST
    assert game.attempt(Join(person(1))) is Refusal.REMOVED
    game.do(Readmit(player(0), player(1)))
    assert players(game) == [100, None, 102]
    game.do(Join(person(1)))


def test_freeing_the_seat_of_somebody_who_has_not_come_does_not_keep_them_out():
    game = rematch_of(match(3))
    game.do(Remove(player(0), 1, player(1)))
    assert (players(game), game.table.removed) == ([100, None, 102], ())
    game.do(Join(person(1)))
    assert players(game) == [100, 101, 102]


def test_a_setup_with_bots_replaces_the_bots_and_no_person():
    game = lobby("you you easy open")
    game.do(Configure(player(0), 4, game.table.setup, (Level.HARD, None, Level.HARD)))
    assert (players(game)[:2], game.each("bot")) == ([100, 101], [None, None, None, "hard"])
