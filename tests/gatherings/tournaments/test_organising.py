"""The organiser's buttons."""

from unittest.mock import patch

import pytest

from accounts import players
from games import tables
from games.engine.errors import Unavailable
from games.models import Seat
from games.rules.actions import Call
from gatherings.tournaments.views import ORDERS
from tests.games.visitors import Visitor

from .support import Event, Program, refusal

pytestmark = pytest.mark.usefixtures("runtime")


def test_nobody_else_can_give_an_order():
    event = Event().start()
    before, pupil = event.seen(), event.entrants[0]
    fields = {"entrant": pupil.id, "name": "X", "table": before["in_play"][0]}
    for order in ORDERS:
        stranger = Visitor().post(f"{event.url}order/", {"order": order, **fields})
        assert (event.order(order, pupil, **fields).status_code, stranger.status_code) == (403, 403)
    assert event.seen() == before


def test_a_locked_door_keeps_out_newcomers_alone():
    event = Event(1)
    event.order("lock")
    assert refusal(event.ask(Program("Late"), "join")) == (409, "tournament_closed")
    assert event.ask(event.entrants[0], "join").status_code == 200
    event.order("unlock")
    assert event.enter("Late").id


def test_somebody_removed_loses_their_seat_and_cannot_come_back():
    event = Event(5).start()
    [(code, (rude, *_))] = event.seated().items()
    assert event.order("remove", entrant=rude.id).status_code == 204
    assert refusal(event.ask(rude, "join")) == (403, "removed")
    assert (event.seen(rude)["you"], len(event.seen()["standings"])) == (None, 4)
    assert tables.look(code).seat_of(rude.player.pk) is None
    assert "has removed you" in rude.browser.get(event.url).text
    assert event.play_heat(absent=[rude]).seen()["status"] == "interval"


def test_a_new_name_reaches_the_standings_the_live_table_and_the_records():
    event = Event().start().play_heat()
    event.wait(15_000)
    [(code, (rude, *_))] = event.seated().items()
    event.order("rename", entrant=rude.id, name=" Kind ")
    assert (event.line(rude)["name"], tables.look(code).seat(0).name) == ("Kind", "Kind")
    event.play_heat()
    assert list(Seat.objects.filter(player=rude.player).values_list("name")) == [("Kind",)] * 2
    rude.player.refresh_from_db()
    assert rude.player.name.startswith("Pupil")


def test_leaving_and_joining_again_does_not_undo_a_new_name():
    event = Event(1)
    [rude] = event.entrants
    event.order("rename", entrant=rude.id, name="Kind")
    event.ask(rude, "leave")
    event.ask(rude, "join")
    assert [(each["name"], each["state"]) for each in event.seen()["standings"]] == [
        ("Kind", "present")
    ]
    players.delete(rude.player)
    assert event.seen()["standings"] == []


@pytest.mark.parametrize(
    ("order", "fields", "status", "words"),
    [
        ("rename", {"entrant": 1, "name": ""}, 400, "Type a name."),
        ("remove", {"entrant": "9" * 30}, 400, "Choose a player."),
        ("remove", {"entrant": 10**9}, 409, "no longer"),
        ("end-table", {"table": "AAAAAA"}, 409, "no longer"),
        ("hold", {}, 409, "at this point"),
    ],
)
def test_a_bad_order_is_explained_in_plain_text(order, fields, status, words):
    response = Event(1).order(order, **fields)
    assert (response.status_code, response["Content-Type"][:10]) == (status, "text/plain")
    assert words in response.text


def test_a_stuck_table_is_scored_as_it_stands():
    event = Event(rounds=5).start()
    [(code, table)] = event.seated().items()
    event.arrive(code)
    event.catch(code, table[0])
    event.order("end-table", table=code)
    assert (tables.look(code).phase, event.seen()["status"]) == ("over", "interval")
    assert [event.line(each)["score"] for each in table] == [0, 2 / 3, 2 / 3, 2 / 3]


def test_ending_early_closes_the_tables_and_keeps_what_was_played():
    event = Event(6).start().play_heat()
    standings = event.seen()["standings"]
    event.wait(15_000)
    event.order("end")
    assert (event.seen()["status"], event.seen()["standings"]) == ("finished", standings)
    assert {tables.look(code).phase for code in event.seated()} == {"over"}


def test_ending_counts_a_round_whose_record_is_late(runtime):
    event = Event(rounds=2).start()
    [(code, (loser, *_))] = event.seated().items()
    event.arrive(code)
    while tables.look(code).phase != "passing":
        event.wait(1000)
    runtime.call(runtime.service.act(code, Call(loser.player.pk, 1)))
    event.order("end")
    assert event.seen()["status"] == "finished"
    assert [line["points"] for line in event.seen()["standings"]] == [1, 1, 1, 0]


@pytest.mark.parametrize("order", ["end", "remove"])
def test_an_order_that_did_not_reach_its_table_is_carried_out_later(order):
    event = Event(5).start()
    [(code, (rude, *_))] = event.seated().items()
    event.arrive(code)

    def is_playing():
        table = tables.look(code)
        return table.phase != "over" and table.seat_of(rude.player.pk) is not None

    with patch.object(tables, "act", side_effect=Unavailable("the store is away")):
        assert event.order(order, entrant=rude.id).status_code == 503
    assert is_playing()
    event.wait()
    assert not is_playing()
    assert (tables.look(code).phase == "over") == (order == "end")


def test_ending_before_any_round_gives_no_champion():
    event = Event().start()
    event.order("end")
    assert event.seen()["status"] == "abandoned"
    assert "has closed" in Visitor().get(event.url).text
