"""The lasting page says only what is so, and its figures add up."""

import csv
import re
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from games.models import Seat
from games.stats.totals import totals_of
from gatherings.models import Seating
from gatherings.tournaments import scoring
from tests.games.visitors import words

from .support import Event

pytestmark = pytest.mark.usefixtures("runtime")


def own_figures(event, program):
    """The parts of their score, and its total."""
    page = program.browser.get(event.url)
    parts = re.findall(r"\+(\S+)", words(page))
    [total] = [row.score for row in page.context["rows"] if row.is_own]
    return parts, total


def test_an_eighth_is_rounded_up_as_on_the_wall():
    event = Event(heats=1).start().play_to_the_end()
    Seating.objects.update(score=scoring.WHOLE // 8)
    assert own_figures(event, event.entrants[0]) == (["13"], "13")


def test_a_total_is_the_sum_of_its_parts_and_a_latecomers_half_is_one_of_them():
    event = Event(heats=3).start()
    late = event.enter("Late")
    event.play_to_the_end()
    Seating.objects.update(score=scoring.WHOLE // 3)
    assert own_figures(event, late) == (["50", "33", "34"], "117")
    assert own_figures(event, event.entrants[0]) == (["33", "34", "33"], "100")


def test_each_row_of_the_download_adds_up_with_a_latecomers_half():
    event = Event().start()
    event.enter("Late")
    text = event.play_to_the_end().organiser.browser.get(f"{event.url}result.csv").getvalue()
    for row in csv.DictReader(text.decode("utf-8-sig").splitlines()):
        parts = [float(cell or 0) for name, cell in row.items() if name.endswith("_score")]
        assert sum(parts) == pytest.approx(float(row["score"]), abs=0.001)


def test_places_that_a_lot_decided_say_so_and_no_others():
    event = Event(heats=1).start().play_to_the_end()
    last = max(event.entrants, key=lambda each: event.line(each)["place"])
    page = last.browser.get(event.url)
    assert [row.by_lot for row in page.context["rows"]] == [True, True, False]
    assert "It was a tie, so the winner was drawn by lot." in words(page)


def test_the_result_tells_somebody_removed_why_they_are_not_in_it():
    event = Event(5, heats=1).start().play_heat()
    event.order("remove", entrant=event.entrants[0].id)
    event.order("end")
    assert "has removed you" in event.entrants[0].browser.get(event.url).text


def test_a_heat_that_the_organiser_ended_is_won_and_lost_in_history():
    event = Event(rounds=5).start()
    [(code, table)] = event.seated().items()
    event.arrive(code)
    for each in table[1:]:
        event.catch(code, each)
    event.order("end-table", table=code)
    seats = Seat.objects.filter(game__code=code).values_list("outcome", "place")
    assert list(seats) == [("won", 1), ("lost", 2), ("lost", 2), ("lost", 2)]
    assert "bandoned" not in words(table[0].browser.get(reverse("match", args=[code])))


def test_a_heat_is_in_the_history_and_the_stats_only_of_those_who_came():
    event = Event()
    here, absent, *_ = event.entrants
    [code] = event.start().seated()
    event.arrive(code, absent=[absent])
    event.wait(event.live.timing.roll_call)
    event.play_table(code, absent=[absent])

    assert [code in each.browser.get("/history/").text for each in (here, absent)] == [True, False]
    assert [len(totals_of(each.player).recent) for each in (here, absent)] == [1, 0]
    for page in ("match", "afterword"):
        assert absent.browser.get(reverse(page, args=[code])).status_code == 200

    Seat.objects.update(played_at=timezone.now())  # As earlier releases stored it.
    migration = import_module("games.migrations.0016_heats_never_attended")
    migration.leave_them_out(apps, connection.schema_editor())
    assert Seat.objects.get(played_at=None).player == absent.player


def test_a_heat_that_was_ended_before_any_round_says_that_it_was_not_played():
    event = Event().start()
    [code] = event.seated()
    event.arrive(code)
    event.order("end-table", table=code)
    event.wait()
    page = words(event.play_to_the_end().entrants[0].browser.get(event.url))
    assert ("Heat 1 (not played) +50" in page, "Heat 2 +" in page) == (True, True)
