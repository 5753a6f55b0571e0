"""`python -m benchmarks.simulate` runs the same simulation for as long as you like."""

from collections import Counter

import pytest

from games.engine.memory import MemoryStore
from games.engine.recorder import Recorder
from games.engine.snapshot import decode
from games.engine.store import ABSENT
from harness.mischief import COMBINATIONS
from harness.table_simulation import SimulationFailed, simulate

SEEDS = [
    *range(len(COMBINATIONS)),
    9044,
]  # In the last, a table is lost and rebuilt within a millisecond.
FAULTS = [
    *(f"message {fate}" for fate in ("dropped", "repeated", "overtaken")),
    *(
        f"{fault} {moment} {step}"
        for fault in ("crash", "unavailable", "store emptied")
        for moment in ("before", "after")
        for step in ("commit", "record")
    ),
    "conflict",
    "race void",
    "refused stale",
    "false call caught",
    "false call forfeited",
    "learning deck",
    *(" ".join(rules.values()) for rules in COMBINATIONS),
]


def simulate_all():
    return sum(map(simulate, SEEDS), Counter())


def test_every_match_ends_and_each_round_is_recorded_once_whatever_fails():
    tally = simulate_all()
    assert [fault for fault in FAULTS if not tally[fault]] == []


def test_a_seed_gives_the_same_run_again():
    assert simulate(1) == simulate(1) != simulate(2)


def test_a_store_without_compare_and_set_is_found_out_and_the_seed_named(monkeypatch):
    commit = MemoryStore.commit

    async def overwrite(store, change):
        current = await store.load(change.code)
        if ABSENT not in (change.expected, current.version):
            change = change._replace(expected=current.version)
        return await commit(store, change)

    monkeypatch.setattr(MemoryStore, "commit", overwrite)
    with pytest.raises(SimulationFailed, match=r"seed \d+ failed"):
        simulate_all()


def test_a_recorder_that_unqueues_before_it_writes_is_found_out(monkeypatch):
    async def hasty(recorder, code):
        for state in await recorder._store.unwritten(code):
            await recorder._store.mark_written(code, state)
            version, table, _ = decode(state)
            await recorder._archive.record(table, version)

    monkeypatch.setattr(Recorder, "flush", hasty)
    with pytest.raises(SimulationFailed):
        simulate_all()
