"""Sockets that come together are looked up together, and each is judged as it would be alone."""

import asyncio
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.http import Http404
from django.utils import timezone

from accounts import tokens
from accounts.limits import RateLimited
from accounts.models import Player
from games.codes import UNKNOWN_CODES
from games.engine.errors import Unavailable
from games.live import arrivals
from games.live.arrivals import Arrival, Known, look_up
from games.live.consumers import TableConsumer
from games.live.identity import BadToken, Credentials
from tests.games.visitors import account, guest

pytestmark = pytest.mark.usefixtures("runtime")


def cookie_of(visitor):
    return Credentials(session_key=visitor.session.session_key)


def token_of(visitor):
    return Credentials(token=tokens.issue(Player.objects.get(pk=visitor.id)))


def test_a_crowd_costs_four_queries(django_assert_num_queries):
    crowd = [guest(f"Guest {number}") for number in range(6)]
    seats = [(each, each.open_table()) for each in crowd]
    coming = [Arrival(way(each), c.lower()) for each, c in seats for way in (cookie_of, token_of)]
    with django_assert_num_queries(4):
        found = look_up(coming)
    assert found == [Known(each.id, False, code) for each, code in seats for _ in range(2)]


def test_ended_credentials_open_no_seat_and_spoil_nobody_elses():
    ada, expired, banned, changed, forged = map(account, ["Ada", "Bo", "Cy", "Di", "Ed"])
    code = ada.open_table()
    ended = [*map(cookie_of, (expired, banned, changed, forged)), Credentials(session_key="\0")]
    Session.objects.filter(pk=ended[0].session_key).update(
        expire_date=timezone.now() - timedelta(1)
    )
    Session.objects.filter(pk=ended[3].session_key).update(session_data="forged")
    bad_tokens = [token_of(banned), Credentials(token=""), Credentials(token="sleep_0")]
    Player.objects.filter(pk=banned.id).update(is_active=False)
    Player.objects.filter(pk=changed.id).update(password="another")

    found = look_up([Arrival(each, code) for each in (cookie_of(ada), *ended, *bad_tokens)])

    assert found[:6] == [Known(ada.id, True, code), *[Known(None, False, code)] * 5]
    assert list(map(type, found[6:])) == [BadToken] * 3


def test_guesses_that_come_together_are_counted_one_by_one():
    ada = guest("Ada")
    code = ada.open_table()
    guesses = [*(f"{n:06}" for n in range(UNKNOWN_CODES.count)), code]
    coming = [Arrival(Credentials(), typed, "192.0.2.1") for typed in guesses]
    *wrong, right, own = look_up([*coming, Arrival(cookie_of(ada), code, "192.0.2.1")])
    assert set(map(type, wrong)) == {Http404}
    assert isinstance(right, RateLimited)
    assert own == Known(ada.id, False, code)


def test_an_outage_is_told_to_all_who_wait_and_then_forgotten(runtime, monkeypatch):
    async def come():
        three = [runtime.arrivals.identify(Arrival(Credentials())) for _ in range(3)]
        return await asyncio.gather(*three, return_exceptions=True)

    def fail(batch):
        raise Unavailable

    with monkeypatch.context() as patch:
        patch.setattr(arrivals, "look_up", fail)
        assert list(map(type, runtime.call(come()))) == [Unavailable] * 3
    assert runtime.call(come()) == [Known(None, False, "")] * 3


def test_a_socket_that_closes_while_it_waits_costs_no_query(runtime, monkeypatch):
    code, looked_up = guest("Ada").open_table(), []
    monkeypatch.setattr(arrivals, "look_up", lambda each: looked_up.extend(each) or look_up(each))

    async def come_and_go(stays):
        runtime.arrivals.door = asyncio.Semaphore(0)
        events, sent = asyncio.Queue(), asyncio.Queue()
        route = {"kwargs": {"code": code}}
        scope = {"type": "websocket", "path": "/", "headers": [], "url_route": route}
        consumer = asyncio.create_task(TableConsumer()(scope, events.get, sent.put))
        events.put_nowait({"type": "websocket.connect"})
        assert (await sent.get())["type"] == "websocket.accept"
        if stays:
            runtime.arrivals.door.release()
            assert '"view"' in (await sent.get())["text"]
        events.put_nowait({"type": "websocket.disconnect"})
        runtime.arrivals.door.release()
        await consumer

    runtime.call(come_and_go(stays=False))
    assert looked_up == []
    runtime.call(come_and_go(stays=True))
    assert len(looked_up) == 1
