"""How costs grow with tables, bots, pages and processes: `python -m benchmarks.growth`."""

import argparse
import asyncio
import json
import re
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

import httpx
from websockets.asyncio.client import connect

from benchmarks import rig
from harness.client import best_move, guest, post
from harness.processes import ROOT
from harness.server import Server

STORES = {"embedded": None, "Redis": rig.NO_FILE}
BUSY_SECONDS = 9
AT_ONCE = 10


def summary(figures: rig.Figures) -> str:
    return "p50 {p50Ms} ms, p99 {p99Ms} ms, {cpuUsPerPass} µs a pass".format_map(figures)


def tables() -> None:
    """A pass a second at each of 100 tables, then of 1,000."""
    for name, redis in STORES.items():
        costs = []
        for count in ("100", "1000"):
            with rig.site(redis=redis) as site:
                flags = ["--tables", count, "--pace", "1000", "--seconds", "20"]
                figures = rig.drive("sleep", "paced", *flags, *site.driver_flags)
            costs.append(figures["cpuUsPerPass"])
            print(f"{name}, {count} tables: {summary(figures)}")
        print(f"{name}: CPU a pass at 1,000 tables is {costs[1] / costs[0]:.2f} of that at 100")


def _start_bot_tables(server: Server, count: int) -> list[tuple[str, str]]:
    token, opened = guest(server), []
    for _ in range(count):
        code = post(server, "tables", token, seats=6, limit=10, bots=["medium"] * 5)["code"]
        post(server, f"tables/{code}/start", token)
        opened.append((code, token))
    return opened


def _lateness(server: Server) -> dict[float, float]:
    page = httpx.get(f"{server.url}/metrics").text
    buckets = re.findall(r'sleep_timer_lateness_seconds_bucket\{le="(.+?)"\} (\S+)', page)
    return {float(bound): float(count) for bound, count in buckets}


def bots() -> None:
    """Timer lateness at 500 tables, each of five bots and a person who keeps it from pausing."""

    async def sit(server: Server, code: str, token: str) -> None:
        headers = {"Authorization": f"Bearer {token}"}
        url = f"{server.ws_url}/ws/v1/tables/{code}"
        async with connect(url, additional_headers=headers, proxy=None, open_timeout=60) as socket:
            async for frame in socket:
                view = json.loads(frame)
                if view["type"] == "view" and (move := best_move(view)):
                    await socket.send(json.dumps(move))

    async def watch(server: Server, opened: list[tuple[str, str]]) -> dict[float, float]:
        people = [asyncio.create_task(sit(server, *each)) for each in opened]
        await asyncio.sleep(10)
        before = await asyncio.to_thread(_lateness, server)
        await asyncio.sleep(30)
        after = await asyncio.to_thread(_lateness, server)
        assert all(person.cancel() for person in people), "a socket closed early"
        return {bound: after[bound] - before[bound] for bound in after}

    for name, redis in STORES.items():
        with rig.site(redis=redis, SLEEP_METRICS="on") as site:
            [server] = site.servers
            counts = asyncio.run(watch(server, _start_bot_tables(server, 500)))
        total = max(counts.values())
        p99 = min(bound for bound, count in counts.items() if count >= 0.99 * total)
        print(f"{name}: of {total:,.0f} timers, 99% were at most {p99 * 1000:g} ms late")


def idle() -> None:
    """CPU of the server + Redis, with no table and with 1,000 that have paused."""

    def percent(site: rig.Site) -> str:
        before = {pid: rig.cpu_seconds([pid]) for pid in site.pids}
        time.sleep(20)
        return " + ".join(f"{(rig.cpu_seconds([pid]) - before[pid]) / 20:.2%}" for pid in before)

    for name, redis in STORES.items():
        with rig.site(redis=redis) as site:
            time.sleep(2)
            empty = percent(site)
            _start_bot_tables(site.servers[0], 1000)
            time.sleep(15)  # The last of them pauses once its person has been away for 10 s.
            print(f"{name}: {empty} of a core when empty, {percent(site)} with 1,000 paused tables")


def pages() -> None:
    """Paced play while ten browsers log in, or load a stats page, without a break."""
    for name, visit in {"nothing else": None, "logins": _log_in, "stats pages": _stats}.items():
        figures, served = _play_beside(visit)
        print(f"beside {name}: {summary(figures)}", f"({served} served)" if visit else "")


def _log_in(browser: httpx.Client, login: dict[str, str]) -> None:
    browser.cookies.clear()
    browser.get("/login/")
    form = {**login, "csrfmiddlewaretoken": browser.cookies["sleep_csrf"]}
    assert browser.post("/login/", data=form).status_code == 302


def _stats(browser: httpx.Client, login: dict[str, str]) -> None:
    browser.get("/stats/").raise_for_status()


def _play_beside(
    visit: Callable[[httpx.Client, dict[str, str]], None] | None,
) -> tuple[rig.Figures, int]:
    def keep_visiting(browser: httpx.Client) -> int:
        deadline, count = time.monotonic() + BUSY_SECONDS, 0
        while visit and time.monotonic() < deadline:
            visit(browser, login)
            count += 1
        return count

    with rig.site() as site, ThreadPoolExecutor(AT_ONCE) as pool:
        [server] = site.servers
        demo = server.manage("demo", "--matches", "300", "--seed", "1")
        [(name, password)] = re.findall(r'"(.+)" with the password (\S+)', demo)
        login = {"login": name, "password": password}
        browsers = [httpx.Client(base_url=server.url, timeout=60) for _ in range(AT_ONCE)]
        for browser in browsers:
            _log_in(browser, login)
        visits: list[Future[int]] = []

        def begin() -> None:
            visits.extend(pool.submit(keep_visiting, browser) for browser in browsers)

        figures = rig.drive("sleep", "paced", *site.driver_flags, meanwhile=begin)
        return figures, sum(each.result() for each in visits)


def spread() -> None:
    """Every table's seats on one process, then dealt between two."""
    for servers in (1, 2):
        with rig.site(redis=rig.NO_FILE, servers=servers) as site:
            paced = rig.drive("sleep", "paced", *site.driver_flags)
        with rig.site(redis=rig.NO_FILE, servers=servers) as site:
            flat_out = rig.drive("sleep", "saturated", *site.driver_flags)["passesPerSecond"]
        print(f"{servers} process(es): {summary(paced)}, {flat_out:,} passes a second")


def start() -> None:
    """From `scripts/serve` to its first answer, once the environment and the data folder exist."""
    with rig.site() as site:
        [first] = site.servers
        first.stop()
        command = [ROOT / "scripts" / "serve", "--port", "{port}"]
        for attempt in ("first", "second"):
            server = Server(first.log, command, **first.settings)
            began = time.perf_counter()
            try:
                server.start()
                print(f"{attempt} start: {time.perf_counter() - began:.2f} s")
            finally:
                server.stop()


def main() -> None:
    parts = {part.__name__: part for part in (tables, bots, idle, pages, spread, start)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    rig.keep_off_the_server_core()
    for name in options.parts:
        print(f"== {parts[name].__doc__}", flush=True)
        parts[name]()


if __name__ == "__main__":
    main()
