"""Limits, on two servers that must share them."""

import asyncio
import socket

import pytest

from harness.client import Socket, api, guest, open_table, post


@pytest.fixture
def servers(start_server, redis_server):
    pair = [start_server(REDIS_URL=redis_server.url, wait=False) for _ in range(2)]
    return [server.wait_until_ready() for server in pair]


def assert_limited(response, naming):
    assert (response.status_code, response.json()["error"]["code"]) == (429, "rate_limited")
    assert naming in response.json()["error"]["message"]
    assert int(response.headers["Retry-After"]) > 0


async def assert_turned_away(socket, naming):
    assert await socket.closed() == 4429
    assert naming in socket.replies[0]["message"]


async def test_sockets_are_limited_by_seat_by_table_and_by_rate(servers):
    code, [token, _] = open_table(servers[0])
    own = [await Socket.seated(servers[n % 2], code, token) for n in range(8)]
    await assert_turned_away(await Socket.open(servers[0], code, token), "8")

    flood = [{"type": "ping", "id": n} for n in range(600)]
    for message in flood:
        await own[0].send(**message)
    await own[0].wait(lambda: len(own[0].replies) == len(flood))
    assert [reply["id"] for reply in own[0].replies] == list(range(600))
    assert {reply["type"] for reply in own[0].replies[:60]} == {"pong"}
    assert {reply.get("code") for reply in own[0].replies} == {None, "rate_limited"}

    for each in own[1:]:
        await each.close()
    watchers = [await Socket.seated(servers[n % 2], code) for n in range(200)]
    await assert_turned_away(await Socket.open(servers[1], code), "200")
    assert (await Socket.seated(servers[1], code, token)).view["you"] == 0
    await asyncio.gather(*(watcher.close() for watcher in watchers))


async def test_requests_are_limited_by_player_and_by_address(servers):
    token = guest(servers[0])
    codes = [post(servers[n % 2], "tables", token, seats=2)["code"] for n in range(20)]
    assert_limited(api(servers[0], "POST", "tables", token, json={"seats": 2}), "20")
    post(servers[1], f"tables/{codes.pop()}/leave", token)
    post(servers[0], "tables", token, seats=2)

    for n in range(199):
        guest(servers[n % 2])
    assert_limited(api(servers[0], "POST", "guests", json={"name": "Ada"}), "200")

    for n in range(100):
        assert api(servers[n % 2], "GET", f"matches/{n:06}").status_code == 404
    assert_limited(api(servers[0], "GET", "matches/ZZZZZZ"), "100")
    assert_limited(api(servers[1], "GET", f"matches/{codes[0]}"), "100")
    await assert_turned_away(await Socket.open(servers[0], codes[0]), "100")
    assert (await Socket.seated(servers[0], codes[0], token)).view["you"] == 0


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_64_kib_is_refused(site, chunked):
    def send(size):
        body = b'{"name": "Ada"}'.ljust(size)
        return api(site, "POST", "guests", content=iter([body]) if chunked else body)

    assert send(64 * 1024).status_code == 201
    for size in (64 * 1024 + 1, 5_000_000):
        response = send(size)
        assert (response.status_code, response.json()["error"]["code"]) == (413, "too_large")


def test_an_oversized_body_is_refused_before_it_is_sent(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=60) as client:
        client.sendall(
            b"POST /api/v1/guests HTTP/1.1\r\nHost: x\r\nContent-Length: 999999999\r\n\r\n"
        )
        assert client.recv(4096).startswith(b"HTTP/1.1 413")
