"""The daily game at live tables, from its page and from the API."""

from datetime import datetime, timedelta

import pytest
from django.http import Http404
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games import tables
from games.daily import playing
from games.daily.tries import tries_of
from games.live.arrivals import Arrival, look_up
from games.live.identity import socket_credentials
from games.models import Game
from games.urls import at_a_table
from gatherings.groups.board import marks
from tests.games.daily.support import MONDAY, Played, finish, recorded
from tests.games.visitors import Visitor, code_in, connect, guest, words
from tests.gatherings.groups.support import group_of, player

pytestmark = pytest.mark.usefixtures("runtime")
PASSWORD = "seven sleepy dormice"


@pytest.fixture(autouse=True)
def set_clock(monkeypatch, settings):
    settings.SESSION_COOKIE_AGE = 10**9
    settings.SECRET_KEY = "the deals follow from it"

    def set_to(utc):
        monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(f"{utc}Z"))

    set_to("2027-01-04T12:00")
    return set_to


@pytest.fixture
def program(client):
    token = client.post("/api/v1/guests", {"name": "Ada"}, "application/json").json()["token"]
    return Client(headers={"Authorization": f"Bearer {token}"})


def ask(program, day):
    return program.post("/api/v1/daily", {"date": day}, "application/json")


def begin(visitor, zone=None):
    if zone:
        visitor.cookies["sleep_timezone"] = zone
    return code_in(visitor.post("/daily/"))


def day_of(code):
    return str(Game.objects.get(code=code).day)


def restart(runtime, code):
    runtime.advance()
    (version,) = runtime.call(runtime.store.versions([code]))
    assert runtime.call(runtime.store.drop(code, version))


def test_a_program_has_one_try(runtime, program):
    first, again = ask(program, "2027-01-04"), ask(program, "2027-01-04")
    code = first.json()["code"]
    assert (first.status_code, again.status_code, again.json()) == (201, 200, {"code": code})
    assert tables.look(code).phase == "passing"
    assert program.post(f"/api/v1/tables/{code}/leave").status_code == 200
    tomorrow = ask(program, "2027-01-05").json()["code"]

    points = finish(runtime, code).seat(0).points

    assert program.get("/api/v1/daily").json() == {
        "streak": 1,
        "days": [
            {"date": "2027-01-05", "code": tomorrow, "points": None},
            {"date": "2027-01-04", "code": code, "points": points},
        ],
    }
    assert ask(program, "2027-01-04").json() == {"code": code}
    assert program.post(f"/api/v1/tables/{code}/rematch").status_code == 409


def test_a_date_is_accepted_while_it_is_today_somewhere(program, client, set_clock):
    for now, status in [
        ("2027-01-03T09:59", 400),
        ("2027-01-03T10:00", 201),
        ("2027-01-05T11:59", 200),
        ("2027-01-05T12:00", 400),
    ]:
        set_clock(now)
        assert ask(program, "2027-01-04").status_code == status
    for day in ("", None, 20270105, "2027-02-30", "5/1/2027", "2027-01-05T00:00", "9999-12-31"):
        assert ask(program, day).json()["error"]["code"] == "invalid"
    assert ask(client, "2027-01-05").status_code == client.get("/api/v1/daily").status_code == 401


def test_of_two_requests_at_once_the_second_gets_the_table_of_the_first(monkeypatch):
    person, create = tables.person_of(player(guest("Ada"))), tables.create

    def overtaken(*arguments):
        monkeypatch.setattr(tables, "create", create)
        playing.begin(person, MONDAY)
        return create(*arguments)

    monkeypatch.setattr(tables, "create", overtaken)

    assert playing.begin(person, MONDAY) == (Game.objects.get().code, False)


@pytest.mark.parametrize(
    ("zone", "before", "midnight", "days"),
    [
        ("Europe/Rome", "2027-01-03T23:00", "2027-01-04T23:00", ["01-04", "01-05"]),
        ("Pacific/Kiritimati", "2027-01-03T10:00", "2027-01-04T10:00", ["01-04", "01-05"]),
        # The clocks go forward and back, in days of 23 and 25 hours.
        ("Europe/Rome", "2027-03-27T23:00", "2027-03-28T22:00", ["03-28", "03-29"]),
        ("America/New_York", "2027-11-07T04:00", "2027-11-08T05:00", ["11-07", "11-08"]),
    ],
)
def test_a_day_runs_between_the_players_own_midnights(set_clock, zone, before, midnight, days):
    ada = guest("Ada")
    set_clock(before)
    first = begin(ada, zone)
    set_clock((datetime.fromisoformat(midnight) - timedelta(seconds=1)).isoformat())
    assert begin(ada) == first

    set_clock(midnight)

    assert [day_of(first), day_of(begin(ada))] == [f"2027-{day}" for day in days]
    assert f'href="/t/{first}/"' in ada.get("/daily/").text


def test_a_change_of_time_zone_gives_no_second_try():
    ada = guest("Ada")
    monday, tuesday = begin(ada, "Europe/Rome"), begin(ada, "Pacific/Auckland")

    assert (day_of(monday), day_of(tuesday)) == ("2027-01-04", "2027-01-05")
    assert begin(ada, "America/Los_Angeles") == begin(ada, "Nowhere/At_all") == monday


def test_a_restart_keeps_the_match_and_the_later_deals_but_repeats_no_deal_that_was_seen(runtime):
    ada, usual = guest("Ada"), Played()
    code = begin(ada)
    restart(runtime, code)
    assert tables.look(code).cards.hands == usual.table.cards.hands

    connect(code, ada)
    restart(runtime, code)
    assert tables.look(code).cards.hands != usual.table.cards.hands

    points = finish(runtime, code, rounds=2).seat(0).points
    restart(runtime, code)
    third = usual.until(lambda table: table.cards.number == 3).cards
    assert (tables.look(code).cards, tables.look(code).seat(0).points) == (third, points)
    assert begin(ada) == code


def test_a_match_finished_after_midnight_counts_for_its_day_and_practice_changes_nothing(
    runtime, set_clock
):
    ada = guest("Ada")
    code = begin(ada)
    refused = ada.post("/daily/practice/", {"day": MONDAY}, follow=True)
    assert "Finish the day’s game first." in words(refused)
    set_clock("2027-01-05T00:05")
    table = finish(runtime, code, calls=False)
    before = tries_of(ada.id), ada.get("/history/export.csv").getvalue()

    given_up, practice = (code_in(ada.post("/daily/practice/", {"day": MONDAY})) for _ in "12")

    assert Game.objects.get(code=given_up).status == "abandoned"
    assert tables.look(practice).cards.hands == Played().table.cards.hands
    assert finish(runtime, practice).seat(0).points != table.seat(0).points
    assert (tries_of(ada.id), ada.get("/history/export.csv").getvalue()) == before
    assert "That was practice." in words(ada.get(f"/matches/{practice}/afterword/"))
    assert "Your streak: 1 day" in words(ada.get("/daily/"))


def test_the_text_to_send_has_a_square_for_each_round(runtime):
    ada = guest("Ada")
    code = begin(ada)
    seat = finish(runtime, code).seat(0)

    text = ada.get("/daily/").context["result_text"]

    title, squares, figures, link = text.splitlines()
    assert (title, link) == ("Sleep, the daily game of Jan. 4, 2027", "http://testserver/daily/")
    assert (len(squares), squares.count("🟩"), squares.count("⬛")) == (5, seat.fours, seat.caught)
    best = f", best time {seat.quickest_ms} ms" if seat.quickest_ms else ""
    assert figures == f"{seat.points} points{best}"
    assert text in ada.get(f"/matches/{code}/afterword/").text


def test_nobody_else_reads_anything_of_it_until_the_date_is_over_everywhere(
    runtime, program, set_clock, rf
):
    ada, bea = guest("Ada"), guest("Bea")
    code = begin(ada)
    finish(runtime, code, rounds=1)
    records = [f"/matches/{code}/", f"/matches/{code}/rounds/1/", f"/t/{code}/"]
    others = [f"/t/{code}/{each.pattern}" for each in at_a_table] + [f"/matches/{code}/afterword/"]
    socket = Arrival(socket_credentials(rf.get("/")), code, "127.0.0.1")
    set_clock("2027-01-05T11:59")

    for path in records + others:
        assert bea.get(path, follow=True).status_code == 404, path
    assert "It stays secret" in words(bea.get(f"/t/{code}/"))
    assert program.get(f"/api/v1/matches/{code}").status_code == 404
    assert program.generic("POST", f"/api/v1/tables/{code}/join").status_code == 404
    assert isinstance(look_up([socket])[0], Http404)
    assert {ada.get(path).status_code for path in records} == {200}

    set_clock("2027-01-05T12:00")
    assert {bea.get(path).status_code for path in records} == {200}
    assert program.get(f"/api/v1/matches/{code}").status_code == 200
    assert look_up([socket])[0].code == code


def test_signing_up_keeps_the_streak(runtime):
    ada = guest("Ada")
    for back in (0, 1):
        recorded(player(ada), MONDAY - timedelta(back), runtime.clock.now())

    fields = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    ada.post(reverse("account_signup"), fields)

    assert not player(ada).is_guest
    assert "Your streak: 2 days" in words(ada.get("/daily/?month=nonsense"))


def test_logging_in_hands_over_the_days_and_the_first_finished_try_counts(runtime):
    account, now = Player.objects.create_user("Ada", password=PASSWORD), runtime.clock.now()
    visitor, sunday = guest("Bea"), MONDAY - timedelta(1)
    own = recorded(account, sunday, now).code
    recorded(player(visitor), sunday, now + 1000)
    code = begin(visitor)

    fields = {"login": "Ada", "password": PASSWORD, "guest": visitor.id}
    visitor.post(reverse("account_login"), fields)

    assert begin(visitor) == begin(Visitor(account)) == code
    finish(runtime, code)
    assert [each.code for each in tries_of(account.pk).values()] == [code, own]
    assert "Your streak: 2 days" in words(visitor.get("/daily/"))


def test_a_group_sees_its_members_results_for_today(runtime):
    ada, bea, outsider = guest("Ada"), guest("Bea"), guest("Cleo")
    group = group_of(ada, bea)
    recorded(player(outsider), MONDAY, runtime.clock.now())
    begin(ada)
    before, code = marks([group.pk]), begin(bea)

    points = finish(runtime, code).seat(0).points

    page = ada.get(group.get_absolute_url())
    shown = [(who.name, each.counted.points) for who, each in page.context["daily"]]
    assert shown == [("Bea", points)]
    assert code not in page.text
    assert marks([group.pk]) != before
    ada.cookies["sleep_timezone"] = "Pacific/Auckland"
    assert ada.get(group.get_absolute_url()).context["daily"] == []


def test_the_home_page_offers_it_and_does_not_nag_about_a_paused_one(client):
    assert 'href="/daily/"' in client.get("/").text
    assert "Pig" in words(client.get("/daily/"))
    assert not Player.objects.exists()

    code = begin(client)

    assert "Paused where you left it" in words(client.get("/"))
    assert code not in client.get("/").text
