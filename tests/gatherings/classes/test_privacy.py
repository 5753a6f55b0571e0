"""Children's data: who can read a pupil's name, and that removing it leaves nothing."""

import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import get_resolver
from django.urls.resolvers import URLResolver

from accounts import players
from accounts.models import Player
from games.models import Game, Seat
from games.process import runtime
from gatherings.classes import devices
from gatherings.models import Entrant
from tests.games.visitors import Visitor, words
from tests.gatherings.classes.support import NAMES, Class, Lesson, teacher

pytestmark = pytest.mark.usefixtures("runtime")

ADA, BO, CY, DAG, EIR, FAR = NAMES
TEN_MINUTES = 600_000


def routes(patterns=None, prefix="/"):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, path)
        elif "^" not in path:
            yield path


def addresses(lesson):
    """Each route of the site, with this class's code of the kind that it takes, or else all."""
    table = Game.objects.filter(reserved_by=lesson.url).earliest("pk")
    codes = {"tournaments": lesson.code, "classes": lesson.school_class.code}
    codes |= dict.fromkeys(["t", "tables", "matches"], table.code)
    numbers = {"number": [1, lesson.school_class.ids[ADA]], "object_id": [table.pk]}
    for route in routes():
        fitting = [code for kind, code in codes.items() if f"/{kind}/<code>" in route]
        for code in (fitting or set(codes.values())) if "<code>" in route else [""]:
            path = route.replace("<code>", code)
            name = re.search(r"(\w+)>", path)
            for number in numbers.get(name and name[1], [1]):
                yield re.sub(r"<[^>]+>", str(number), path)


def names_found(browser, token, lesson, paths):
    found = set()
    for path in paths:
        client = token if path.startswith("/api/") else browser
        for send in (client.get, client.post):
            if send == client.post and not re.search(r"/\w{6,10}/\w", path):
                continue
            response = send(path, follow=send == client.get)
            is_text = not response.streaming or "sheet" not in response["Content-Type"]
            assert is_text or "/history/" in path, path
            text = response.getvalue().decode(errors="ignore")
            found |= {(path, name) for name in NAMES if name in text}
            assert '"kept": ' not in text or path.endswith(".json"), path
    return found


@pytest.mark.parametrize("is_over", [False, True])
def test_no_route_tells_an_outsider_a_name_but_the_free_ones_at_an_open_door(is_over, caplog):
    caplog.set_level("INFO")
    lesson = Lesson(heats=2, rounds=1).start().play_heat()
    lesson.order("unlock")
    lesson.ask(lesson.organiser, "next")
    if is_over:
        lesson.play_heat()
    other = Lesson(Class(["Yusuf", "Zita"], teacher("Other")), ["Yusuf", "Zita"])
    operator = Player.objects.create_superuser("Operator")
    everywhere = [path for path in addresses(lesson) if path != "/logout/"]
    of_the_class = [path for path in everywhere if re.search(r"/[A-Z0-9]{6,10}\b", path)]
    door = f"/api/v1/tournaments/{lesson.code}"
    allowed = set() if is_over else {(door, EIR), (door, FAR)}
    for browser, token, paths in (
        (Visitor(), Client(), of_the_class),
        (other.entrants[0].browser, other.entrants[0].client, of_the_class),
        (other.organiser.browser, other.organiser.client, of_the_class),
        (Visitor(operator), Client(), everywhere),
    ):
        assert names_found(browser, token, lesson, paths) == allowed
    assert not any(name in caplog.text for name in NAMES)
    own = names_found(lesson.organiser.browser, lesson.organiser.client, lesson, [door])
    assert own >= {(door, ADA)}


def test_a_device_loses_its_access_ten_minutes_after_the_end():
    lesson = Lesson(heats=1, rounds=1).start()
    [code], device = lesson.seen()["in_play"], lesson.entrants[0]
    lesson.play_heat().wait(TEN_MINUTES - 1000)
    page = device.browser.get(lesson.url)
    assert (ADA in words(page), page["Refresh"]) == (True, "2")
    assert device.browser.get(f"/matches/{code}/").status_code == 200
    lesson.wait(1000)
    assert ADA not in device.browser.get(lesson.url).text
    assert device.browser.get(f"/matches/{code}/").status_code == 404
    devices.forget_finished()
    assert not Seat.objects.exclude(player=None).exists()
    assert not Entrant.objects.exclude(player=None).exists()
    assert ADA in lesson.organiser.browser.get(f"/matches/{code}/").text


def test_a_device_loses_its_access_on_joining_another_game():
    lesson = Lesson().start()
    [code], device = lesson.seen()["in_play"], lesson.entrants[0]
    Lesson(Class(["Zita"], teacher("Other")), []).enter("Zita", device=device)
    assert device.client.get(f"/api/v1/matches/{code}").status_code == 404
    assert lesson.seen(device)["standings"] == []
    assert ADA in lesson.seen()["missing"]
    assert ADA not in device.browser.get("/").text


def test_a_pupil_cannot_report_a_classmates_name_to_the_sites_staff():
    lesson = Lesson().start()
    [code], browser = lesson.seen()["in_play"], lesson.entrants[0].browser
    browser.post(f"/t/{code}/report/", {"seat": 1})
    browser.post(f"{lesson.url}names/", {"name": lesson.entrants[1].id})
    assert not Player.objects.get(pk=browser.id).reports_made.exists()


def everything_stored(codes):
    dump = StringIO()
    call_command("dumpdata", stdout=dump)
    live = [runtime.current().call(runtime.current().service.load(c)) for c in codes]
    return dump.getvalue() + repr(live)


@pytest.mark.both_databases
@pytest.mark.parametrize("what", ["pupil", "class", "account"])
def test_removal_leaves_the_name_nowhere(what):
    school_class = Class()
    Lesson(school_class, [(ADA, BO), CY], heats=1, rounds=1).start().play_heat().wait(TEN_MINUTES)
    devices.forget_finished()
    Lesson(school_class, [ADA, BO, CY], rounds=1).start().play_heat().ask(
        school_class.teacher, "next"
    )
    codes = list(Game.objects.values_list("code", flat=True))
    assert everything_stored(codes).count(ADA) > len(codes)
    if what == "pupil":
        school_class.teacher.browser.post(
            f"{school_class.url}pupils/{school_class.ids[ADA]}/remove/"
        )
    elif what == "class":
        school_class.teacher.browser.post(f"{school_class.url}delete/")
    else:
        players.delete(school_class.teacher.player)
    stored = everything_stored(codes)
    assert (ADA in stored, BO in stored) == (False, what == "pupil")


def test_the_teachers_download_has_the_class_with_its_figures():
    lesson = Lesson(heats=1).start().play_heat()
    [exported] = players.export(lesson.organiser.player)["classes"]
    total = sum(each["chances"] for each in lesson.school_class.get("/report")["pupils"])
    assert sum(each["chances"] for each in exported["figures"]) == total > 0
    assert exported["games"] == [lesson.code]
