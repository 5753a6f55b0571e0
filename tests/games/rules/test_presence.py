"""Silence, an absent host, quick matches and getting a seat back, in every game."""

import pytest

from games.rules.actions import (
    AnswerClaim,
    AskForSeat,
    Attend,
    Configure,
    End,
    Join,
    Leave,
    Remove,
    SetPause,
)
from games.rules.refusals import Refusal
from games.rules.table import Attendance

from .driver import HOUR, SECOND, lobby, match, person, player

HOST, NEWCOMER = player(0), player(5)
every_game = pytest.mark.parametrize("name", ["sleep", "pig", "spoons", "donkey"])


def fall_silent(game, seat, milliseconds):
    game.do(Attend(Attendance(f"node{seat}"), ((player(seat), milliseconds),)))


def ask(game, seat):
    game.do(AskForSeat(person(5, guest=True), seat))


def news(game):
    return {each["id"]: each["outcome"] for each in game.view().get("claim_news", [])}


@every_game
def test_a_silence_counts_towards_the_stand_in(name):
    game = match(3, game=name, turn_seconds=0)
    game.wait(5 * SECOND)
    fall_silent(game, 1, 5 * SECOND)
    assert game.each("online") == [True, False, True]
    assert game.wait_until(lambda: game.each("away")[1]) == 5 * SECOND


def test_a_long_silence_is_not_taken_for_an_outage():
    game = match(3).open_race(0)
    fall_silent(game, 1, 60 * SECOND)
    game.wait(0)
    assert (game.phase, game.each("away")[1]) == ("race", True)


def test_a_silent_socket_does_not_matter_to_a_seat_with_another():
    game = match(2, turn_seconds=0)
    game.do(Attend(Attendance("elsewhere", (player(1),))))
    fall_silent(game, 1, 5 * SECOND)
    game.wait(HOUR)
    assert (game.each("online")[1], game.each("away")[1]) == (True, False)


@every_game
def test_everybody_sees_how_long_a_host_who_paused_and_vanished_is_waited_for(name):
    game = match(3, game=name)
    game.do(SetPause(HOST, True))
    assert "host_ms" not in game.view(1)
    game.disconnect(0)
    game.wait(12 * SECOND)
    assert [game.view(seat)["host_ms"] for seat in (1, 2, None)] == [18 * SECOND] * 3
    assert game.wait_until(lambda: game.view()["host"] == 1) == 18 * SECOND
    assert "host_ms" not in game.view(1)


@pytest.mark.parametrize(("is_started", "host"), [(False, 0), (True, 2)])
def test_a_replaced_host_is_host_again_on_coming_back_before_the_start(is_started, host):
    game = lobby("you you you")
    game.disconnect(0)
    game.wait(30 * SECOND)
    game.disconnect(1)
    game.wait_until(lambda: game.view()["host"] == 2)
    if is_started:
        game.start()
    game.connect(0)
    assert game.view()["host"] == host


def test_there_is_no_countdown_with_nobody_to_take_over():
    game = lobby("you you")
    game.disconnect(0, 1)
    assert "host_ms" not in game.view()


@pytest.mark.parametrize("action", [SetPause(HOST, True), End(HOST)])
@pytest.mark.parametrize("seats", ["you you", "you you open"])
def test_nobody_pauses_or_ends_a_quick_match(action, seats):
    game = lobby(seats)
    game.table = game.table._replace(starts_at=game.now + SECOND)
    game.wait(SECOND)
    assert (game.attempt(action), game.view()["quick"]) == (Refusal.NOT_HOST, True)
    game.do(Leave(HOST))
    assert game.attempt(action._replace(player=player(1))) is Refusal.NOT_HOST


@every_game
@pytest.mark.parametrize("is_started", [False, True], ids=["waiting room", "paused"])
def test_a_seat_can_be_had_back_where_no_stand_in_comes(name, is_started):
    game = lobby("you you you", guests=True, game=name)
    if is_started:
        game.start().do(SetPause(HOST, True))
    game.disconnect(1)
    ask(game, 1)
    assert game.view()["decider"] == 0
    assert game.attempt(AnswerClaim(player(2), NEWCOMER, True)) is Refusal.NOT_HOST
    game.do(AnswerClaim(HOST, NEWCOMER, True))
    assert (game.table.seat_of(NEWCOMER), news(game)) == (1, {player(1): "unseated"})
    assert game.view()["paused"] == ("host" if is_started else None)


@every_game
def test_somebody_else_decides_while_a_stand_in_plays_for_the_host(name):
    game = match(3, guests=True, game=name, turn_seconds=0)
    game.disconnect(0)
    game.wait(10 * SECOND)
    ask(game, 0)
    assert game.view()["decider"] == 1
    game.do(AnswerClaim(player(1), NEWCOMER, True))
    assert (game.table.seat_of(NEWCOMER), game.view()["host"]) == (0, 0)


def test_a_stranger_who_sits_down_cannot_give_away_the_hosts_seat_at_once():
    game = lobby("you you", guests=True)
    game.disconnect(0)
    ask(game, 0)
    assert game.attempt(AnswerClaim(player(1), NEWCOMER, True)) is Refusal.NOT_HOST
    assert game.wait_until(lambda: game.view()["decider"] == 1) == 30 * SECOND


@every_game
def test_with_nobody_there_a_request_gets_no_seat(name):
    game = match("you easy easy", guests=True, game=name)
    game.disconnect(0)
    ask(game, 0)
    game.wait(HOUR)
    assert game.view()["decider"] is None
    assert game.attempt(AnswerClaim(NEWCOMER, NEWCOMER, True)) is Refusal.NOT_HOST
    assert game.table.seat_of(NEWCOMER) is None


def asked_in_a_lobby(seats="you you open", seat=1):
    game = lobby(seats, guests=True)
    game.disconnect(seat)
    ask(game, seat)
    return game


def test_a_refusal_is_shown_until_the_claimant_asks_again():
    game = asked_in_a_lobby()
    game.do(AnswerClaim(HOST, NEWCOMER, False))
    assert news(game) == {NEWCOMER: "refused"}
    ask(game, 1)
    assert news(game) == {}


def give_the_seat_to_another(game):
    game.do(AskForSeat(person(6), 1))
    game.do(AnswerClaim(HOST, player(6), True))


@pytest.mark.parametrize(
    "event",
    [
        lambda game: game.connect(1),
        lambda game: game.do(Leave(player(1))),
        lambda game: game.do(Remove(HOST, 1)),
        give_the_seat_to_another,
    ],
    ids=["owner is back", "owner leaves", "owner is removed", "somebody else gets it"],
)
def test_a_claimant_is_told_when_the_seat_is_not_to_be_had(event):
    game = asked_in_a_lobby()
    event(game)
    assert (game.view()["claims"], news(game)[NEWCOMER]) == ([], "lapsed")


@pytest.mark.parametrize("granted", [True, False])
def test_a_rematch_deals_in_a_claimant_who_was_let_in_and_tells_one_who_was_not(granted):
    game = asked_in_a_lobby("you you")
    game.table = game.table.with_seat(1, game.table.seat(1)._replace(awaited=True))
    if granted:
        game.do(AnswerClaim(HOST, NEWCOMER, True))
    game.start()
    assert game.table.seat_of(NEWCOMER) == (1 if granted else None)
    assert news(game).get(NEWCOMER) == (None if granted else "lapsed")


def test_taking_a_free_seat_ends_a_claim():
    game = asked_in_a_lobby()
    game.do(Join(person(5)))
    assert (game.view()["claims"], news(game)) == ([], {})


def test_a_claim_follows_its_seat_when_the_table_shrinks():
    game = asked_in_a_lobby("you easy you", seat=2)
    game.do(Configure(HOST, 2, game.table.setup))
    assert game.view()["claims"][0]["seat"] == 1
