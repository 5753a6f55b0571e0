"""Lets requests in a few at a time, because each one's thread competes with the event loop."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Turnstile:
    def __init__(self, places: int) -> None:
        self._places = asyncio.Semaphore(places)

    @asynccontextmanager
    async def place(self, patience: float) -> AsyncIterator[None]:
        """A slow request is waiting for something, so after `patience` it stops counting."""
        await self._places.acquire()
        is_holding = True

        def give_back() -> None:
            nonlocal is_holding
            if is_holding:
                is_holding = False
                self._places.release()

        timer = asyncio.get_running_loop().call_later(patience, give_back)
        try:
            yield
        finally:
            timer.cancel()
            give_back()
