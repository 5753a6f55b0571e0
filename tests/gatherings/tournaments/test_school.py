"""A whole school behind one address, with the rate limits on."""

from dataclasses import replace

import pytest
from django.test import Client

from accounts import guests
from accounts.limits import RateLimited
from gatherings.tournaments import entering

from .support import Event, refusal

pytestmark = pytest.mark.usefixtures("runtime")


@pytest.fixture(autouse=True)
def _limits(settings):
    settings.SLEEP_RATE_LIMITS = True


def new_guest(client, name):
    made = client.post("/api/v1/guests", {"name": name}, content_type="application/json")
    assert made.status_code == 201, made.text
    return {"Authorization": f"Bearer {made.json()['token']}"}


def test_three_tournaments_of_120_new_guests_refuse_nobody_though_half_mistype_the_code():
    client = Client()
    for _ in range(3):
        event = Event(0)
        join = f"/api/v1/tournaments/{event.code}/join"
        for number in range(120):
            pupil = new_guest(client, f"Pupil {number}")
            if number % 2:
                assert client.post(join.replace(event.code, "22"), headers=pupil).status_code == 404
            assert client.post(join, headers=pupil).status_code == 200
        one_more = client.post(join, headers=new_guest(client, "One more"))
        assert refusal(one_more) == (409, "tournament_full")
        assert [len(table["entrants"]) for table in event.start().seen()["tables"]] == [5] * 24


def test_joining_again_and_again_makes_room_for_only_so_many_guests(monkeypatch):
    three = replace(guests.NEW_GUESTS, count=3)
    monkeypatch.setattr(guests, "NEW_GUESTS", three)
    monkeypatch.setattr(entering, "ALLOWANCES", replace(entering.ALLOWANCES, count=2))
    guests.create_guest("First", "127.0.0.1")
    event = Event(1)
    for _ in range(5):
        event.ask(event.entrants[0], "leave")
        event.ask(event.entrants[0], "join")
    for _ in range(4):
        guests.create_guest("Another", "127.0.0.1")
    with pytest.raises(RateLimited):
        guests.create_guest("Too many", "127.0.0.1")
