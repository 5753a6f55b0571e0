"""Two servers, Redis and PostgreSQL as real processes, one of which fails at each moment."""

import asyncio
from collections import Counter
from contextlib import suppress

import httpx
import psycopg
import pytest

from harness.client import api, eventually, record_of
from harness.entrants import open_tournament, play_tournament, sheet_of

ENTRANTS, HEATS = 6, 3
# The test ends each interval itself, and nobody is given up on while a server starts again.
TIMING = "result=100,interval=600000,roll_call=60000,away=60000,heartbeat=200,silence=1500"
IS_WAITING = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"


class Site:
    def __init__(self, start_server, redis, database):
        settings = {"REDIS_URL": redis.url, "DATABASE_URL": database.url, "SLEEP_TIMING": TIMING}
        self.servers = self.victim, self.survivor = [start_server(**settings) for _ in range(2)]
        self.redis, self.database = redis, database
        self.code, self.organiser, self.tokens = open_tournament(
            self.survivor, ENTRANTS, game="donkey", heats=HEATS, rounds=1
        )

    def sql(self, statement):
        with psycopg.connect(self.database.url) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def ask(self, server, what):
        with suppress(httpx.TransportError):
            path = f"tournaments/{self.code}/{what}"
            return api(server, "POST", path, self.organiser).status_code

    async def ask_both(self, what):
        asking = (asyncio.to_thread(self.ask, server, what) for server in self.servers)
        return sorted(await asyncio.gather(*asking))

    async def reach(self, status, heat):
        def sheet_if_there():
            sheet = sheet_of(self.survivor, self.code)
            return (sheet.get("status"), sheet.get("heat")) == (status, heat) and sheet

        return await eventually(sheet_if_there, f"{status} of heat {heat}")

    def end_interval(self):
        self.sql("UPDATE gatherings_tournament SET next_at = now() WHERE status = 'interval'")


@pytest.mark.parametrize("fault", ["a server is killed", "Redis is emptied"])
async def test_no_heat_is_lost_or_seated_twice(start_server, redis_server, postgres_server, fault):
    site = await asyncio.to_thread(Site, start_server, redis_server, postgres_server)
    failing = site.victim if fault == "a server is killed" else site.redis
    fail = getattr(failing, "wipe", failing.kill)
    go, heats = asyncio.Event(), []
    players = asyncio.gather(
        *(
            play_tournament(site.servers[:: 1 if n % 2 else -1], site.code, token, go)
            for n, token in enumerate(site.tokens)
        )
    )
    try:
        assert await site.ask_both("start") == [200, 409]

        # In a heat.
        for table in (await site.reach("playing", 1))["in_play"]:
            await eventually(
                lambda table=table: record_of(site.survivor, table)["status"] == "playing", "cards"
            )
        fail()
        go.set()
        await asyncio.to_thread(failing.start)
        heats.append(await site.reach("interval", 1))

        # In an interval. Then both servers find its deadline passed.
        fail()
        await asyncio.to_thread(failing.start)
        assert (await site.reach("interval", 1))["standings"] == heats[0]["standings"]
        site.end_interval()
        heats.append(await site.reach("interval", 2))

        # At the moment of seating: the tables are written, and the lock holds up the seatings.
        with psycopg.connect(site.database.url) as connection:
            connection.execute("LOCK TABLE gatherings_seating IN SHARE MODE")
            asking = asyncio.create_task(asyncio.to_thread(site.ask, site.victim, "next"))
            await eventually(lambda: site.sql(IS_WAITING), "the seating")
            fail()
        await asking
        site.end_interval()
        await asyncio.to_thread(failing.start)
        heats.append(await site.reach("interval", 3))

        go.clear()
        assert await site.ask_both("next") == [200, 409]
        go.set()
        result = await site.reach("finished", HEATS + 1)
        assert all(each["standings"] == result["standings"] for each in await players)
    finally:
        players.cancel()

    assert site.sql("SELECT count(*) FROM games_game") == [(2 * HEATS + 1,)]
    points = Counter()
    for heat in heats:
        seated = [entrant for table in heat["tables"] for entrant in table["entrants"]]
        assert sorted(seated) == sorted(line["id"] for line in result["standings"])
        for table in heat["tables"]:
            seats = record_of(site.survivor, table["code"])["seats"]
            points.update({e: s["points"] for e, s in zip(table["entrants"], seats, strict=True)})
    assert {line["id"]: line["points"] for line in result["standings"]} == points
    assert sum(line["score"] for line in result["standings"]) == ENTRANTS * HEATS / 2
