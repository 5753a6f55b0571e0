"""A tournament that is played for some minutes."""

import pytest

from games import tables
from games.rules.actions import Call
from games.rules.view import view
from gatherings.models import Tournament
from tests.games.visitors import Visitor, errors, words

from .support import Event, Program, refusal

pytestmark = pytest.mark.usefixtures("runtime")

SECOND, MINUTE, HOUR = 1000, 60_000, 3_600_000
LAST_ROUND, INTERVAL = 45 * SECOND, 10 * SECOND


def timed(entrants=4, minutes=12, **choices):
    return Event(entrants, minutes=minutes, heats=None, rounds=None, **choices)


def first_table(event):
    [code] = event.start().seen()["in_play"]
    event.arrive(code)
    return code


def jump_to(event, moment):
    """Nothing is played meanwhile, as when no server runs."""
    event.live.clock.time = moment
    for code in event.seen()["in_play"]:
        event.live.call(event.live.service.tick(code))
    event.wait()


def catch_now(event, code):
    tables.act(code, Call(event.entrants[0].player.pk, tables.look(code).cards.number))
    event.wait()


def lose_the_store(event):
    event.live.store.__init__(event.live.clock)


@pytest.mark.parametrize(
    ("minutes", "final", "heats"), [(5, True, 1), (20, True, 3), (20, False, 4), (60, True, 12)]
)
def test_heats_of_about_four_minutes_are_planned(minutes, final, heats):
    seen = timed(0, minutes, final=final).seen()
    expected = {"minutes": minutes, "final": final, "heats": heats, "rounds": None, "ends_at": None}
    assert {key: seen[key] for key in expected} == expected


@pytest.mark.parametrize(
    "choices",
    [
        {"minutes": 4},
        {"minutes": 61},
        {"minutes": 20, "heats": 2},
        {"minutes": 20, "rounds": 2},
        {"minutes": 20, "game": "sleep"},
    ],
)
def test_minutes_that_cannot_be_played_are_refused(choices):
    response = Program("Teacher").post("tournaments", **choices)
    assert refusal(response) == (400, "invalid")
    assert "minutes" in response.json()["error"]["message"]


def test_the_form_offers_twenty_minutes_and_says_why_not_of_sleep():
    teacher, new = Visitor(), "/tournaments/new/"
    assert '<option value="20" selected>' in teacher.get(new).text
    sent = {"name": "Ms Rossi", "minutes": 10, "heats": 4, "rounds": 8}
    assert "too long" in errors(teacher.post(new, sent | {"game": "sleep"}))["game"]
    teacher.post(new, sent)
    assert Tournament.objects.values_list("minutes", "rounds").get() == (10, None)


def test_a_timed_heat_has_no_limit_of_rounds_anywhere():
    event = timed()
    code, ada = first_table(event), event.entrants[0]
    for _ in range(16):
        event.catch(code, ada)
    assert tables.look(code).phase == "result"
    assert view(tables.look(code), 0, event.live.clock.time)["limit"] is None
    jump_to(event, event.seen()["heat_ends_at"])
    record = ada.client.get(f"/api/v1/matches/{code}").json()
    assert (record["status"], record["limit"], len(record["rounds"])) == ("finished", None, 16)
    assert "when time is up" in words(ada.browser.get(f"/matches/{code}/"))
    headings, row = b"".join(ada.browser.get("/history/export.csv")).decode().splitlines()
    assert row.split(",")[headings.split(",").index("limit")] == ""
    for page in ("/history/", "/stats/"):
        assert ada.browser.get(page, follow=True).status_code == 200


def test_when_time_is_up_a_table_finishes_its_round_and_stops():
    event = timed()
    code = first_table(event)
    jump_to(event, event.seen()["heat_ends_at"] + LAST_ROUND - 1)
    assert tables.look(code).phase == "passing"
    catch_now(event, code)
    seen = event.seen()
    assert (seen["status"], seen["rounds_played"]) == ("interval", {code: 1})


@pytest.mark.parametrize("is_store_lost", [False, True])
def test_a_round_that_is_still_open_after_45_seconds_is_dropped(is_store_lost):
    event = timed()
    code, ends_at = first_table(event), event.seen()["heat_ends_at"]
    catch_now(event, code)
    jump_to(event, event.live.clock.time + 5 * SECOND)
    if is_store_lost:
        lose_the_store(event)
    jump_to(event, ends_at + LAST_ROUND - 1)
    assert tables.look(code).phase == "passing"
    event.wait(1)
    assert (event.seen()["status"], event.seen()["rounds_played"]) == ("interval", {code: 1})
    assert len(tables.look(code).winners) == 3


def test_a_clock_that_was_set_back_while_no_server_ran_adds_no_time():
    event = timed()
    code, now = first_table(event), event.live.clock.time
    event.wait()
    before = event.seen()
    event.live.clock.time -= HOUR
    lose_the_store(event)
    event.wait()
    after = event.seen()
    assert after["ends_at"] == now - HOUR + 12 * MINUTE
    assert tables.look(code).ends_at == after["heat_ends_at"] == before["heat_ends_at"] - HOUR


def test_after_a_long_outage_only_the_final_is_left():
    event = timed(minutes=40)
    catch_now(event, first_table(event))
    jump_to(event, event.live.clock.time + HOUR)
    event.wait(INTERVAL)
    seen = event.seen()
    assert (seen["status"], seen["heat"], seen["heats"]) == ("playing", 2, 1)
    assert seen["heat_ends_at"] == event.live.clock.time + MINUTE


@pytest.mark.parametrize("ending", ["release", "next"])
def test_a_break_stops_the_clock_from_the_end_of_the_heat(ending):
    event = timed()
    catch_now(event, first_table(event))
    event.order("hold")
    planned = event.seen()["ends_at"]
    jump_to(event, event.seen()["heat_ends_at"])
    assert event.seen()["ends_at"] is None
    event.wait(HOUR)
    event.order(ending)
    assert event.seen()["ends_at"] == planned + HOUR


def test_without_a_final_two_can_start_and_the_last_heat_ends_it():
    event = timed(1, minutes=5, final=False)
    assert "at least 2" in event.ask(event.organiser, "start").json()["error"]["message"]
    event.enter("Bo")
    catch_now(event, first_table(event))
    assert event.order("hold").status_code == 409
    jump_to(event, event.seen()["heat_ends_at"])
    assert (event.seen()["status"], event.seen()["heat"]) == ("finished", 1)
    page = words(event.organiser.browser.get(event.url))
    assert "Bo wins the tournament!" in page
    assert "The final" not in page
