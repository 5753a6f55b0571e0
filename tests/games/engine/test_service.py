"""Services on one store, as several processes would be."""

import asyncio

import pytest

from games.engine import formats
from games.engine import snapshot as snapshots
from games.engine.errors import TableNotFound, Unavailable
from games.engine.service import TableService
from games.engine.store import Commit
from games.engine.ticker import PUT_OFF_MS, Ticker
from games.rules import creation
from games.rules.actions import Attend, Call, End, Join, Pass, Ready, Start
from games.rules.refusals import Refusal
from games.rules.setup import Setup
from games.rules.table import Attendance, Level, Person, Timing

CODE = "ABCDEF"


class Notebook:
    """An archive that keeps what it is given, and rebuilds from the latest."""

    def __init__(self):
        self.states = []
        self.failure = None

    async def record(self, table, version):
        if self.failure:
            raise self.failure
        self.states.append(table)

    async def restore(self, code, now, version):
        known = [table for table in self.states if table.code == code]
        return (known[-1], version) if known else None


@pytest.fixture
def archive():
    return Notebook()


@pytest.fixture
def service(store, archive):
    return TableService(store, archive, "one")


@pytest.fixture
def other(store, archive):
    return TableService(store, archive, "two")


async def begin(service, people=3, bots=(), code=CODE):
    others = [*[None] * (people - 1), *bots]
    host, now = Person(0, "P0"), service.store.now()
    await service.install(creation.new_table(code, "s", host, others, Setup(10), Timing(), now))
    for player in range(1, people):
        await service.act(code, Join(Person(player, f"P{player}")))
    await service.act(code, Start(0))
    await service.store.beat(service.node, 4000)
    service.hold(code)
    return (await service.act(code, Attend(Attendance(service.node, tuple(range(people))))))[0]


def next_pass(snapshot):
    cards = snapshot.table.cards
    return Pass(cards.turn, cards.number, cards.passes, cards.hands[cards.turn][0])


async def pass_until(service, passes):
    snapshot = await service.load(CODE)
    while snapshot.table.cards.passes < passes:
        snapshot, _ = await service.act(CODE, next_pass(snapshot))
    return snapshot


async def test_an_unknown_table_is_not_found(service):
    with pytest.raises(TableNotFound):
        await service.act("NOSUCH", Start(0))


async def test_one_pass_sent_through_two_processes_acts_once(service, other):
    action = next_pass(await begin(service))
    outcomes = await asyncio.gather(service.act(CODE, action), other.act(CODE, action))
    assert {refusal for _, refusal in outcomes} == {None, Refusal.STALE}
    assert (await other.load(CODE)).table.cards.passes == 1


async def test_a_state_at_hand_that_is_out_of_date_refuses_nothing(service, other):
    moved_on, _ = await other.act(CODE, next_pass(await begin(service)))
    after, refusal = await service.act(CODE, next_pass(moved_on))
    assert (refusal, after.table.cards.passes) == (None, 2)


async def test_calls_that_cross_all_count(service, other):
    await begin(service, people=4)
    await pass_until(service, 200)
    calls = [(service, other)[seat % 2].act(CODE, Call(seat, 1)) for seat in range(4)]
    assert [refusal for _, refusal in await asyncio.gather(*calls)] == [None] * 4
    assert (await other.load(CODE)).table.phase == "result"


async def test_what_was_due_happens_before_an_action(service, clock):
    late = next_pass(await begin(service))
    clock.time += 15_000
    after, refusal = await service.act(CODE, late)
    assert (refusal, after.table.cards.passes) == (Refusal.STALE, 1)


async def test_two_tickers_make_a_bot_pass_once(service, other, clock):
    snapshot = await begin(service, people=1, bots=[Level.EASY])
    if snapshot.table.cards.turn == 0:
        snapshot, _ = await service.act(CODE, next_pass(snapshot))
    clock.time = snapshot.due
    await asyncio.gather(service.tick(CODE), other.tick(CODE))
    assert (await other.load(CODE)).table.cards.passes == snapshot.table.cards.passes + 1


async def test_only_steps_that_the_record_needs_are_queued(service, archive):
    await begin(service, people=2)
    await pass_until(service, 200)
    for seat in (0, 1):
        await service.act(CODE, Call(seat, 1))
    await service.recorder.flush_all()
    assert [table.phase for table in archive.states] == ["lobby", "passing", "result"]


async def test_a_record_that_fails_stays_queued(service, archive, store):
    await begin(service, people=2)
    archive.failure = Unavailable()
    with pytest.raises(Unavailable):
        await service.recorder.flush_all()
    archive.failure = None
    await service.recorder.flush_all()
    assert (len(archive.states), await store.unwritten_tables()) == (2, [])


async def test_a_table_that_cannot_be_recorded_does_not_stop_the_others(service, archive, store):
    await begin(service, code="BROKEN")
    await begin(service)
    record = archive.record

    async def picky(table, version):
        assert table.code != "BROKEN"
        await record(table, version)

    archive.record = picky
    await service.recorder.flush_all()
    assert await store.unwritten_tables() == ["BROKEN"]


async def test_a_corrupt_state_is_rebuilt_after_its_queue_is_written(service, other, store):
    good = await begin(service)
    await store.commit(Commit(CODE, good.version, good.version + 1, b"\xc1rubbish", None, False))
    rebuilt = await other.load(CODE)
    assert (rebuilt.table.phase, rebuilt.version > good.version + 1) == ("passing", True)


async def test_a_state_from_a_newer_release_is_left_alone(service, other, store):
    good = await begin(service)
    newer = b"sleep" + bytes([formats.FORMAT + 1])
    await store.commit(Commit(CODE, good.version, good.version + 1, newer, None, False))
    with pytest.raises(Unavailable):
        await other.load(CODE)
    assert (await store.load(CODE)).state == newer


async def test_versions_rise_when_the_store_has_lost_its_last_commits(service, store):
    earlier = await begin(service)
    later = await pass_until(service, 3)
    state = snapshots.encode(earlier)
    await store.commit(Commit(CODE, later.version, earlier.version, state, None, False))
    mended = await service.load(CODE)
    assert (mended.table, mended.version > later.version) == (earlier.table, True)


async def test_a_race_is_void_at_once_if_a_process_with_players_has_died(service, other):
    await begin(service)
    await service.act(CODE, Attend(Attendance("one", (0, 1))))
    await other.act(CODE, Attend(Attendance("two", (2,))))
    await pass_until(service, 200)
    after, _ = await service.act(CODE, Call(0, 1))
    assert (after.table.redealt, after.table.cards.number) == ("outage", 1)


async def test_a_finished_table_leaves_the_store_once_recorded_and_unwatched(service, store, clock):
    await begin(service)
    await service.act(CODE, End(0))
    clock.time += snapshots.LINGER_MS
    assert await store.due(clock.time, 9) == []
    await service.act(CODE, Attend(Attendance("one")))
    await service.tick(CODE)
    assert (await store.census()).tables == 1
    await service.recorder.flush_all()
    await service.tick(CODE)
    assert (await store.census()).tables == 0


async def test_a_timer_that_fails_is_put_off_and_stops_no_other(service, store, clock, caplog):
    await begin(service, code="BROKEN")
    await begin(service)
    tick = service.tick
    service.tick = lambda code: 1 / 0 if code == "BROKEN" else tick(code)
    ticker = Ticker(service, lambda lateness: None)
    clock.time += 15_500
    await ticker.sweep()
    await ticker.close()
    assert (await service.load(CODE)).table.cards.passes == 1
    assert "table BROKEN" in caplog.text
    assert "BROKEN" not in await store.due(clock.time + PUT_OFF_MS - 1, 9)


async def test_a_pass_stores_no_more_in_round_30_than_in_round_1(service, store, clock):
    await begin(service, people=4)
    sizes = {}
    for number in range(1, 31):
        for passes in (1, 199):
            await pass_until(service, passes)
            sizes[number, passes] = len((await store.load(CODE)).state)
        await pass_until(service, 200)
        for offset in range(4):
            await service.act(CODE, Call((number + offset) % 4, number))
        for seat in range(4):
            await service.act(CODE, Ready(seat, number))
    assert sizes[30, 1] == sizes[1, 1]
    # All that grows within a round is a seat and a card a move, and the lengths that frame it.
    assert sizes[30, 199] - sizes[1, 1] <= 3 * 198 + 4


async def test_a_rebuild_that_stalled_is_not_committed(service, archive, store, clock):
    version = (await begin(service)).version
    await service.recorder.flush_all()
    await store.drop(CODE, version)
    restore = archive.restore

    async def stalling(*args):
        clock.time += 6000
        return await restore(*args)

    archive.restore = stalling
    with pytest.raises(Unavailable):
        await service.load(CODE)
    assert (await store.census()).tables == 0
