"""Making codes, and the limit on wrong ones."""

from dataclasses import replace

import pytest

from accounts.limits import RateLimited
from games import codes
from games.live.arrivals import Arrival, look_up
from games.live.identity import Credentials
from tests.games.visitors import Visitor, guest
from tests.gatherings.groups.support import group_of
from tests.gatherings.tournaments.support import Event

pytestmark = pytest.mark.usefixtures("runtime")

SCHOOL = "192.0.2.1"


def test_a_code_that_is_taken_is_drawn_again(monkeypatch):
    taken = guest("Ada").open_table()
    drawn = iter([taken, "K7QX2M"])
    monkeypatch.setattr(codes, "new_code", lambda length: next(drawn))
    assert guest("Bob").open_table() == "K7QX2M"


def test_a_pasted_message_leads_to_a_tournament_or_a_group_too():
    for folder, code in (("tournaments", Event(0).code), ("groups", group_of(guest("Ada")).code)):
        found = Visitor().get("/find/", {"code": f"Our code is {code}, see you!"})
        assert found.url == f"/{folder}/{code}/"


def test_only_the_likeliest_words_of_a_message_are_looked_up():
    message = "Please answer, dearest: SECRET number b2ch6e"
    assert codes.likely_codes(message) == ["b2ch6e", "SECRET", "answer", message]


@pytest.fixture(params=["/t/{}/", "/api/v1/matches/{}", "/tournaments/{}/", "/groups/{}/"])
def kind(request):
    """The address of a kind of page, and two codes that are right for it."""
    if "tournaments" in request.param:
        return request.param, Event(0).code, Event(0).code
    if "groups" in request.param:
        return request.param, group_of(guest("Ada")).code, group_of(guest("Bob")).code
    return request.param, guest("Ada").open_table(), guest("Bob").open_table()


def test_the_limit_counts_different_codes_and_spares_those_already_opened(kind, monkeypatch):
    monkeypatch.setattr(codes, "UNKNOWN_CODES", replace(codes.UNKNOWN_CODES, count=3))
    path, opened, unopened = kind
    first, *others = (digit * len(opened) for digit in "0123")

    def status(code):
        return Visitor(REMOTE_ADDR=SCHOOL).get(path.format(code)).status_code

    assert [status(first) for _ in range(5)] == [404] * 5
    assert status(opened) == 200
    assert Visitor().get(path.format(unopened)).status_code == 200
    assert list(map(status, others)) == [404, 404, 429]
    assert list(map(status, [opened, unopened, first])) == [200, 429, 429]


def test_a_code_that_a_socket_opened_works_past_the_limit():
    opened, unopened = guest("Ada").open_table(), guest("Bob").open_table()
    typed = [opened, *(f"{n:06}" for n in range(codes.UNKNOWN_CODES.count)), opened, unopened]
    *_, again, other = look_up([Arrival(Credentials(), code, SCHOOL) for code in typed])
    assert (again.code, type(other)) == (opened, RateLimited)
