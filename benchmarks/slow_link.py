"""How fast the real page passes in Spoons over a slow link: `python -m benchmarks.slow_link`.

The player has a full pile, and takes the same time over each card once it is in their hand.
"""

import asyncio
import shutil
import sys
from typing import Any

from playwright.async_api import Browser, async_playwright

from benchmarks import rig
from benchmarks.fairness import delaying_relay
from harness.client import Socket, open_table, post

ROUND_TRIPS_MS = (0, 300)
CARDS, CARD_MS = 30, 400

PASS_CARDS = """async ([cards, cardMs]) => {
  const frame = () => new Promise(requestAnimationFrame);
  const mayPass = () => document.querySelectorAll(".your-turn .hand-card").length === 5;
  let began;
  for (let passed = 0; passed < cards; passed++) {
    do await frame(); while (!mayPass());
    began ??= performance.now();
    await new Promise((done) => setTimeout(done, cardMs));
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "1", bubbles: true }));
  }
  return performance.now() - began;
}"""


async def keep_the_pile_full(socket: Any) -> None:
    while True:
        view = await socket.until(lambda view: 0 in view["waiting_for"] and view["round"])
        count = view["seats"][0]["passes"]
        await socket.send(type="pass", round=1, passes=count, card=view["hand"][-1])
        await socket.until(lambda view, count=count: view["seats"][0]["passes"] > count)


async def passes_a_second(server: Any, browser: Browser, round_trip_ms: int) -> float:
    relay = await delaying_relay(server.port, round_trip_ms)
    code, [host] = open_table(server, 1, seats=2, game="spoons", turn_seconds=0)
    neighbour = await Socket.seated(server, code, host)
    page = await browser.new_page(locale="en-GB")
    await page.goto(f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}/t/{code}/")
    await page.get_by_label("Your name").fill("Ada")
    await page.get_by_role("button", name="Join").click()
    await neighbour.until(lambda view: view["seats"][1] and view["seats"][1]["online"])
    await page.wait_for_load_state("networkidle")
    post(server, f"tables/{code}/start", host)
    feeding = asyncio.create_task(keep_the_pile_full(neighbour))
    milliseconds: float = await page.evaluate(PASS_CARDS, [CARDS, CARD_MS])
    await neighbour.until(lambda view: view["seats"][1]["passes"] == CARDS)
    feeding.cancel()
    await page.close()
    return 1000 * CARDS / milliseconds


async def measure(site: rig.Site) -> None:
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=program or sys.exit("Install Chromium.")
        )
        rates = [await passes_a_second(site.servers[0], browser, ms) for ms in ROUND_TRIPS_MS]
    print("| Round trip | Passes a second |\n|---|---|")
    for ms, rate in zip(ROUND_TRIPS_MS, rates, strict=True):
        print(f"| {ms} ms | {rate:.2f} ({rate / rates[0]:.0%}) |")


if __name__ == "__main__":
    with rig.site() as started:
        asyncio.run(measure(started))
