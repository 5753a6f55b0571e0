"""The table socket as the interface describes it."""

import asyncio
import json
import re

import httpx
import pytest
from django.urls import reverse
from websockets.asyncio.client import connect

from harness.client import Socket, guest, open_table, post, start_match


def passing(view, **changes):
    card = view["hand"][0] if view["hand"] else "AS"
    return {
        "type": "pass",
        "round": view["round"],
        "passes": view["passes"],
        "card": card,
    } | changes


async def test_a_lobby_view_shows_free_seats_as_null(site):
    code, [token] = open_table(site, people=1, seats=3, bots=["hard"])
    view = (await Socket.seated(site, code, token)).view
    assert (view["phase"], view["round"], view["you"], view["hand"]) == ("lobby", 0, 0, [])
    assert [seat and seat["bot"] for seat in view["seats"]] == [None, None, "hard"]
    assert view["seats"][1] is None


async def test_a_watcher_is_seated_on_the_same_socket_on_joining(site):
    code, _ = open_table(site, people=1, seats=2)
    token = guest(site)
    socket = await Socket.seated(site, code, token)
    assert (socket.view["you"], socket.view["watchers"]) == (None, 1)
    post(site, f"tables/{code}/join", token)
    await socket.until(lambda view: view["you"] == 1 and view["seats"][1]["online"])
    assert socket.view["watchers"] == 0


async def test_every_socket_of_a_seat_gets_its_views_and_may_act(site):
    code, tokens, sockets = await start_match(site)
    turn = sockets[0].view["turn"]
    second = await Socket.seated(site, code, tokens[turn])
    assert await second.refusal(passing(second.view)) is None
    await sockets[turn].until(lambda view: view["passes"] == 1)
    assert sockets[turn].view["hand"] == second.view["hand"]


async def test_moves_are_refused_by_the_first_reason_that_applies(site):
    code, _, sockets = await start_match(site)
    turn = sockets[0].view["turn"]
    giver, waiter, watcher = sockets[turn], sockets[1 - turn], await Socket.seated(site, code)
    before = giver.view
    theirs = waiter.view["hand"][0]
    for socket, message, expected in [
        (watcher, {"type": "pass"}, "bad_message"),
        (watcher, passing(before, round=9), "not_seated"),
        (waiter, passing(before, round=2), "stale"),
        (waiter, passing(before, passes=1), "stale"),
        (waiter, passing(before), "not_your_turn"),
        (giver, passing(before, card=theirs), "not_in_hand"),
        (giver, passing(before, card="no card"), "not_in_hand"),
        (giver, {"type": "call", "round": 2}, "stale"),
        (giver, {"type": "ready", "round": 2}, "wrong_phase"),
        (sockets[1], {"type": "pause"}, "not_host"),
    ]:
        [reply] = await socket.replies_to(message | {"id": 7})
        assert (reply["type"], reply["id"], reply["code"]) == ("refused", 7, expected)
        assert reply["message"]
    assert (giver.view["hand"], giver.view["passes"]) == (before["hand"], 0)


async def test_a_repeated_pass_acts_once(site):
    *_, sockets = await start_match(site)
    giver = sockets[sockets[0].view["turn"]]
    message = passing(giver.view)
    assert [reply["code"] for reply in await giver.replies_to(message, message)] == ["stale"]
    assert giver.view["passes"] == 1


async def test_nobody_else_hears_of_a_refusal(site):
    *_, (one, two) = await start_match(site)
    seen = len(two.views)
    assert await one.refusal({"type": "call", "round": 2}) == "stale"
    assert (await two.replies_to(), len(two.views)) == ([], seen)


@pytest.mark.parametrize(
    "frame",
    [
        b'{"type": "ping"}',
        "",
        "[]",
        "[" * 4000,
        '{"type": "shout"}',
        '{"type": "ready"}',
        '{"type": "ready", "round": "1"}',
        '{"type": "ready", "round": true}',
        '{"type": "ready", "round": -1}',
        '{"type": "call", "round": 1, "reaction_ms": -1}',
        '{"type": "call", "round": 1, "reaction_ms": NaN}',
        '{"type": "call", "round": 1, "reaction_ms": 1e999}',
        '{"type": "pass", "round": 1, "passes": 0, "card": "\\ud800", "id": "\\ud800"}',
    ],
    ids=lambda frame: repr(frame[:60]),
)
async def test_a_malformed_message_is_named_and_the_socket_stays_open(site, frame):
    code, [token] = open_table(site, people=1, seats=2)
    assert await (await Socket.seated(site, code, token)).refusal(frame) == "bad_message"


async def test_refusals_are_in_the_clients_language(site):
    code, _ = open_table(site)
    socket = await Socket.seated(site, code, headers={"Accept-Language": "it-IT,it;q=0.9"})
    [reply] = await socket.replies_to({"type": "ready", "round": 1})
    assert "tavolo" in reply["message"]


async def test_close_codes_come_after_accepting(site):
    code, _ = open_table(site)
    assert await (await Socket.open(site, code, "not a token")).closed() == 4401
    assert await (await Socket.open(site, "ZZZZZZ")).closed() == 4404
    assert await (await Socket.open(site, "%00")).closed() == 4404


async def test_a_cookie_counts_only_from_this_sites_origin(site):
    async with httpx.AsyncClient(base_url=site.url, verify=False, timeout=60) as browser:
        await browser.get("/")
        form = {"csrfmiddlewaretoken": browser.cookies["sleep_csrf"]}
        seated = await browser.post(reverse("play_now"), data=form)
        code = seated.headers["Location"].split("/")[2]
        cookie = {"Cookie": "; ".join(map("=".join, browser.cookies.items()))}

    async def seat(query="", **headers):
        return (await Socket.seated(site, code, headers=cookie | headers, query=query)).view["you"]

    assert await seat(Origin=site.url) == 0
    assert await seat("?watch=1", Origin=site.url) is None
    assert await seat("?" + "a&" * 1500, Origin=site.url) == 0
    assert await seat() is None
    for origin in ("http://elsewhere.example", f"http://127.0.0.1:{site.port + 1}", "null"):
        assert await seat(Origin=origin) is None
    assert "SLEEP_PUBLIC_URL" in site.log_text()


async def test_the_list_socket_tells_of_a_new_public_table(site):
    async with connect(f"{site.ws_url}/ws/v1/lobby", proxy=None) as socket, asyncio.timeout(60):
        assert json.loads(await socket.recv()) == {"type": "changed"}
        open_table(site, people=1, seats=2, public=True)
        assert json.loads(await socket.recv()) == {"type": "changed"}


async def test_revoking_a_token_closes_its_sockets_on_every_server(start_server, redis_server):
    servers = [start_server(REDIS_URL=redis_server.url) for _ in range(2)]
    async with httpx.AsyncClient(base_url=servers[0].url, verify=False, timeout=60) as browser:

        async def submit(route, **form):
            form["csrfmiddlewaretoken"] = browser.cookies["sleep_csrf"]
            return (await browser.post(route, data=form, follow_redirects=True)).text

        await browser.get(reverse("account_signup"))
        password = "a long pillow"
        await submit(
            reverse("account_signup"), username="Ada", password1=password, password2=password
        )
        page = await submit(reverse("account_make_token"), label="script")
        token = re.search(r"sleep_\w+", page)[0]
        page = (await browser.get(reverse("account"))).text
        code = post(servers[0], "tables", token, seats=2)["code"]
        sockets = [await Socket.seated(server, code, token) for server in servers]
        await submit(re.search(r"/account/tokens/\d+/revoke/", page)[0])
    assert [await socket.closed() for socket in sockets] == [4401, 4401]
