"""The table's page on a cheap phone: `python -m benchmarks.phone`.

Chromium at 360 by 640 stands in for the phone, with its main thread slowed six times.
docs/performance.md says what each figure means.
"""

import argparse
import asyncio
import json
import shutil
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from playwright.async_api import Browser, CDPSession, Page, WebSocketRoute, async_playwright

from benchmarks import rig
from benchmarks.compare import other_checkout
from benchmarks.fairness import delaying_relay
from harness.client import Socket, open_table, post
from harness.processes import ROOT

SLOWDOWN = 6
PHONE: dict[str, Any] = {
    "viewport": {"width": 360, "height": 640},
    "has_touch": True,
    "is_mobile": True,
    "locale": "en-GB",
}
PROBES = Path(__file__).with_suffix(".js")
RACES, REFLEX_SECONDS = 11, 0.3
WARM_UP_SECONDS, PLAY_SECONDS = 3, 45
ROUND_TRIP_MS, LONG_ROUND_TRIP_MS, VISITS = 300, 2000, 3


@dataclass
class Phone:
    page: Page
    devtools: CDPSession

    async def slow_down(self, times: int) -> None:
        await self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": times})

    async def seconds_in_tasks(self) -> float:
        metrics = (await self.devtools.send("Performance.getMetrics"))["metrics"]
        return next(float(each["value"]) for each in metrics if each["name"] == "TaskDuration")


@asynccontextmanager
async def new_phone(browser: Browser) -> AsyncIterator[Phone]:
    """With nothing cached."""
    async with await browser.new_context(**PHONE) as context:
        context.set_default_timeout(120_000)
        await context.add_init_script(path=PROBES)
        page = await context.new_page()
        yield Phone(page, await context.new_cdp_session(page))


async def sit_down(page: Page, server: Any, **setup: object) -> str:
    """Join a program's table, which then starts with bots in every other seat."""
    code, [host] = open_table(server, 1, **setup)
    await page.goto(f"{server.url}/t/{code}/")
    await page.get_by_label("Your name").fill("Ada")
    async with page.expect_navigation():
        await page.get_by_role("button", name="Join").click()
    await page.wait_for_function("() => probes.socketOpenAt")
    post(server, f"tables/{code}/start", host, fill="medium")
    await page.locator(".hand-card").first.wait_for()
    post(server, f"tables/{code}/leave", host)  # A bot plays its seat from here on.
    return str(code)


async def reaction(browser: Browser, server: Any) -> rig.Figures:
    """How much longer the page says that a press took than it did, from the race's first frame.

    The benchmark takes the server's place on the socket, so that races come at once.
    """
    sent: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
    lines: asyncio.Queue[WebSocketRoute] = asyncio.Queue()

    def take_over(line: WebSocketRoute) -> None:
        def hear(frame: str | bytes) -> None:
            if (message := json.loads(frame))["type"] == "ping":
                line.send('{"type": "pong"}')
            else:
                sent.put_nowait(message)

        line.on_message(hear)
        lines.put_nowait(line)

    code, [host] = open_table(server, 1, bots=["easy"] * 3)
    post(server, f"tables/{code}/start", host)
    socket = await Socket.seated(server, code, host)
    dealt = socket.view | {"clock_ms": None, "paused": None}
    await socket.close()
    race = {"phase": "race", "turn": None, "waiting_for": [], "opener": 1, "called": [1]}
    added: dict[int, list[float]] = {1: [], SLOWDOWN: []}
    async with new_phone(browser) as phone:
        await phone.page.route_web_socket("**/ws/v1/tables/*", take_over)
        await phone.page.goto(f"{server.url}/t/{code}/")
        line = await lines.get()
        for deal, times in enumerate([1, SLOWDOWN] * RACES):
            await phone.slow_down(times)
            line.send(json.dumps(dealt | {"deal": deal}))
            await asyncio.sleep(1)  # The cards fly in.
            button = await phone.page.locator(".sleep-button").bounding_box()
            assert button
            await phone.page.evaluate("probes.watchForRace()")
            line.send(json.dumps(dealt | race | {"deal": deal}))
            shown_at = await phone.page.evaluate("probes.raceShownAt")
            await asyncio.sleep(REFLEX_SECONDS)
            await phone.page.touchscreen.tap(button["x"] + 30, button["y"] + 20)
            reported = (await asyncio.wait_for(sent.get(), 30))["reaction_ms"]
            taken = await phone.page.evaluate("probes.pressedAt") - shown_at
            added[times].append(reported - taken)
    return {"Added to a reaction, ms": median(added[SLOWDOWN]) - median(added[1])}


async def play_spoons(browser: Browser, server: Any, times: int, clock: str) -> tuple[float, float]:
    async with new_phone(browser) as phone:
        await sit_down(phone.page, server, game="spoons", seats=8, ending="limit", limit=10)
        return await play_on(phone, times, clock)


async def play_on(phone: Phone, times: int, clock: str) -> tuple[float, float]:
    """The share of the time that the main thread spent in tasks, and the kB received a minute."""
    await phone.slow_down(times)
    await phone.devtools.send("Performance.enable", {"timeDomain": clock})
    await phone.page.evaluate("probes.playOn()")
    readings = []
    for seconds in (WARM_UP_SECONDS, PLAY_SECONDS):
        await asyncio.sleep(seconds)
        now, received = await phone.page.evaluate("[performance.now(), probes.received]")
        readings.append((now / 1000, await phone.seconds_in_tasks(), received / 1000))
    elapsed, busy, kilobytes = (last - first for first, last in zip(*readings, strict=True))
    return busy / elapsed, 60 * kilobytes / elapsed


async def spoons(browser: Browser, server: Any) -> rig.Figures:
    share, kilobytes = await play_spoons(browser, server, SLOWDOWN, "timeTicks")
    return {"Main thread busy, %": 100 * share, "Sent to one seat in a minute, kB": kilobytes}


async def one_screen(browser: Browser, server: Any) -> rig.Figures:
    """The same processor, behind a tablet's screen."""
    async with new_phone(browser) as phone:
        page = phone.page
        await page.set_viewport_size({"width": 1024, "height": 768})
        await page.goto(f"{server.url}/one-screen/")
        for field in ("name", "name_2", "name_3", "name_4"):
            await page.locator(f"[name={field}]").fill(field)
        await page.locator("[name=game][value=donkey]").check()
        await page.get_by_role("button", name="Play", exact=True).click()
        await page.locator(".edge .hand-card").nth(15).wait_for()
        share, _ = await play_on(phone, SLOWDOWN, "timeTicks")
        assert await page.locator(".stage").get_attribute("data-phase") != "over"
    return {"Main thread busy with four on one screen, %": 100 * share}


async def work(browser: Browser, server: Any) -> rig.Figures:
    """The same play unslowed, by the thread's own CPU time, which other load changes little."""
    share, _ = await play_spoons(browser, server, 1, "threadTicks")
    return {f"Main thread's CPU unslowed, times {SLOWDOWN}, %": 100 * SLOWDOWN * share}


async def invitation(browser: Browser, server: Any) -> rig.Figures:
    code, _ = open_table(server, 1, seats=4)

    async def until_socket_opens(round_trip_ms: int, times: int) -> float:
        relay = await delaying_relay(server.port, round_trip_ms)
        async with new_phone(browser) as phone:
            await phone.slow_down(times)
            await phone.page.goto(f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}/t/{code}/")
            opened = await phone.page.wait_for_function("() => probes.socketOpenAt")
            milliseconds = float(await opened.json_value())
        relay.close()
        await asyncio.sleep(round_trip_ms / 1000)  # What is still on its way arrives.
        return milliseconds

    slowed = median([await until_socket_opens(ROUND_TRIP_MS, SLOWDOWN) for _ in range(VISITS)])
    # A long round trip adds only waiting, so the difference leaves out the time spent working.
    waiting = await until_socket_opens(LONG_ROUND_TRIP_MS, 1) - await until_socket_opens(0, 1)
    return {
        "Round trips until the socket is open": slowed / ROUND_TRIP_MS,
        "Of those, waiting for the network": waiting / LONG_ROUND_TRIP_MS,
    }


PARTS = {part.__name__: part for part in (reaction, spoons, one_screen, work, invitation)}


async def measure(parts: list[str], checkouts: list[Path]) -> None:
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    async with async_playwright() as playwright, AsyncExitStack() as stack:
        browser = await playwright.chromium.launch(
            executable_path=program or sys.exit("Install Chromium.")
        )
        sites = [stack.enter_context(rig.site(checkout=checkout)) for checkout in checkouts]
        print("| |", " | ".join(checkout.name for checkout in checkouts), "|")
        print("|---" * (len(checkouts) + 1) + "|")
        for part in parts:
            columns = [await PARTS[part](browser, site.servers[0]) for site in sites]
            for row in columns[0]:
                print(f"| {row} |", " | ".join(f"{each[row]:.1f}" for each in columns), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument(
        "--against", type=other_checkout, metavar="CHECKOUT", help="measure that one as well"
    )
    options = parser.parse_args()
    asyncio.run(measure(options.parts, [options.against, ROOT] if options.against else [ROOT]))


if __name__ == "__main__":
    main()
