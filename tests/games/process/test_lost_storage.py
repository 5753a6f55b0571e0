"""Redis and the database failing under a match."""

import asyncio
import re
import sqlite3
import sys
from contextlib import closing

import httpx
import pytest

from games.engine.redis import DUE, STATES, VERSIONS
from harness.client import (
    Socket,
    api,
    eventually,
    make_passes,
    open_table,
    play,
    reconnect,
    record_of,
    start_match,
)
from tests.games.process.test_lost_server import SETTINGS, cards_of


def health(server):
    return httpx.get(f"{server.url}/healthz", timeout=60, verify=False).status_code


async def recorded_rounds(server, code):
    def finished():
        record = record_of(server, code)
        return record.get("status") == "finished" and record

    return [each["number"] for each in (await eventually(finished, "the record"))["rounds"]]


def all_rounds(sockets):
    return list(range(1, sockets[0].view["round"] + 1))


@pytest.fixture
def server(start_server, redis_server):
    return start_server(REDIS_URL=redis_server.url, **SETTINGS)


async def test_play_goes_on_from_the_same_cards_when_redis_comes_back(server, redis_server):
    code, tokens, sockets = await start_match(server, limit=1, turn_seconds=0)
    await make_passes(sockets, 3)
    giver = sockets[sockets[0].view["turn"]]
    before = giver.view
    move = {"type": "pass", "round": 1, "passes": 3, "card": before["hand"][0]}
    redis_server.stop()
    assert (await giver.refusal(move), health(server)) == ("unavailable", 503)
    refused = api(server, "POST", "tables", tokens[0], json={"seats": 2})
    assert (refused.status_code, refused.json()["error"]["code"]) == (503, "unavailable")
    assert await (await Socket.open(server, code)).closed() == 4503

    redis_server.start()
    await eventually(lambda: health(server) == 200, "health")
    assert cards_of((await Socket.seated(server, code, tokens[before["you"]])).view) == cards_of(
        before
    )
    assert await giver.refusal(move) is None
    await play(sockets)


async def test_a_race_that_redis_was_away_for_is_dealt_again(start_server, redis_server):
    server = start_server(REDIS_URL=redis_server.url, SLEEP_RATE_LIMITS="off")
    *_, sockets = await start_match(server, people=3)
    await make_passes(sockets, 200)
    redis_server.stop()
    stopped_at = asyncio.get_running_loop().time()
    loop = asyncio.get_running_loop()
    await eventually(lambda: health(server) == 503 and loop.time() > stopped_at + 3, "an outage")
    redis_server.start()
    view = await sockets[0].until(lambda view: view["phase"] != "race")
    assert (view["redealt"], view["round"], view["result"]) == ("outage", 1, None)


async def test_open_sockets_resume_from_the_record_when_redis_comes_back_empty(
    server, redis_server
):
    lobby, waiting = open_table(server, people=2, seats=3)
    code, _, sockets = await start_match(server, people=3, limit=2)
    await play(sockets, until=lambda view: view["round"] == 2)
    await eventually(lambda: record_of(server, code)["rounds"], "the first round")
    before = sockets[0].view
    redis_server.wipe()
    redis_server.start()

    for socket in sockets:
        view = await socket.until(lambda view: view["redealt"] == "restart" and not view["paused"])
        assert (view["round"], view["dealer"], view["passes"]) == (2, before["dealer"], 0)
        assert [s["caught"] for s in view["seats"]] == [s["caught"] for s in before["seats"]]
    await play(sockets)
    assert await recorded_rounds(server, code) == all_rounds(sockets)
    assert (await Socket.seated(server, lobby, waiting[1])).view["you"] == 1


async def test_lost_messages_between_servers_are_mended(server, start_server, redis_server):
    servers = [server, start_server(REDIS_URL=redis_server.url, **SETTINGS)]
    *_, sockets = await start_match(servers)
    with redis_server.client() as redis:
        redis.execute_command("ACL", "SETUSER", "default", "-publish")
        await make_passes(sockets, 4)
        assert redis.info("commandstats")["cmdstat_publish"]["rejected_calls"] > 0


async def test_a_corrupt_version_is_mended_like_a_lost_table(server, redis_server):
    code, _, sockets = await start_match(server)
    with redis_server.client() as redis:
        redis.hset(VERSIONS, code, "rubbish")
    await sockets[0].until(lambda view: view["redealt"] == "restart")


async def test_a_corrupt_table_is_rebuilt_and_no_other_notices(server, redis_server):
    code, tokens, broken = await start_match(server, limit=1)
    *_, sound = await start_match(server)
    await make_passes(sound, 2)
    await make_passes(broken, 2)
    with redis_server.client() as redis:
        state = redis.hget(STATES, code)
        redis.pipeline().hset(STATES, code, state[:-40]).hincrby(VERSIONS, code).execute()
    await make_passes(sound, 2)
    for socket in broken:
        await socket.until(lambda view: view["redealt"] == "restart" and not view["paused"])
    await play(broken)
    assert (sound[0].view["passes"], sound[0].view["redealt"]) == (4, None)
    log = server.log_text()
    assert f"table {code}: its state is corrupt" in log
    assert not re.search(r"\b[2-9TJQKA][SHDC]\b", log)
    assert not any(token in log for token in tokens)


async def test_rounds_played_without_the_database_are_stored_once(start_server, postgres_server):
    server = start_server(DATABASE_URL=postgres_server.url, **SETTINGS)
    code, _, sockets = await start_match(server, people=3, limit=2)
    postgres_server.kill()
    await play(sockets)
    record, status = await asyncio.gather(
        asyncio.to_thread(record_of, server, code), asyncio.to_thread(health, server)
    )
    assert (record["error"]["code"], status) == ("unavailable", 503)
    postgres_server.start()
    assert await recorded_rounds(server, code) == all_rounds(sockets)


@pytest.mark.skipif(sys.platform != "linux", reason="Use Linux to limit another process's files")
async def test_rounds_played_on_a_full_disk_are_stored_once(start_server):
    import resource

    server = start_server(**SETTINGS)
    code, _, sockets = await start_match(server, limit=2)
    room = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (4096, room[1]))
    await play(sockets)
    await eventually(lambda: "records: held up" in server.log_text(), "a failed write")
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, room)
    assert await recorded_rounds(server, code) == all_rounds(sockets)


async def test_a_held_write_does_not_touch_another_tables_race(start_server):
    server = start_server(**SETTINGS)
    first, _, finishing = await start_match(server, limit=1)
    second, _, racing = await start_match(server, people=4, limit=1)
    with closing(sqlite3.connect(server.data_dir / "sleep.sqlite3", timeout=60)) as database:
        database.execute("BEGIN IMMEDIATE")
        await play(finishing)
        await make_passes(racing, 200)
        for seat in (2, 0, 3):
            assert await racing[seat].refusal({"type": "call", "round": 1}) is None
        view = await racing[0].until(lambda view: view["phase"] == "over")
        assert record_of(server, first)["rounds"] == []
    times = view["result"]["reactions"]
    assert (view["called"], view["result"]["caught"]) == ([2, 0, 3], 1)
    assert times[2] <= times[0] <= times[3]
    assert await recorded_rounds(server, first) == await recorded_rounds(server, second) == [1]


async def test_a_frozen_redis_moves_no_refused_card_and_leaves_no_ghosts(server, redis_server):
    code, _, sockets = await start_match(server, turn_seconds=0)
    watchers = [await Socket.seated(server, code) for _ in range(8)]
    giver = sockets[sockets[0].view["turn"]]
    move = {"type": "pass", "round": 1, "passes": 0, "card": giver.view["hand"][0]}
    with redis_server.frozen():
        assert await giver.refusal(move) == "unavailable"
        for watcher in watchers:
            await watcher.close()
    assert (await giver.until(lambda view: view["watchers"] == 0))["passes"] == 0


async def test_redis_back_from_an_old_copy_does_not_undo_what_is_recorded(server, redis_server):
    code, _, sockets = await start_match(server, limit=1)
    with redis_server.client() as redis:
        copy = {key: redis.dump(key) for key in (VERSIONS, STATES, DUE)}
    await play(sockets)
    await recorded_rounds(server, code)
    final = sockets[0].view
    redis_server.stop()
    await eventually(lambda: "heartbeat: held up" in server.log_text(), "the outage")
    with server.frozen(), redis_server.start().client() as redis:
        for key, dump in copy.items():
            redis.restore(key, 0, dump, replace=True)
    view = await (await reconnect([server], code, None)).until(lambda view: view["phase"] == "over")
    assert view["result"] == final["result"]


async def test_a_full_redis_is_unhealthy(server, redis_server):
    with redis_server.client() as redis:
        redis.config_set("maxmemory", 1)
        await eventually(lambda: health(server) == 503, "a failed write")
        redis.config_set("maxmemory", 0)
        await eventually(lambda: health(server) == 200, "health")
