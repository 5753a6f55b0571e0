"""The contract that both stores keep."""

import asyncio
import time

import pytest

from games.engine.clock import Clock
from games.engine.errors import Unavailable
from games.engine.redis import RedisStore
from games.engine.store import ABSENT, Census, Commit, Stored

BIG = 1_800_000_000_000_001  # Versions are this large, and Lua would round them.


def commit(code="A", expected=ABSENT, version=BIG, state=b"\x00one\xff", due=None, record=False):
    return Commit(code, expected, version, state, due, record)


async def test_a_missing_table_is_absent(store):
    assert await store.load("A") == Stored(ABSENT, b"")
    assert await store.versions(["A"]) == [ABSENT]
    assert await store.versions([]) == []


async def test_a_commit_is_what_the_next_load_sees(store):
    assert await store.commit(commit()) is None
    assert await store.load("A") == Stored(BIG, b"\x00one\xff")
    assert await store.versions(["B", "A"]) == [ABSENT, BIG]


async def test_a_commit_on_another_version_changes_nothing_and_returns_what_is_there(store):
    await store.commit(commit())
    loser = commit(expected=BIG - 1, version=BIG + 1, state=b"two", due=5, record=True)
    assert await store.commit(loser) == await store.load("A") == Stored(BIG, b"\x00one\xff")
    assert await store.due(10, 10) == []
    assert await store.unwritten_tables() == []


async def test_of_commits_made_together_on_one_version_exactly_one_wins(store):
    rivals = [commit(version=BIG + n, state=b"%d" % n) for n in range(300)]
    outcomes = await asyncio.gather(*map(store.commit, [*rivals, commit("B")]))
    assert outcomes == [None, *[Stored(BIG, b"0")] * 299, None]


async def test_a_table_has_one_timer_and_the_most_overdue_comes_first(store):
    await store.commit(commit("A", due=10))
    await store.commit(commit("B", due=20))
    await store.commit(commit("C", due=99))
    await store.commit(commit("A", BIG, BIG + 1, due=30))
    assert await store.due(30, 10) == ["B", "A"]
    assert await store.due(30, 1) == ["B"]
    await store.commit(commit("B", BIG, BIG + 1, due=None))
    await store.postpone("A", 100)
    await store.postpone("missing", 1)
    assert await store.due(99, 10) == ["C"]


async def test_states_wait_in_order_until_they_are_marked_written(store):
    await store.commit(commit(state=b"one", record=True))
    await store.commit(commit("A", BIG, BIG + 1, b"skipped"))
    await store.commit(commit("A", BIG + 1, BIG + 2, b"two", record=True))
    assert await store.unwritten("A") == [b"one", b"two"]
    assert await store.census() == Census(tables=1, unwritten=2)
    await store.mark_written("A", b"one")
    await store.mark_written("A", b"one")
    assert (await store.unwritten_tables(), await store.unwritten("A")) == (["A"], [b"two"])
    await store.mark_written("A", b"two")
    assert await store.unwritten_tables() == []


async def test_a_table_is_dropped_only_unchanged_and_fully_recorded(store):
    await store.commit(commit(state=b"last", due=1, record=True))
    assert not await store.drop("A", BIG)
    await store.mark_written("A", b"last")
    assert not await store.drop("A", BIG - 1)
    assert await store.drop("A", BIG)
    assert (await store.census(), await store.due(10, 10)) == (Census(0, 0), [])


async def test_a_silent_process_is_named_with_its_tables_until_forgotten(store, clock):
    await store.beat("old", 4000)
    await store.note_attending("old", "A", True)
    await store.note_attending("old", "B", True)
    await store.note_attending("old", "B", False)
    clock.time += 4000
    assert await store.beat("new", 4000) == []
    clock.time += 1
    assert await store.beat("new", 4000) == ["old"]
    assert await store.attended_by("old") == ["A"]
    await store.forget_node("old")
    assert (await store.beat("new", 4000), await store.attended_by("old")) == ([], [])
    assert await store.disconnected(["new", "never"]) == ["never"]


async def test_redis_that_is_away_is_unavailable_and_works_again_when_back(redis_server):
    store = RedisStore(redis_server.url)
    await store.beat("node", 4000)
    await store.commit(commit())
    redis_server.stop()
    for attempt in (lambda: store.load("A"), lambda: store.commit(commit("B"))):
        with pytest.raises(Unavailable):
            await attempt()
    redis_server.start()
    assert await store.commit(commit("A", BIG, BIG + 1)) is None
    await store.close()


def test_the_clock_follows_the_store_but_not_a_slow_answer(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 50.0)
    clock = Clock()
    clock.correct(1000.0, asked_at=50.0)
    assert clock.now() == 1_000_000
    clock.correct(999.0, asked_at=48.0)
    assert clock.now() == 1_000_000
    clock.correct(700.0, asked_at=50.0)
    assert clock.now() == 700_000
