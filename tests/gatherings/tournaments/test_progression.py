"""A tournament from its lobby to its champion, through the interface."""

import pytest
from django.test import Client

from games import tables
from games.models import Game
from gatherings.models import Seating
from gatherings.tournaments import entering, progression

from .support import Event, Program, refusal

pytestmark = [pytest.mark.usefixtures("runtime"), pytest.mark.both_databases]

DAY = 24 * 3_600_000


def test_the_defaults_are_four_heats_of_eight_rounds_of_pig_and_the_organiser_is_not_entered():
    teacher = Program("Teacher")
    created = teacher.post("tournaments")
    seen = teacher.client.get(f"/api/v1/tournaments/{created.json()['code']}").json()
    expected = {"status": "lobby", "heat": 0, "heats": 4, "game": "pig", "rounds": 8}
    expected |= {"you": None, "table": None, "tables": [], "standings": []}
    assert (created.status_code, {key: seen[key] for key in expected}) == (201, expected)


@pytest.mark.parametrize(
    "choice", [{"game": "chess"}, {"heats": 0}, {"heats": 9}, {"rounds": 11}, {"rounds": "8"}]
)
def test_a_bad_choice_is_named(choice):
    response = Program("Teacher").post("tournaments", **choice)
    assert refusal(response) == (400, "invalid")
    assert next(iter(choice)) in response.json()["error"]["message"]


def test_each_refusal_has_its_status_and_code(monkeypatch):
    event = Event(3, heats=1)
    first, teacher = event.entrants[0], event.organiser
    assert event.ask(first, "join").json() == {"id": first.id}
    assert refusal(event.ask(teacher, "start")) == (409, "too_few")
    assert refusal(event.ask(teacher, "next")) == (409, "wrong_phase")
    event.enter("Fourth")
    with monkeypatch.context() as patch:
        patch.setattr(entering, "MAX_ENTRANTS", 4)
        assert refusal(event.ask(Program("Fifth"), "join")) == (409, "tournament_full")
    assert refusal(event.ask(first, "start")) == (403, "not_host")
    event.start()
    assert refusal(event.ask(teacher, "start")) == (409, "already_started")
    assert refusal(event.ask(first, "next")) == (403, "not_host")
    assert refusal(event.ask(Program("Late"), "join")) == (409, "tournament_closed")
    assert refusal(first.post("tournaments/AAAAAAA/join")) == (404, "not_found")
    assert refusal(Client().post(f"/api/v1/tournaments/{event.code}/join")) == (401, "unauthorized")


def test_heats_are_seated_by_the_standings_and_the_final_gives_one_champion():
    event = Event(11).start()
    assert [len(table) for table in event.seated().values()] == [4, 4, 3]
    for code, table in event.seated().items():
        assert [event.seen(each)["table"] for each in table] == [code] * len(table)
        live = tables.look(code)
        assert [seat.player for seat in live.seats] == [each.player.pk for each in table]
        assert live.setup.rules == ("together", "quiet", "caught", "points")

    seen = event.play_heat().seen(event.entrants[0])
    assert (seen["status"], seen["heat"], seen["table"]) == ("interval", 1, None)
    assert [line["score"] for line in seen["standings"]] == [0.75] * 2 + [2 / 3] * 6 + [0] * 3
    assert [line["place"] for line in seen["standings"]] == list(range(1, 12))
    event.wait(14_999)
    assert event.seen()["status"] == "interval"
    event.wait(1)
    in_seats = [key for table in event.seen()["tables"] for key in table["entrants"]]
    assert in_seats == [line["id"] for line in seen["standings"]]

    before = event.play_heat().seen()["standings"]
    event.ask(event.organiser, "next")
    [(code, finalists)] = event.seated().items()
    assert [each.id for each in finalists] == [line["id"] for line in before[:5]]
    event.arrive(code)
    while tables.look(code).phase != "over":
        event.catch(code, finalists[0])
    event.wait()
    seen = event.seen()
    after = [*before[1:5], before[0], *before[5:]]
    assert (seen["status"], seen["heat"]) == ("finished", 3)
    assert seen["standings"] == [line | {"place": n} for n, line in enumerate(after, start=1)]
    assert not Game.objects.filter(rated=True).exists()
    assert refusal(finalists[0].post(f"tables/{code}/rematch")) == (409, "wrong_phase")


def test_a_table_counts_as_soon_as_it_ends_and_advancing_again_changes_nothing():
    event = Event(6).start()
    first, second = event.seated()
    event.play_table(first)
    seen = event.seen()
    assert (seen["status"], seen["in_play"]) == ("playing", [second])
    assert sum(line["score"] for line in seen["standings"]) == 1.5
    version = event.row.version
    progression.advance(event.row.pk)
    assert (event.row.version, event.seen()) == (version, seen)


def test_a_heat_is_seated_whole_or_not_at_all(monkeypatch):
    event = Event(6).start().play_heat()
    with monkeypatch.context() as patch:
        patch.setattr(Seating.objects, "bulk_create", lambda rows: 1 / 0)
        event.wait(15_000)
    assert (event.seen()["heat"], Game.objects.count()) == (1, 2)
    event.wait()
    assert (event.seen()["heat"], Game.objects.count()) == (2, 4)


def test_a_latecomer_joins_the_next_heat_with_a_half_however_many_were_missed():
    event = Event(heats=3).start()
    late = event.enter("Late")
    assert (event.line(late)["score"], event.seen(late)["table"]) == (0.5, None)
    event.play_heat().wait(15_000)
    assert event.seen(late)["table"]
    assert event.line(event.play_heat().enter("Later"))["score"] == 0.5


def test_somebody_who_never_came_scores_nothing_and_is_seated_again_once_back():
    event = Event(5, heats=3).start()
    absent = event.entrants[0]
    event.play_heat(absent=[absent]).wait(15_000)
    line = event.line(absent)
    assert (line["score"], line["points"], line["state"]) == (0, 0, "away")
    assert event.seen(absent)["table"] is None
    assert event.ask(absent, "join").json() == {"id": absent.id}
    event.play_heat().wait(15_000)
    assert event.seen(absent)["table"]


def test_whoever_came_and_dropped_out_keeps_what_the_stand_in_gained():
    event = Event(rounds=3).start()
    [(code, table)] = event.seated().items()
    event.arrive(code)
    event.arrive(code, absent=table)
    event.wait(600_000)
    standings = event.seen()["standings"]
    assert {line["state"] for line in standings} == {"present"}
    assert sum(line["score"] for line in standings) == pytest.approx(2)


def test_whoever_leaves_scores_nothing_and_a_stand_in_finishes_for_them():
    event = Event(5).start()
    [(code, (leaver, *_))] = event.seated().items()
    event.arrive(code)
    event.catch(code, event.seated()[code][-1])
    assert event.ask(leaver, "leave").json() == {}
    assert (tables.look(code).seat(0).away, event.seen(leaver)["table"]) == (True, None)
    event.play_heat(absent=[leaver]).wait(15_000)
    assert (event.line(leaver)["score"], event.line(leaver)["state"]) == (0, "left")
    assert [len(table) for table in event.seated().values()] == [4]


def test_leaving_before_the_start_leaves_no_trace_and_may_be_repeated():
    event = Event(1)
    assert [event.ask(event.entrants[0], "leave").status_code for _ in range(2)] == [200, 200]
    assert event.seen()["standings"] == []


def test_with_nobody_there_stand_ins_finish_the_heat_and_it_ends_with_no_result():
    event = Event().start()
    event.wait(600_000)
    assert event.seen()["status"] == "interval"
    event.wait(15_000)
    seen = event.seen()
    assert (seen["status"], seen["heat"]) == ("abandoned", 1)
    assert {line["score"] for line in seen["standings"]} == {0}


def test_a_table_that_the_store_has_lost_is_rebuilt_with_no_visitor(runtime):
    event = Event().start()
    [code] = event.seated()
    runtime.advance(10_000)
    assert runtime.call(runtime.store.drop(code, runtime.call(runtime.store.load(code)).version))
    event.wait()
    event.wait(600_000)
    assert event.seen()["status"] == "interval"


def test_a_break_lasts_until_the_organiser_ends_it():
    event = Event(heats=3).start().play_heat()
    event.order("hold")
    event.wait(100_000)
    assert (event.seen()["heat"], event.seen()["next_at"]) == (1, None)
    event.order("release")
    event.wait(14_000)
    assert event.seen()["heat"] == 1
    event.wait(1000)
    assert event.seen()["heat"] == 2


def test_an_entrant_can_start_it_once_the_organiser_is_gone():
    event = Event()
    event.wait(120_000)
    assert refusal(event.ask(Program("Stranger"), "start")) == (403, "not_host")
    assert event.ask(event.entrants[0], "start").status_code == 200


def test_a_lobby_is_abandoned_after_a_day_without_a_change():
    event = Event(1)
    event.wait(DAY - 1)
    assert event.seen()["status"] == "lobby"
    event.wait(1)
    assert event.seen()["status"] == "abandoned"
