"""Upgrading a site that has Redis loses no seen move and no round."""

import asyncio
import json
import zipfile

import pytest
from django.urls import reverse

from games.engine import formats
from games.engine.redis import STATES, VERSIONS
from tests.gatherings.tournaments.audit import faults_in
from tests.gatherings.tournaments.programs import sheet_of
from tests.hosting import live_data
from tests.hosting.client import Visitor
from tests.hosting.keep_release import RELEASES
from tests.hosting.kept_site import finish_tournament
from tests.live.client import (
    Socket,
    api,
    eventually,
    make_passes,
    open_table,
    play,
    post,
    reconnect,
    record_of,
    start_match,
)
from tests.live.test_lost_server import SETTINGS, cards_of
from tests.support.server import manage


async def finished_record(server, code):
    def placed():
        record = record_of(server, code)
        return record["status"] == "finished" and record["seats"][0]["place"] and record

    return await eventually(placed, "the record")


def assert_as_seen(record, view):
    caught = [seat["caught"] for seat in view["seats"]]
    assert [each["number"] for each in record["rounds"]] == list(range(1, view["round"] + 1))
    assert [seat["caught"] for seat in record["seats"]] == caught
    places = [1 + sum(other < own for other in caught) for own in caught]
    if record["ending"] != "limit":
        places = [seat["place"] for seat in view["seats"]]
    assert [seat["place"] for seat in record["seats"]] == places
    for each in record["rounds"] if record["passing"] == "turns" else ():
        movers = [(each["dealer"] + 1 + n) % len(caught) for n in range(each["passes"])]
        assert [seat for seat, _ in each["moves"]] == movers


@pytest.mark.parametrize("kept", sorted(RELEASES.glob("*.live.json")), ids=lambda path: path.name)
async def test_a_releases_live_tables_go_on_and_its_queued_rounds_are_recorded(
    start_server, redis_server, tmp_path, kept
):
    tables, keys = json.loads(kept.read_text()).values()
    played = [name for name in tables if name not in ("lobby", "presented")]
    assert all(f"sleep:unwritten:{tables[name]['code']}" in keys for name in played)
    manage("restore", kept.with_suffix(".zip"), SLEEP_DATA_DIR=tmp_path)
    with redis_server.client() as client:
        live_data.load(client, keys)
    timing = f"{SETTINGS['SLEEP_TIMING']},{live_data.NEVER_ABANDONED},interval=600000"
    settings = SETTINGS | {"SLEEP_TIMING": timing, "REDIS_URL": redis_server.url}
    server = start_server(SLEEP_DATA_DIR=tmp_path, **settings)

    sockets = {}
    for name, table in tables.items():
        sockets[name] = [await Socket.seated(server, table["code"], t) for t in table["tokens"]]
        for socket, view in zip(sockets[name], table["views"], strict=True):
            before, after = live_data.essence_of(view), live_data.essence_of(socket.view)
            assert {part: after[part] for part in before} == before
    await asyncio.gather(*(play(sockets[name]) for name in played))
    for name in played:
        code = tables[name]["code"]
        record = await finished_record(server, code)
        assert_as_seen(record, sockets[name][0].view)
        for each in record["rounds"]:
            page = reverse("replay", args=[code, each["number"]])
            (await asyncio.to_thread(Visitor(server.url).get, page)).raise_for_status()
    if presented := tables.get("presented"):
        await assert_host_keeps_control(server, presented, sockets["presented"])
    if heat := tables.get("heat"):
        await assert_tournament_goes_on(server, heat)
    assert "corrupt" not in server.log_text()


async def assert_host_keeps_control(server, table, sockets):
    view, path = sockets[0].view, f"tables/{table['code']}"
    assert (view["locked"], view["presenter"]) == (True, "offline")
    assert view["seats"][1]["name"] == "Swift Otter"
    refused = api(server, "POST", f"{path}/join", table["removed"])
    assert refused.json()["error"]["code"] == "removed"
    post(server, f"{path}/start", table["presenter"], fill="easy")
    await sockets[0].until(lambda view: view["phase"] != "lobby")


async def assert_tournament_goes_on(server, heat):
    code = heat["tournament"]
    await eventually(lambda: sheet_of(server, code)["status"] == "interval", "the heat's score")
    first = sheet_of(server, code)["tables"]
    post(server, f"tournaments/{code}/next", heat["organiser"])
    result = await finish_tournament(server, code, heat["tokens"])
    points = {
        table["code"]: [seat["points"] for seat in record_of(server, table["code"])["seats"]]
        for table in first + result["tables"]
    }
    assert (result["status"], first[0]["code"]) == ("finished", heat["code"])
    assert list(faults_in(result, {1: first, 2: result["tables"]}, points)) == []


@pytest.fixture(params=["sqlite", "postgres"])
def start_release(request, start_server, redis_server, tmp_path):
    """Start 1.0.0 or this version, on one Redis and on a database that 1.0.0 makes."""
    settings = SETTINGS | {"REDIS_URL": redis_server.url, "SLEEP_DATA_DIR": tmp_path / "data"}
    settings["SLEEP_TIMING"] += ",look_in=300"
    if request.param == "postgres":
        cluster = request.getfixturevalue("postgres_cluster")
        cluster.use_new_database()
        settings["DATABASE_URL"] = cluster.url
    with zipfile.ZipFile(RELEASES / "sleep_game-1.0.0-py3-none-any.whl") as wheel:
        wheel.extractall(tmp_path / "1.0.0")
    return lambda old: start_server(**settings, **({"cwd": tmp_path / "1.0.0"} if old else {}))


async def test_a_rolling_upgrade_from_the_first_release(start_release):
    old = start_release(old=True)
    code, tokens, sockets = await start_match(old, people=3, limit=2, turn_seconds=0)
    await make_passes(sockets, 4)
    assert "deal" not in sockets[0].view
    new = start_release(old=False)

    # One table, played through both at once.
    await sockets[1].close()
    sockets[1] = await Socket.seated(new, code, tokens[1])
    await play(sockets, until=lambda view: view["round"] == 2)
    await make_passes(sockets, 5)

    # The old server can still write a whole match, which the new one gives its places.
    await sockets[1].until(lambda view: view["passes"] >= 5)
    old_code, _, old_sockets = await start_match(old, people=3, limit=1)
    await play(old_sockets)
    assert_as_seen(await finished_record(new, old_code), old_sockets[0].view)

    # It sends away those who come for a table that it cannot read, and is never cut out of one.
    pig, [host] = open_table(new, people=1, seats=3, game="pig")
    assert await (await Socket.open(old, pig, host)).closed() == 4503
    lobby, [host] = open_table(old, people=1, seats=3)
    await Socket.seated(old, lobby, host)
    head_start = {"json": {"seat": 0, "ms": 300}}
    assert api(new, "POST", f"tables/{lobby}/head-start", host, **head_start).status_code == 503

    seen = [cards_of(socket.view) for socket in sockets]
    assert old.stop() == 0
    for seat in (0, 2):
        assert await sockets[seat].closed() == 4503
        sockets[seat] = await reconnect([new], code, tokens[seat])
    assert [cards_of(socket.view) for socket in sockets] == seen
    assert api(new, "POST", f"tables/{lobby}/head-start", host, **head_start).status_code == 200
    await play(sockets)
    assert_as_seen(await finished_record(new, code), sockets[0].view)
    assert "corrupt" not in old.log_text() + new.log_text()


async def test_players_are_sent_on_when_a_later_release_takes_their_table(
    start_server, redis_server
):
    server = start_server(REDIS_URL=redis_server.url, **SETTINGS)
    code, _, sockets = await start_match(server, turn_seconds=0)
    later = b"sleep" + bytes([formats.FORMAT + 1])
    with redis_server.client() as client:
        client.pipeline().hset(STATES, code, later).hincrby(VERSIONS, code, 1).execute()
        assert [await socket.closed() for socket in sockets] == [4503, 4503]
        server.stop()
        assert client.hget(STATES, code) == later
        # Its sockets are still listed at the table, for a server that can read it to clear away.
        [node] = client.zrange("sleep:nodes", 0, -1)
        assert client.smembers(b"sleep:nodes:" + node) == {code.encode()}
