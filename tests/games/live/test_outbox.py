import asyncio

import pytest

from games.live.outbox import Outbox
from games.process.tasks import Tasks


@pytest.fixture
async def tasks():
    tasks = Tasks()
    yield tasks
    await tasks.cancel()


class Reader:
    def __init__(self, tasks, is_reading=True, send_now=None):
        self.frames = asyncio.Queue()
        self.reading = asyncio.Event()
        self.outbox = Outbox(self._send, tasks, send_now)
        if is_reading:
            self.reading.set()

    async def _send(self, message):
        await self.reading.wait()
        self.frames.put_nowait(message["text"])

    async def take(self, count):
        async with asyncio.timeout(60):
            return [await self.frames.get() for _ in range(count)]


async def test_a_stalled_socket_delays_no_other_and_gets_only_the_newest_frame(tasks):
    stalled, prompt = Reader(tasks, is_reading=False), Reader(tasks)
    for frame in "abcd":
        stalled.outbox.offer(frame)
        prompt.outbox.offer(frame)
        assert await prompt.take(1) == [frame]
    stalled.reading.set()
    assert await stalled.take(2) == ["a", "d"]


async def test_a_frame_is_sent_at_once_unless_the_socket_is_behind_or_closed(tasks):
    at_once = []

    def send_now(frame):
        if reader.reading.is_set():
            at_once.append(frame)
        return reader.reading.is_set()

    reader = Reader(tasks, send_now=send_now)
    reader.outbox.offer("a")
    reader.reading.clear()
    reader.outbox.offer("b")
    reader.reading.set()
    reader.outbox.offer("c")  # It must not overtake the one that is held up.
    assert await reader.take(2) == ["b", "c"]
    reader.outbox.offer("d")
    reader.outbox.is_closed = True
    reader.outbox.offer("e")
    assert (at_once, reader.frames.empty()) == (["a", "d"], True)


async def test_a_reply_follows_the_view_before_it(tasks):
    reader = Reader(tasks)
    reader.outbox.offer("view")
    await reader.outbox.reply("pong")
    assert await reader.take(2) == ["view", "pong"]


async def test_a_reply_never_lets_a_view_overtake_one_that_is_held_up(tasks):
    stalled, prompt = Reader(tasks, is_reading=False), Reader(tasks)
    stalled.outbox.offer("old")
    prompt.outbox.offer("old")
    await prompt.take(1)
    stalled.outbox.offer("new")
    stalled.reading.set()
    await stalled.outbox.reply("pong")
    assert [frame for frame in await stalled.take(3) if frame != "pong"] == ["old", "new"]


async def test_a_socket_that_is_reading_has_its_frame_before_the_offer_returns(tasks):
    reader = Reader(tasks)
    reader.outbox.offer("view")
    assert reader.frames.get_nowait() == "view"


@pytest.mark.parametrize("is_held_up", [False, True])
async def test_a_socket_that_is_gone_is_sent_nothing_more(tasks, caplog, is_held_up):
    sent, written, failed = [], asyncio.Future(), asyncio.Event()

    async def send(message):
        sent.append(message["text"])
        try:
            await written
        finally:
            failed.set()

    outbox = Outbox(send, tasks)
    if is_held_up:
        outbox.offer("first")
        await asyncio.sleep(0)
        written.set_exception(ConnectionResetError())
    else:
        written.set_exception(ConnectionResetError())
        outbox.offer("first")
    await failed.wait()
    outbox.offer("second")
    assert (sent, outbox.is_closed, caplog.text) == (["first"], True, "")


async def test_a_delivery_that_is_held_up_ends_with_the_other_tasks(tasks):
    never = asyncio.Future()
    Outbox(lambda message: never, tasks).offer("view")
    await asyncio.sleep(0)
    await tasks.cancel()
    assert never.cancelled()


@pytest.mark.parametrize("send_now", [None, lambda frame: 1 / 0])
async def test_a_fault_in_one_delivery_is_logged_and_does_not_reach_whoever_offered(
    tasks, caplog, send_now
):
    Outbox(lambda message: 1 / 0, tasks, send_now).offer("view")
    assert "ZeroDivisionError" in caplog.text
