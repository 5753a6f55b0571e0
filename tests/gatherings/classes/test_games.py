"""A class game: getting in, and what happens to a pupil's name and seat."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from accounts import players
from accounts.models import Player
from games import tables
from games.models import Seat
from gatherings.classes.class_games import seat_name
from gatherings.models import Tournament
from gatherings.tournaments import naming
from tests.games.visitors import Visitor, account, code_in, words
from tests.gatherings.classes.support import NAMES, Class, Lesson, teacher
from tests.gatherings.tournaments.support import Program, refusal

pytestmark = pytest.mark.usefixtures("runtime")

ADA, BO, CY, DAG, EIR, FAR = NAMES


def free_names(lesson):
    return [each["name"] for each in lesson.seen(Program("Stranger"))["free"]]


def names_at(code):
    return sorted(seat.name for seat in tables.look(code).taken)


def test_play_remembers_the_deck_and_minutes_and_each_code_is_new():
    school_class = Class()
    browser = school_class.teacher.browser
    first = browser.post(f"{school_class.url}play/", {"deck": "times", "minutes": 15})
    assert first.url == f"/tournaments/{code_in(first)}/screen/"
    form = browser.get(school_class.url).context["play_form"]
    assert (form["deck"].value(), form["minutes"].value()) == ("times", 15)
    second = browser.post(f"{school_class.url}play/", {"deck": "times", "minutes": 15})
    [opened] = Tournament.objects.open()
    assert opened.code == code_in(second) != code_in(first)
    assert (opened.game, opened.has_final, opened.minutes) == ("pig", False, 15)


def test_play_never_ends_a_game_that_is_being_played():
    lesson = Lesson().start()
    again = lesson.organiser.browser.post(f"{lesson.school_class.url}play/", {"minutes": 5})
    assert (code_in(again), lesson.row.is_over) == (lesson.code, False)


def test_only_its_teacher_opens_one_and_it_is_pig():
    school_class = Class()
    asked = {"class": school_class.code}
    assert refusal(teacher("Other").post("tournaments", **asked)) == (404, "not_found")
    for odd in ({"game": "donkey"}, {"final": True}, {"generated_names": True}):
        assert refusal(school_class.teacher.post("tournaments", **asked, **odd)) == (400, "invalid")


def test_a_pupil_taps_a_name_and_a_pair_taps_two_and_two_seats_can_start():
    lesson = Lesson(devices=[ADA, (CY, BO)])
    assert free_names(lesson) == lesson.seen()["missing"] == [DAG, EIR, FAR]
    assert names_at(lesson.start().seen()["in_play"][0]) == [ADA, f"{BO} & {CY}"]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Ada", "Bo"], "Ada & Bo"),
        (["Bo", "Maximiliana-Christabella"], "Bo & Maximiliana-Christ…"),
        (["Maximiliana P.", "Christabella R."], "Maximilia… & Christabel…"),
    ],
)
def test_a_pairs_name_fits_a_seat(names, shown):
    assert seat_name(names) == shown


def test_what_a_pick_is_refused_for():
    lesson, device = Lesson(devices=[ADA, BO]), Program("Laptop")
    assert refusal(lesson.pick(device, CY, ADA)) == (409, "name_taken")
    others = Class(["Zed"], teacher("Other")).ids["Zed"]
    for ids in ([], [others], [10**30], list(lesson.school_class.ids.values())[2:5]):
        assert refusal(device.post(f"tournaments/{lesson.code}/join", pupils=ids)) == (
            400,
            "invalid",
        )
    lesson.start()
    assert refusal(lesson.pick(device, CY)) == (409, "tournament_closed")
    assert lesson.pick(lesson.entrants[0], ADA).json() == {"id": lesson.entrants[0].id}


@pytest.mark.both_databases
def test_of_those_who_tap_one_name_at_once_only_one_gets_it():
    lesson = Lesson(devices=[])
    path, ids = f"tournaments/{lesson.code}/join", [lesson.school_class.ids[ADA]]

    def tap(device):
        try:
            return device.post(path, pupils=ids).status_code
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as threads:
        answers = threads.map(tap, [Program("Laptop") for _ in range(4)])
    assert sorted(answers) == [200, 409, 409, 409]


def test_a_browser_that_tapped_the_wrong_name_gives_it_back_and_taps_again():
    lesson, browser = Lesson(devices=[]), Visitor()
    ids = lesson.school_class.ids
    browser.post(f"{lesson.url}pick/", {"pupils": ids[ADA]})
    assert browser.post(f"{lesson.url}leave/").url == lesson.url
    browser.post(f"{lesson.url}pick/", {"pupils": [ids[BO], ids[CY]]})
    assert [line["name"] for line in lesson.seen()["standings"]] == [f"{BO} & {CY}"]
    late = Visitor().post(f"{lesson.url}pick/", {"pupils": ids[BO]}, follow=True)
    assert "Somebody has taken that name" in words(late)
    assert not late.context["user"].is_authenticated


def test_a_freed_name_keeps_its_score_and_its_seat_on_another_laptop():
    lesson = Lesson().start().play_heat()
    lesson.ask(lesson.organiser, "next")
    old = lesson.entrants[0]
    score, [code] = lesson.line(old)["score"], lesson.seen()["in_play"]
    seat, guests = tables.look(code).seat_of(old.player.pk), Player.objects.count()
    lesson.free(old)
    assert old.client.get(f"/api/v1/matches/{code}").status_code == 404
    assert lesson.seen(old)["standings"] == []
    lesson.order("unlock")
    new = lesson.enter(ADA)
    assert (new.id, lesson.line(new)["score"], lesson.seen(new)["table"]) == (old.id, score, code)
    assert (tables.look(code).seat_of(new.player.pk), names_at(code)) == (seat, NAMES[:4])
    assert Player.objects.count() == guests + 1
    assert lesson.play_heat().seen()["status"] == "finished"


def test_each_half_of_a_pair_that_parts_keeps_the_score_and_two_can_become_a_pair():
    lesson = Lesson(devices=[(ADA, BO), (CY, DAG)], heats=3).start().play_heat()
    best = max(lesson.entrants, key=lambda each: lesson.line(each)["score"])
    names, score = lesson.line(best)["name"].split(" & "), lesson.line(best)["score"]
    lesson.free(best)
    lesson.order("unlock")
    apart = [lesson.enter(name) for name in names]
    assert [(lesson.line(n)["name"], lesson.line(n)["score"]) for n in apart] == [
        (name, score) for name in names
    ]
    lesson.free(apart[1])
    together = lesson.enter(*names, device=apart[0])
    assert lesson.line(together)["score"] == score
    assert [line["name"] for line in lesson.seen()["standings"]].count(" & ".join(names)) == 1
    assert len(lesson.seen()["standings"]) == 2


def test_the_door_opens_in_the_last_heat_for_a_latecomer_to_watch():
    lesson = Lesson(heats=1).start()
    assert "free" not in lesson.seen()
    lesson.order("unlock")
    late = lesson.enter(EIR)
    seen = lesson.seen(late)
    assert (seen["table"], lesson.line(late)["score"]) == (None, 0)
    assert late.browser.get(f"/t/{seen['in_play'][0]}/").status_code == 200


def test_a_visitor_is_offered_in_this_game_only():
    lesson = Lesson(devices=NAMES)
    add = f"{lesson.url}visitor/"
    assert lesson.entrants[0].browser.post(add, {"name": "Gus"}).status_code == 403
    assert lesson.organiser.browser.post(add, {"name": ADA}).status_code == 400
    assert lesson.organiser.browser.post(add, {"name": "Gus"}).status_code == 204
    assert free_names(lesson) == ["Gus"]
    assert free_names(Lesson(lesson.school_class, devices=[])) == NAMES


def test_a_change_to_the_list_shows_at_the_tables():
    lesson = Lesson(devices=[(ADA, BO), CY, DAG]).start()
    [code], ids = lesson.seen()["in_play"], lesson.school_class.ids
    browser, pupils = lesson.organiser.browser, f"{lesson.school_class.url}pupils/"
    browser.post(f"{pupils}{ids[CY]}/rename/", {"name": "Cy"})
    browser.post(f"{pupils}{ids[BO]}/remove/")
    browser.post(f"{pupils}{ids[DAG]}/remove/")
    assert names_at(code) == ["", ADA, "Cy"]
    assert sorted(line["name"] for line in lesson.seen()["standings"]) == [ADA, "Cy"]
    assert lesson.entrants[2].client.get(f"/api/v1/matches/{code}").status_code == 404


def test_an_account_on_the_laptop_stays_logged_in_and_gains_nothing_of_the_pupils():
    lesson, browser = Lesson(devices=[BO], heats=1), account("Big sister")
    device = Program("unused")
    device.player = Player.objects.get(pk=browser.id)
    browser.post(f"{lesson.url}pick/", {"pupils": lesson.school_class.ids[ADA]})
    device.id, device.drops = lesson.row.entry_of(browser.id).pk, set()
    lesson.entrants.append(device)
    lesson.start().play_heat()
    naming.catch_up()
    assert lesson.line(device)["name"] == ADA
    assert not device.player.names_received.exists()
    assert BO not in browser.get("/history/").text
    exported = players.export(device.player)
    assert [*exported["matches"], *exported["tournaments"]] == []


def test_a_guest_who_deletes_themselves_only_frees_the_name():
    lesson = Lesson().start().play_heat()
    gone = lesson.entrants[0]
    players.delete(gone.player)
    lesson.order("unlock")
    assert lesson.enter(ADA).id == gone.id


def test_four_classes_behind_one_address_play_at_once_and_four_more_within_the_hour(settings):
    settings.SLEEP_RATE_LIMITS = True
    for number in range(8):
        school_class = Class(
            [f"Pupil {n}" for n in range(30)], teacher(f"Teacher {'ABCDEFGH'[number]}")
        )
        lesson = Lesson(school_class, devices=[], minutes=20)
        for pupil in school_class.ids.values():
            Visitor().post(f"{lesson.url}pick/", {"pupils": pupil})
        assert [len(table["entrants"]) for table in lesson.start().seen()["tables"]] == [5] * 6


def test_a_game_that_was_left_at_the_bell_ends_by_itself():
    lesson = Lesson(minutes=20)
    lesson.wait(29 * 60_000)
    assert lesson.seen()["status"] == "lobby"
    lesson.start().order("hold")
    lesson.play_heat().wait(29 * 60_000)
    assert lesson.seen()["status"] == "interval"
    lesson.wait(60_000)
    assert lesson.seen()["status"] == "finished"
    lesson.wait(10 * 60_000)
    assert lesson.seen(lesson.entrants[0])["standings"] == []


@pytest.mark.parametrize("host", [min, max])
def test_two_who_become_a_pair_go_on_with_the_higher_score(host):
    lesson = Lesson(heats=3).start().play_heat()
    low, *_, high = sorted(lesson.entrants, key=lambda each: lesson.line(each)["score"])
    names, scores = zip(
        *((n["name"], n["score"]) for n in map(lesson.line, (low, high))), strict=True
    )
    assert scores[0] < scores[1]
    staying, leaving = (low, high) if host is min else (high, low)
    lesson.free(leaving)
    lesson.order("unlock")
    assert lesson.line(lesson.enter(*names, device=staying))["score"] == scores[1]


def test_a_laptops_guest_who_is_erased_in_mid_heat_takes_no_seat_or_name_along():
    lesson = Lesson().start()
    [code], (erased, freed, *_) = lesson.seen()["in_play"], lesson.entrants
    lesson.arrive(code)
    lesson.free(freed)
    players.delete(erased.player)
    lesson.order("unlock")
    again = lesson.enter(NAMES[0])
    assert tables.look(code).seat_of(again.player.pk) is not None
    assert sorted(Seat.objects.values_list("name", flat=True)) == NAMES[:4]
