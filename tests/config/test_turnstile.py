import asyncio

from config.server.turnstile import Turnstile


async def enter(turnstile, patience, inside, release):
    async with turnstile.place(patience):
        inside.put_nowait(None)
        await release.wait()


async def test_requests_wait_for_a_place():
    turnstile, inside, release = Turnstile(2), asyncio.Queue(), asyncio.Event()
    requests = asyncio.gather(*(enter(turnstile, 3600, inside, release) for _ in range(5)))
    await inside.get()
    assert inside.qsize() == 1
    release.set()
    await requests
    assert inside.qsize() == 4


async def test_requests_that_are_stuck_do_not_shut_others_out():
    turnstile, inside, release = Turnstile(1), asyncio.Queue(), asyncio.Event()
    requests = asyncio.gather(*(enter(turnstile, 0.001, inside, release) for _ in range(5)))
    async with asyncio.timeout(60):
        assert [await inside.get() for _ in range(5)] == [None] * 5
    release.set()
    await requests
