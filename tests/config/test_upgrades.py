"""Upgrading a site that has Redis loses no seen move and no round."""

import asyncio
import json

import pytest
from django.urls import reverse

from games.engine import formats
from games.engine.redis import STATES, VERSIONS
from harness.client import Socket, api, eventually, play, post, record_of, start_match
from harness.entrants import sheet_of
from harness.server import manage
from harness.tournament_audit import faults_in
from tests.config import live_data
from tests.config.client import Visitor
from tests.config.keep_release import RELEASES
from tests.config.kept_site import finish_tournament
from tests.games.process.test_lost_server import SETTINGS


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
