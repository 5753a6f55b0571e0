"""Leaving a seat, asking for one, and handing one on."""

import pytest

from games.rules.actions import AnswerClaim, AskForSeat, HandOverSeat, Join, Leave
from games.rules.refusals import Refusal

from .driver import SECOND, lobby, match, person, player

HOST = player(0)


def test_leaving_a_lobby_frees_the_seat():
    game = lobby("you you")
    game.do(Leave(player(1)))
    assert game.each("name") == ["Ada", None]
    assert game.attempt(Leave(player(1))) is Refusal.NOT_SEATED


def test_leaving_a_rated_match_still_gives_it_a_result():
    game = match(2, rated=True, limit=2).catch(1)
    game.do(Leave(player(1)))
    assert (game.each("away"), game.each("caught")) == ([False, True], [0, 1])
    assert game.catch(1).view()["winners"] == (0,)


def test_somebody_who_left_a_match_may_come_back():
    game = match(2)
    game.do(Leave(player(1)))
    game.disconnect(1)
    game.connect(1)
    assert (game.table.seat(1).away, game.table.seat(1).left) == (False, False)


def test_a_match_that_every_person_has_left_is_abandoned():
    game = match("you you easy")
    game.do(Leave(player(0)))
    game.do(Leave(player(1)))
    assert (game.phase, game.view()["winners"]) == ("over", None)


def test_leaving_a_finished_match_keeps_its_winners():
    game = match(2, limit=1).catch(1)
    game.do(Leave(player(0)))
    game.do(Leave(player(1)))
    assert game.view()["winners"] == (0,)


def with_seat_1_away(guests=True):
    game = match(3, guests=guests, turn_seconds=0).catch(1)
    game.disconnect(1)
    game.wait(10 * SECOND)
    return game


def claimed():
    game = with_seat_1_away()
    game.do(AskForSeat(person(5, name="Bo", guest=True), 1))
    return game


def test_knowing_the_name_is_not_enough_to_get_a_seat():
    game = claimed()
    assert game.view()["claims"] == [{"id": player(5), "seat": 1, "name": "Bo"}]
    assert game.attempt(AnswerClaim(player(5), player(5), True)) is Refusal.NOT_HOST
    assert game.table.seat_of(player(5)) is None


def test_the_host_hands_an_away_guests_seat_over_with_its_cards_and_score():
    game = claimed()
    game.do(AskForSeat(person(6), 1))
    hand = game.hand(1)
    game.do(AnswerClaim(HOST, player(5), True))
    assert (game.table.seat_of(player(5)), game.table.seat_of(player(1))) == (1, None)
    assert (game.hand(1), game.each("caught"), game.each("label")[1]) == (hand, [0, 1, 0], "Bo")
    assert (game.each("away")[1], game.view()["claims"]) == (False, [])


def test_the_host_turns_a_claim_down():
    game = claimed()
    game.do(AnswerClaim(HOST, player(5), False))
    assert (game.table.seat_of(player(1)), game.view()["claims"]) == (1, [])


@pytest.mark.parametrize(
    "event",
    [
        lambda game: game.connect(1),
        lambda game: game.do(HandOverSeat(player(1), person(6))),
        lambda game: game.do(HandOverSeat(player(2), person(5))),
        lambda game: game.do(HandOverSeat(player(5), None)),
    ],
    ids=["owner is back", "owner logs in", "claimant gets another seat", "claimant is deleted"],
)
def test_a_claim_lapses(event):
    game = claimed()
    event(game)
    assert game.attempt(AnswerClaim(HOST, player(5), True)) is Refusal.STALE


def test_only_an_absent_guests_seat_can_be_asked_for_and_only_by_a_watcher():
    ask = AskForSeat(person(5), 1)
    assert match(2, limit=1).catch(0).attempt(ask) is Refusal.WRONG_PHASE
    assert lobby("you you", guests=True).attempt(ask) is Refusal.SEAT_IN_USE
    assert lobby("you open").attempt(ask) is Refusal.NO_SUCH_SEAT
    assert with_seat_1_away(guests=False).attempt(ask) is Refusal.SEAT_IN_USE
    game = with_seat_1_away()
    assert game.attempt(ask._replace(seat=2)) is Refusal.SEAT_IN_USE
    assert game.attempt(ask._replace(seat=3)) is Refusal.NO_SUCH_SEAT
    assert game.attempt(ask._replace(person=person(2))) is Refusal.ALREADY_SEATED


def test_a_guest_who_logs_in_keeps_seat_and_score_and_has_10_s_to_connect():
    game = match(2, guests=True).catch(1)
    game.do(HandOverSeat(player(1), person(5)))
    assert game.table.seat_of(player(5)) == 1
    assert (game.each("name"), game.each("caught")) == (["Ada", "Flo"], [0, 1])
    assert game.wait_until(lambda: game.each("away")[1]) == 10 * SECOND


def test_a_new_name_is_shown_and_told_apart():
    game = match(2)
    game.do(HandOverSeat(player(1), person(1, name="ADA")))
    assert (game.each("label"), game.each("online")) == (["Ada", "ADA (2)"], [True, True])


def test_a_seat_taken_by_token_stays_one_under_a_new_name():
    game = lobby()
    game.do(Join(person(1, by_token=True)))
    game.do(HandOverSeat(player(1), person(1, name="Script")))
    assert game.table.seat(1).by_token


def test_a_guest_who_logs_in_as_somebody_at_the_table_leaves_the_second_seat():
    game = match(3)
    game.do(HandOverSeat(player(2), person(1)))
    assert [seat.player for seat in game.table.seats] == [player(0), player(1), None]
    assert (game.each("name")[2], game.each("away")[2]) == ("Cy", True)


def test_a_deleted_player_leaves_a_nameless_seat_in_a_match_and_a_free_one_in_a_lobby():
    playing, waiting = match(2), lobby("you you")
    for game in playing, waiting:
        game.do(HandOverSeat(HOST, None))
        assert game.view()["host"] == 1
    assert (playing.each("label"), waiting.each("label")) == (["", "Bo"], [None, "Bo"])
