"""What strangers can hold open, on a real server that may have few files."""

import asyncio
import json
import re
import socket
from contextlib import AsyncExitStack

import pytest
from websockets.asyncio.client import connect

from games.live.capacity import Capacity
from harness.client import Socket, api, eventually, guest, make_passes, post, start_match
from harness.processes import PATIENCE
from harness.server import SLEEP_GAME

FEW = Capacity(files=256)


@pytest.fixture
def small_server(start_server):
    """It believes X-Forwarded-For, so that a test can come from many addresses."""
    limited = ["sh", "-c", f'ulimit -n {FEW.files} && exec "$@"', "sh"]
    command = [*limited, *SLEEP_GAME, "serve", "--port", "{port}"]
    return start_server(command=command, SLEEP_PUBLIC_URL="http://sleep.example")


@pytest.fixture
async def held():
    async with AsyncExitStack() as stack:
        yield stack


async def is_let_in(held, server, path, address="192.0.2.1", token=None):
    headers = {"X-Forwarded-For": address} | ({"Authorization": f"Bearer {token}"} if token else {})
    options = {"additional_headers": headers, "proxy": None, "max_queue": None}
    opened = await held.enter_async_context(
        connect(server.ws_url + path, open_timeout=PATIENCE, **options)
    )
    if json.loads(await opened.recv()).get("code") != "rate_limited":
        return True
    await opened.wait_closed()
    assert opened.close_code == 4429
    return False


def leave_idle(held, server, count, saying=b""):
    for _ in range(count):
        idle = held.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
        idle.sendall(saying)


def test_the_usual_1024_files_hold_a_school_twice_over():
    usual, people = Capacity(files=1024), 2 * 4 * 30
    assert usual.sockets_an_address >= 2 * people
    assert usual.onlookers_an_address >= people
    assert Capacity(files=65_536).notice() == ""


async def test_onlookers_of_every_kind_share_a_limit_and_leave_room_to_play(small_server, held):
    server, token = small_server, guest(small_server)
    table = post(server, "tables", token, seats=2)["code"]
    tournament = post(server, "tournaments", token)["code"]
    own = [f"/ws/v1/tables/{table}", f"/ws/v1/tournaments/{tournament}"]
    paths = ["/ws/home", "/ws/v1/lobby", "/ws/learn/pig", *own]

    async def let_in_from(address, count):
        return [await is_let_in(held, server, paths[n % 5], address) for n in range(count)]

    most = FEW.onlookers_an_address
    assert await let_in_from("192.0.2.1", most + 4) == [True] * most + [False] * 4
    rest = FEW.onlookers - most
    assert await let_in_from("192.0.2.2", rest + 4) == [True] * rest + [False] * 4

    post(server, "groups", token, name="The Rossis")
    for path in (*own, "/ws/groups/1"):
        assert await is_let_in(held, server, path, token=token)
    assert server.log_text().count(f"limit of {most} sockets from one address") == 1
    assert "192.0.2" not in server.log_text()

    await held.aclose()
    assert all(await let_in_from("192.0.2.1", most))


async def test_seats_have_a_limit_too_and_leave_room_for_pages(small_server, held):
    server, token = small_server, guest(small_server)
    codes = [post(server, "tables", token, seats=2)["code"] for _ in range(20)]
    seats = iter([f"/ws/v1/tables/{code}" for code in codes] * 8)

    async def let_in_from(address, count):
        return [await is_let_in(held, server, next(seats), address, token) for _ in range(count)]

    most = FEW.sockets_an_address
    assert await let_in_from("2001:db8::1", most) == [True] * most
    assert await let_in_from("2001:db8::2", 1) == [False]
    rest = FEW.sockets - most
    assert await let_in_from("192.0.2.2", rest + 1) == [True] * rest + [False]
    assert api(server, "GET", "tables").status_code == 200


async def test_idle_connections_give_way_to_as_many_players_as_the_start_promised(
    small_server, held
):
    server = small_server
    said = await eventually(lambda: re.search(r"for (\d+) players", server.log_text()), "a notice")
    promised = int(said[1])
    assert promised > 33
    _, _, playing = await start_match(server)

    leave_idle(held, server, 100)
    leave_idle(held, server, 100, saying=b"GET / HTTP/1.1\r\n")
    leave_idle(held, server, 100, saying=b"GET /robots.txt HTTP/1.1\r\nHost: x\r\n\r\n")

    for _ in range(promised // 4):
        playing += (await start_match(server, people=4))[2]
    await make_passes(playing[:2], 2)
    assert not any(each.is_closed for each in playing)
    assert server.log_text().count("closing idle connections") == 1
    await asyncio.gather(*map(Socket.close, playing))


@pytest.mark.parametrize(("limits", "ninth"), [("on", False), ("off", True)])
async def test_a_player_has_a_group_or_a_tournament_open_8_times(start_server, held, limits, ninth):
    server = start_server(SLEEP_RATE_LIMITS=limits)
    token = guest(server)
    post(server, "groups", token, name="The Rossis")
    tournament = post(server, "tournaments", token)["code"]
    for path in ("/ws/groups/1", f"/ws/v1/tournaments/{tournament}"):
        opening = [is_let_in(held, server, path, token=token) for _ in range(9)]
        assert sorted(await asyncio.gather(*opening)) == [ninth] + [True] * 8
