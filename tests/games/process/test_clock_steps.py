"""The machine's clock is set back an hour, or on a day, under real servers and a real Redis."""

import asyncio
import socket

import pytest

from games.engine.errors import Unavailable
from games.engine.redis import RedisStore
from games.engine.store import ABSENT, Commit
from harness.client import eventually, play, post, reconnect, record_of, start_match
from harness.entrants import open_tournament, play_table, sheet_of
from harness.processes import PATIENCE
from harness.redis import RedisServer
from harness.server import environment
from tests.support.wall_clock import WallClock

HOUR = 3600
TIMING = "heartbeat=100,sweep=100,result=50,interval=3000,away=2000,request=2000"
SETTINGS = {"SLEEP_RATE_LIMITS": "off", "SLEEP_TIMING": TIMING}


@pytest.fixture
def wall_clock(tmp_path):
    return WallClock(tmp_path)


@pytest.fixture
def redis(tmp_path, wall_clock):
    redis = RedisServer(tmp_path, "--save", "")
    redis.popen_options["env"] = environment(**wall_clock.environment)
    yield redis.start()
    redis.kill()


async def reach_an_interval(server):
    code, organiser, tokens = await asyncio.to_thread(
        open_tournament, server, 4, game="donkey", heats=2, rounds=1
    )
    post(server, f"tournaments/{code}/start", organiser)
    go = asyncio.Event()
    go.set()
    tables = {token: sheet_of(server, code, token)["table"] for token in tokens}
    await asyncio.gather(*(play_table([server], tables[token], token, go) for token in tokens))
    await eventually(lambda: sheet_of(server, code)["status"] == "interval", "the interval")
    return code


@pytest.mark.parametrize("restart", [False, True], ids=["running", "restarted"])
@pytest.mark.parametrize("store", ["memory", "redis"])
async def test_tables_and_tournaments_go_on(request, start_server, wall_clock, store, restart):
    if store == "redis":
        settings = SETTINGS | {"REDIS_URL": request.getfixturevalue("redis").url}
    else:
        settings = SETTINGS | wall_clock.environment
    server = start_server(**settings)
    table, tokens, sockets = await start_match(server, limit=1, turn_seconds=0)
    tournament = await reach_an_interval(server)
    # Only a timer brings the stand-in for the player whose turn it is.
    staying = 1 - sockets[0].view["turn"]
    await sockets[1 - staying].close()
    await sockets[staying].until(lambda view: not view["seats"][1 - staying]["online"])

    if restart:
        server.kill()
    wall_clock.step(-HOUR)
    server.start()

    await (await reconnect([server], table, tokens[staying])).until(lambda view: view["passes"])
    await eventually(lambda: sheet_of(server, tournament)["heat"] == 2, "the next heat")
    await play([await reconnect([server], table, token) for token in tokens])


@pytest.mark.parametrize("store", ["memory", "redis"])
async def test_after_a_days_sleep_a_tournament_ends_as_a_table_does(
    request, start_server, wall_clock, store
):
    settings = SETTINGS | {"SLEEP_TIMING": TIMING.replace("interval=3000", "interval=600000")}
    if store == "redis":
        settings["REDIS_URL"] = request.getfixturevalue("redis").url
    server = start_server(**settings, **wall_clock.environment)
    table, *_ = await start_match(server, turn_seconds=0)
    tournament = await reach_an_interval(server)

    wall_clock.step(25 * HOUR)

    await eventually(lambda: record_of(server, table).get("status") == "abandoned", "the table")
    await eventually(lambda: sheet_of(server, tournament)["status"] == "finished", "the end")
    assert sheet_of(server, tournament)["heat"] == 1


def test_a_request_that_never_ends_is_still_cut_off(start_server, wall_clock):
    server = start_server(**SETTINGS, **wall_clock.environment)
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as client:
        client.sendall(b"GET /")
        assert server.is_ready()  # So it has read those bytes, too.
        wall_clock.step(-HOUR)
        assert client.recv(4096).startswith(b"HTTP/1.1 408")


async def test_servers_share_one_clock_through_a_step_and_its_correction(redis, wall_clock):
    stores = [RedisStore(redis.url) for _ in range(3)]
    await stores[0].beat("first", 4000)
    started = stores[0].now()
    for step, newcomer in zip((-HOUR, HOUR), stores[1:], strict=True):
        wall_clock.step(step)
        await newcomer.beat("newcomer", 4000)
        await stores[0].beat("first", 4000)
        await newcomer.beat("newcomer", 4000)
        assert started <= stores[0].now() < started + HOUR * 500
        assert abs(newcomer.now() - stores[0].now()) < 1000
    for store in stores:
        await store.close()


async def test_a_refused_move_is_not_applied_late_after_a_step(redis, wall_clock):
    store = RedisStore(redis.url)
    await store.beat("node", 4000)
    wall_clock.step(-HOUR)
    await store.beat("node", 4000)
    assert await store.commit(Commit("A", ABSENT, 1, b"first", None, False)) is None
    with redis.frozen(), pytest.raises(Unavailable):
        await store.commit(Commit("A", 1, 2, b"late", None, False))
    assert (await store.load("A")).state == b"first"
    await store.close()
