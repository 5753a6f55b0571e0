"""Servers that are killed or stopped under a match."""

import asyncio
import sqlite3
from contextlib import closing, suppress

import httpx
import pytest

from harness.client import (
    Socket,
    api,
    eventually,
    guest,
    make_passes,
    open_table,
    play,
    reconnect,
    record_of,
    start_match,
)

TIMING = "bot_pass_min=5,bot_pass_max=10,result=300,heartbeat=100,silence=2000"
SETTINGS = {"SLEEP_RATE_LIMITS": "off", "SLEEP_TIMING": TIMING}
CARDS = ("hand", "round", "dealer", "turn", "passes", "stock", "discards")


def cards_of(view):
    return {name: view[name] for name in CARDS}


@pytest.fixture
def servers(start_server, redis_server):
    pair = [start_server(REDIS_URL=redis_server.url, wait=False, **SETTINGS) for _ in range(2)]
    return [server.wait_until_ready() for server in pair]


async def test_killing_a_server_just_after_a_reshuffle_keeps_hands_and_stock(servers):
    code, tokens, sockets = await start_match(servers, people=6, limit=1, turn_seconds=0)
    await make_passes(sockets, 6 * 28)
    assert (sockets[0].view["stock"], sockets[0].view["discards"]) == (27, 0)
    servers[0].kill()
    for seat in (0, 2, 4):
        before = sockets[seat].view
        sockets[seat] = await reconnect(servers, code, tokens[seat])
        assert cards_of(sockets[seat].view) == cards_of(before)
        assert sockets[seat].view["version"] > before["version"]
    await play(sockets)
    await eventually(lambda: record_of(servers[1], code)["status"] == "finished", "the record")


async def test_bots_and_clocks_go_on_without_the_server_that_set_them(servers):
    code, tokens, _ = await start_match(servers[0], people=2, bots=["easy"], turn_seconds=5)
    # Somebody has to be there, or the match would wait.
    idler = await Socket.seated(servers[1], code, tokens[1])
    passes = (await idler.until(lambda view: view["turn"] in (0, 1)))["passes"]
    servers[0].kill()
    # The turn clock passes for seat 1 at the latest on its second ring, and then the bot plays.
    await idler.until(lambda view: view["passes"] > passes and view["turn"] == 0)


async def test_only_those_who_reconnect_are_present_after_a_kill(servers):
    code, tokens = open_table(servers[0], people=3)
    for token in tokens:
        await Socket.seated(servers[0], code, token)
    servers[0].kill()
    back = await reconnect(servers, code, tokens[1])
    await back.until(
        lambda view: [seat["online"] for seat in view["seats"]] == [False, True, False]
    )


async def test_a_kill_in_a_race_catches_nobody(servers):
    *_, sockets = await start_match(servers, people=3)
    await make_passes(sockets, 200)
    servers[1].kill()
    await sockets[0].send(type="call", round=1)
    await sockets[2].send(type="call", round=1)
    view = await sockets[0].until(lambda view: view["phase"] != "race")
    assert (view["redealt"], view["round"], view["passes"]) == ("outage", 1, 0)
    assert [seat["caught"] for seat in view["seats"]] == [0, 0, 0]


async def test_a_rolling_restart_loses_nothing(servers):
    code, tokens, sockets = await start_match(servers, people=2, limit=2, turn_seconds=0)
    for leaving, staying in (servers, reversed(servers)):
        await make_passes(sockets, 5)
        moving = [seat for seat, socket in enumerate(sockets) if socket.server is leaving]
        assert await asyncio.to_thread(leaving.stop) == 0
        for seat in moving:
            assert await sockets[seat].closed() == 4503
            before, sockets[seat] = (
                sockets[seat].view,
                await Socket.seated(staying, code, tokens[seat]),
            )
            assert cards_of(sockets[seat].view) == cards_of(before)
        await asyncio.to_thread(leaving.start)
    await play(sockets)
    assert not any(view["redealt"] for socket in sockets for view in socket.views)


async def test_a_stopping_server_lets_a_race_finish_and_records_it(start_server):
    server = start_server(**SETTINGS)
    code, _, sockets = await start_match(server, people=2, limit=1)
    bystander = await Socket.seated(server, open_table(server)[0])
    await make_passes(sockets, 200)
    stopping = asyncio.create_task(asyncio.to_thread(server.stop))
    assert await bystander.closed() == 4503
    await play(sockets)
    assert (await sockets[0].closed(), await stopping) == (4503, 0)
    assert record_of(server.start(), code)["winners"] == sockets[0].view["winners"]


async def test_a_killed_embedded_server_resumes_from_the_last_recorded_round(start_server):
    server = start_server(**SETTINGS)
    lobby, waiting = open_table(server, people=2, seats=4, bots=["hard"])
    code, tokens, sockets = await start_match(server, people=3, limit=2)
    await play(sockets, until=lambda view: view["round"] == 2)
    await eventually(lambda: record_of(server, code)["rounds"], "the first round")
    before = sockets[0].view
    server.kill()
    server.start()

    sockets = [await Socket.seated(server, code, token) for token in tokens]
    view = sockets[0].view
    assert (view["round"], view["dealer"], view["passes"]) == (2, before["dealer"], 0)
    assert [s["caught"] for s in view["seats"]] == [s["caught"] for s in before["seats"]]
    assert (view["redealt"], view["paused"]) == ("restart", None)
    assert view["version"] > before["version"]
    await play(sockets)

    seats = (await Socket.seated(server, lobby, waiting[1])).view["seats"]
    assert [seat and seat["name"] for seat in seats] == ["Player 0", "Player 1", None, "Dormouse"]


async def test_a_stopping_server_finishes_the_requests_under_way(start_server):
    server = start_server(forked=False, **SETTINGS)  # A fork skips the end of Python's own exit.
    token, made = guest(server), []

    def make_tables():
        with suppress(httpx.TransportError):
            while len(made) < 5000:
                made.append(api(server, "POST", "tables", token, json={"seats": 2}).status_code)

    makers = [asyncio.create_task(asyncio.to_thread(make_tables)) for _ in range(4)]
    await eventually(lambda: len(made) > 8, "some tables")
    assert await asyncio.to_thread(server.stop) == 0
    await asyncio.gather(*makers)
    with closing(sqlite3.connect(server.data_dir / "sleep.sqlite3")) as database:
        assert database.execute("SELECT count(*) FROM games_game").fetchone() == (made.count(201),)
