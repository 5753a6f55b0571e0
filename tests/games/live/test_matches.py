"""Whole matches over real sockets, and what the database has of them afterwards."""

import json
import re
import sys

import pytest

from harness.client import Socket, eventually, play, record_of, start_match
from harness.server import QUICK_BOTS, SHORT_PATH, UVICORN

FAST = {"SLEEP_RATE_LIMITS": "off", "SLEEP_TIMING": QUICK_BOTS}


async def play_and_check(servers, seats, **setup):
    code, _, sockets = await start_match(servers, people=seats, limit=2, **setup)
    watcher = await Socket.seated(servers[-1], code.lower())
    await play(sockets)
    await watcher.until(lambda view: view["phase"] == "over")

    def finished():
        record = record_of(servers[0], code)
        return record["status"] == "finished" and record

    record = await eventually(finished, "the record")
    for socket in sockets:
        final = socket.view
        results = {view["round"]: view for view in socket.views if view["result"]}
        assert record["winners"] == final["winners"]
        assert record["seats"] == [
            {field: seat[field] for field in ("name", "bot", "caught", "place", "points")}
            for seat in final["seats"]
        ]
        assert [each | {"moves": len(each["moves"])} for each in record["rounds"]] == [
            {
                "number": number,
                "dealer": view["dealer"],
                "passes": view["passes"],
                "opener": view["opener"],
                "caught": view["result"]["caught"],
                "reason": view["result"]["reason"],
                "reactions": view["result"]["reactions"],
                "penalised": view["result"]["penalised"],
                "moves": view["passes"],
            }
            for number, view in results.items()
        ]
    for socket in [*sockets, watcher]:
        versions = [view["version"] for view in socket.views]
        assert versions == sorted(set(versions))
        for view in socket.views:
            if view["result"] is None:
                named = re.findall(r'"([A2-9TJQK][SHDC])"', json.dumps(view))
                assert named == view["hand"]
    assert all(view["hand"] == [] and view["you"] is None for view in watcher.views)

    latecomer = await Socket.seated(servers[0], code)
    assert latecomer.view["result"] == sockets[0].view["result"]
    for socket in [*sockets, watcher, latecomer]:
        await socket.close()


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6])
async def test_embedded_record_equals_what_the_seats_saw(site, seats):
    await play_and_check([site], seats)


async def test_record_equals_what_the_seats_saw_on_two_servers_with_redis_and_postgres(
    start_server, redis_server, postgres_server
):
    urls = {"REDIS_URL": redis_server.url, "DATABASE_URL": postgres_server.url}
    servers = [start_server(**urls, **FAST) for _ in range(2)]
    for seats in range(2, 7):
        await play_and_check(servers, seats)


async def test_bots_play_on_the_stored_timers(start_server):
    quick_calls = "easy_call=60,medium_call=40,hard_call=20"
    server = start_server(SLEEP_RATE_LIMITS="off", SLEEP_TIMING=f"{QUICK_BOTS},{quick_calls}")
    await play_and_check([server], 1, bots=["easy", "medium", "hard"])


@pytest.mark.parametrize(
    "launcher",
    [UVICORN, UVICORN + SHORT_PATH, (sys.executable, "-m", "daphne", "config.asgi:application")],
    ids=["uvicorn", "uvicorn-short-path", "daphne"],
)
async def test_plain_asgi_servers_host_a_match(start_server, redis_server, launcher):
    command = [*launcher, "--port", "{port}"]
    await play_and_check([start_server(command=command, REDIS_URL=redis_server.url, **FAST)], 3)
