"""A class game on two servers, Redis and PostgreSQL, as real processes."""

import asyncio
from collections import Counter

import httpx
import psycopg
import pytest
from psycopg import sql

from harness.client import Socket, account, api, eventually, post
from harness.entrants import follow, news, open_class_game, play_tournament, sheet_of
from harness.processes import PATIENCE
from tests.gatherings.classes.support import NAMES
from tests.gatherings.tournaments.test_faults import TIMING

ADA, BO, *_ = NAMES
ROUNDS = 6
LOG_IN = """
from django.test import Client
from gatherings.classes.models import SchoolClass
browser = Client()
browser.force_login(SchoolClass.objects.earliest("pk").teacher)
[cookie] = browser.cookies.values()
print(cookie.key, cookie.value)
"""


class School:
    def __init__(self, start_server, redis, database):
        shared = {"REDIS_URL": redis.url, "DATABASE_URL": database.url, "SLEEP_TIMING": TIMING}
        self.servers = self.victim, self.site = [start_server(**shared) for _ in range(2)]
        self.redis, self.database, self.teacher = redis, database, account(self.site)
        self.class_code, self.code, self.tokens = self.open_game(self.teacher, NAMES[:4])

    def open_game(self, teacher, names):
        return open_class_game(self.site, teacher, names, deck="sums", heats=1, rounds=ROUNDS)

    def start(self):
        post(self.site, f"tournaments/{self.code}/start", self.teacher)
        [table] = sheet_of(self.site, self.code, self.teacher)["in_play"]
        return table

    def remove(self, name):
        pupils = api(self.site, "GET", f"classes/{self.class_code}", self.teacher).json()["pupils"]
        [key] = [each["id"] for each in pupils if each["name"] == name]
        cookie, session = self.site.manage("shell", "-v0", "-c", LOG_IN).split()
        csrf = "x" * 32
        assert httpx.post(
            f"{self.site.url}/classes/{self.class_code}/pupils/{key}/remove/",
            cookies={cookie: session, "sleep_csrf": csrf},
            data={"csrfmiddlewaretoken": csrf},
            trust_env=False,
            timeout=PATIENCE,
        ).is_redirect

    def query(self, statement):
        with psycopg.connect(self.database.url) as connection:
            return connection.execute(statement).fetchall()

    def everything_stored(self):
        tables = self.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        whole = sql.SQL("SELECT t::text FROM {} t")
        rows = [self.query(whole.format(sql.Identifier(name))) for (name,) in tables]
        with self.redis.client() as client:
            client.config_set("rdbcompression", "no")
            return repr(rows) + repr([client.dump(key) for key in client.scan_iter()])


@pytest.fixture
async def school(start_server, redis_server, postgres_server):
    return await asyncio.to_thread(School, start_server, redis_server, postgres_server)


async def test_no_fault_loses_a_round_from_the_report_or_counts_one_twice(school):
    school.start()
    go = asyncio.Event()
    go.set()
    players = asyncio.gather(
        *(play_tournament(school.servers, school.code, token, go) for token in school.tokens)
    )

    def rounds():
        return [each for (each,) in school.query("SELECT chances FROM games_round ORDER BY id")]

    try:
        await eventually(rounds, "a round")
        school.victim.kill()
        finished = await eventually(lambda: len(rounds()) > 1 and rounds(), "another")
        school.redis.wipe()
        await asyncio.to_thread(school.redis.start)
        await asyncio.wait_for(players, 60)
    finally:
        players.cancel()

    assert (len(rounds()), rounds()[: len(finished)]) == (ROUNDS, finished)
    name_at = dict(school.query("SELECT number, name FROM games_seat"))
    recorded = Counter(name_at[seat] for chances in rounds() for seat, _set, _kept in chances)
    report = api(school.site, "GET", f"classes/{school.class_code}/report", school.teacher).json()
    assert {each["name"]: each["chances"] for each in report["pupils"]} == recorded


async def test_no_socket_tells_an_outsider_a_name_and_a_removed_one_is_nowhere(school):
    table, site = school.start(), school.site
    other_teacher = account(site)
    *_, [other_pupil, _] = school.open_game(other_teacher, ["Yusuf", "Zita"])
    for token in (None, other_pupil, other_teacher):
        async with follow(site, school.code, token) as socket:
            heard = await news(socket)
        assert not any(name in repr(heard) for name in NAMES)
        socket = await Socket.open(site, table, token)
        assert (await socket.closed(), socket.views) == (4404, [])

    classmate = await Socket.seated(site, table, school.tokens[1])
    assert ADA in repr(classmate.view)
    await asyncio.to_thread(school.remove, ADA)
    await classmate.until(lambda view: ADA not in repr(view))
    await classmate.close()
    assert BO in school.everything_stored()
    await eventually(lambda: ADA not in school.everything_stored(), "the name to go")
    assert not any(name in server.log.read_text() for server in school.servers for name in NAMES)
