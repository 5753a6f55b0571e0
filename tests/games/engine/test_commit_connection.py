"""The connection that commits share, when Redis stalls or a caller gives up."""

import asyncio

import pytest

from games.engine import redis_commits
from games.engine.errors import Unavailable
from games.engine.redis import UNWRITTEN, RedisStore
from games.engine.store import ABSENT, Commit, Stored
from harness.client import eventually


def first_commit(code):
    return Commit(code, ABSENT, 1, code.encode(), None, False)


@pytest.fixture
async def store(redis_server):
    store = RedisStore(redis_server.url)
    await store.commit(first_commit("taken"))
    yield store
    await store.close()


async def under_way(store, *codes):
    commits = [asyncio.ensure_future(store.commit(first_commit(code))) for code in codes]
    await asyncio.sleep(0)
    return commits


async def test_commits_that_meet_share_a_round_trip_and_each_gets_its_own_answer(
    store, redis_server
):
    with redis_server.client() as client:
        client.config_resetstat()
        answers = await asyncio.gather(*await under_way(store, "A", "B", "taken", "C", "A"))
        assert answers == [None, None, Stored(1, b"taken"), None, Stored(1, b"A")]
        assert client.info("commandstats")["cmdstat_evalsha"]["calls"] == 2


async def test_a_caller_that_gives_up_leaves_its_answer_to_nobody_else(store, redis_server):
    with redis_server.frozen():
        sent, waiting, last = await under_way(store, "taken", "A", "B")
        sent.cancel()
        waiting.cancel()
        await asyncio.wait([sent, waiting])
    assert await last is None
    assert await store.commit(first_commit("B")) == Stored(1, b"B")


async def test_a_frozen_redis_is_unavailable_to_all_who_wait(store, redis_server):
    with redis_server.frozen():
        answers = await asyncio.gather(*await under_way(store, "A", "B"), return_exceptions=True)
    assert [type(answer) for answer in answers] == [Unavailable, Unavailable]
    assert await store.commit(first_commit("C")) is None
    assert await store.versions(["A", "B", "C"]) == [ABSENT, ABSENT, 1]


async def test_no_commit_is_spent_on_a_connection_that_redis_closed_for_being_idle(
    store, redis_server
):
    with redis_server.client() as client:
        client.config_set("timeout", 1)
        await eventually(lambda: len(client.client_list()) == 1, "Redis to hang up")
        client.config_resetstat()
        assert await store.commit(first_commit("A")) is None
        assert client.info("commandstats")["cmdstat_evalsha"]["calls"] == 1


async def test_a_refused_commit_names_the_refusal_and_is_not_sent_again(store, redis_server):
    with redis_server.client() as client:
        client.replicaof("127.0.0.1", redis_server.port)  # Of itself, so it never syncs.
        client.config_resetstat()
        with pytest.raises(Unavailable, match="READONLY You can't write"):
            await store.commit(first_commit("A"))
        assert client.info("commandstats")["cmdstat_evalsha"]["calls"] == 1
        await eventually(lambda: len(client.client_list()) == 1, "the store to hang up")


@pytest.fixture
def no_hurry(monkeypatch):
    """No wait runs out, so that only the order of events decides a test."""
    for wait in ("IDLE_MS", "DEADLINE_MS", "TIMEOUT_SECONDS"):
        monkeypatch.setattr(redis_commits, wait, 1_000_000)


async def test_no_commit_is_spent_on_a_cut_that_another_connection_has_met(
    no_hurry, store, redis_server
):
    redis_server.kill()
    with pytest.raises(Unavailable):
        await store.versions(["A"])
    redis_server.start()

    assert await store.commit(first_commit("A")) is None


async def test_a_commit_under_way_outlives_the_failure_of_another_connection(
    no_hurry, store, redis_server
):
    with redis_server.client() as client:
        client.set(UNWRITTEN, "not a set, so reading it fails")
        client.client_pause(1_000_000, all=False)  # Writes wait, and reads are answered.
        commits = await under_way(store, "A", "B")
        await eventually(lambda: client.info("clients")["blocked_clients"], "the commit to arrive")
        with pytest.raises(Unavailable, match="WRONGTYPE"):
            await store.unwritten_tables()
        client.client_unpause()

    assert await asyncio.gather(*commits) == [None, None]
    assert await store.versions(["A", "B"]) == [1, 1]
