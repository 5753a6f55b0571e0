import asyncio

import pytest

from games.live.lines import Courier, Line
from games.live.tasks import Tasks


@pytest.fixture
async def courier():
    tasks = Tasks()
    yield Courier(tasks)
    await tasks.cancel()


class Reader:
    def __init__(self, courier, is_reading=True):
        self.frames = asyncio.Queue()
        self.reading = asyncio.Event()
        self.line = Line(self._send, courier)
        if is_reading:
            self.reading.set()

    async def _send(self, message):
        await self.reading.wait()
        self.frames.put_nowait(message["text"])

    async def take(self, count):
        async with asyncio.timeout(60):
            return [await self.frames.get() for _ in range(count)]


async def test_a_stalled_socket_delays_no_other_and_gets_only_the_newest_frame(courier):
    stalled, prompt = Reader(courier, is_reading=False), Reader(courier)
    for frame in "abcd":
        stalled.line.offer(frame)
        prompt.line.offer(frame)
        assert await prompt.take(1) == [frame]
    stalled.reading.set()
    assert await stalled.take(2) == ["a", "d"]


async def test_a_reply_follows_the_view_before_it(courier):
    reader = Reader(courier)
    reader.line.offer("view")
    await reader.line.reply("pong")
    assert await reader.take(2) == ["view", "pong"]


async def test_a_reply_never_lets_a_view_overtake_one_that_is_held_up(courier):
    stalled, prompt = Reader(courier, is_reading=False), Reader(courier)
    stalled.line.offer("old")
    prompt.line.offer("old")
    await prompt.take(1)
    stalled.line.offer("new")
    stalled.reading.set()
    await stalled.line.reply("pong")
    assert [frame for frame in await stalled.take(3) if frame != "pong"] == ["old", "new"]
