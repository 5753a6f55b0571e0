"""A runtime for views called in this process: a real event loop, and a clock that tests move."""

import asyncio
import threading
from contextlib import contextmanager

from django.core.cache import cache

from games.engine.memory import MemoryStore
from games.live.runtime import SocketRuntime
from games.process import runtime
from harness.fakes import FakeClock


class ManualRuntime(SocketRuntime):
    """Its timers ring, and its records are written, only when a test advances it."""

    def __init__(self):
        self.clock = FakeClock.at_present()
        super().__init__(MemoryStore(self.clock))
        self.ticker.expect = lambda snapshot: None

    def advance(self, milliseconds=0):
        self.call(self._advance(self.clock.now() + milliseconds))

    async def _advance(self, until):
        while codes := await self.store.due(until, 1):
            due = (await self.service.load(codes[0])).due
            self.clock.time = max(self.clock.time, due)
            await self.service.tick(codes[0])
            await self.service.recorder.flush_all()
        self.clock.time = until
        await self.service.recorder.flush_all()


@contextmanager
def manual_runtime():
    async def make():
        return ManualRuntime()

    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    live = asyncio.run_coroutine_threadsafe(make(), loop).result()
    runtime.install(live)
    cache.clear()
    try:
        yield live
    finally:
        runtime.install(None)
        live.call(live.close())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
