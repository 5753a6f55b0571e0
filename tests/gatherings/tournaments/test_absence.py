"""A tournament whose people, or whose computer, go to sleep."""

from importlib import import_module

import pytest
from django.apps import apps

from games.models import Game
from gatherings.models import Tournament
from tests.games.visitors import Visitor, words

from .support import Event, Program

pytestmark = pytest.mark.usefixtures("runtime")

MINUTE, DAY = 60_000, 24 * 3_600_000


def sleep(event, minutes):
    for _ in range(minutes):
        event.wait(MINUTE)


def test_a_break_outlasts_a_sleeping_laptop_and_sleeping_phones():
    event = Event().start().play_heat()
    event.order("hold")
    sleep(event, 20)
    seen = event.seen()
    assert (seen["status"], seen["heat"], seen["held"]) == ("interval", 1, True)
    event.order("release")
    event.wait(15_000)
    assert [len(table) for table in event.seated().values()] == [4]


def test_an_entrant_can_end_a_break_only_once_the_organiser_is_gone():
    event = Event().start().play_heat()
    event.order("hold")
    assert event.order("release", event.entrants[0]).status_code == 403
    sleep(event, 2)
    assert event.order("release", Program("Stranger")).status_code == 403
    assert event.order("hold", event.entrants[0]).status_code == 403
    assert event.order("release", event.entrants[0]).status_code == 204
    event.wait(15_000)
    assert event.seen()["heat"] == 2


def test_when_everybody_who_played_has_missed_a_heat_it_takes_a_break_by_itself():
    event = Event(heats=3).start().play_heat()
    sleep(event, 20)
    assert (event.seen()["status"], event.seen()["held"]) == ("interval", True)
    for each in event.entrants:
        event.ask(each, "join")
    assert event.ask(event.entrants[0], "next").status_code == 200
    assert event.play_to_the_end().seen()["status"] == "finished"


def test_if_nobody_ever_came_there_is_no_champion():
    event = Event().start()
    event.enter("Late")
    event.wait(10 * MINUTE)
    event.order("end")
    assert event.seen()["status"] == "abandoned"
    assert "wins" not in words(Visitor().get(event.url))


def test_an_upgrade_takes_the_champion_from_those_in_which_nobody_played():
    played, unplayed = Event(heats=1).start().play_to_the_end(), Event().start()
    unplayed.wait(10 * MINUTE)
    Tournament.objects.update(status="finished")
    import_module("gatherings.migrations.0003_lasting_breaks").close_unplayed(apps, None)
    assert (played.row.status, unplayed.row.status) == ("finished", "abandoned")


@pytest.mark.parametrize("during", ["an interval", "a heat"])
def test_after_a_days_sleep_it_ends_on_the_standings_and_seats_nobody(during, runtime):
    event = Event(heats=3).start().play_heat()
    if during == "a heat":
        event.wait(15_000)
    tables = Game.objects.count()
    runtime.clock.time += DAY
    event.wait()
    assert event.seen()["status"] == "finished"
    assert (Game.objects.count(), Game.objects.open().count()) == (tables, 0)
