"""A crowd on the home page, and a crowd that comes back after a restart.

    python -m benchmarks.crowd

Each target is a ratio within the run, and the command fails if one is missed.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean, median
from subprocess import PIPE

import httpx

from benchmarks import rig
from harness.client import guest, post
from harness.server import Server

VISITORS = 1000
CHANGE_SECONDS = 2
CHANGES_A_TURN = 4
HOME_TARGET = 3
LISTED = 30
SEATS = (500, 2000)
RESTART_TARGET = 5

Ask = Callable[[str], rig.Figures]


def fill(server: Server, guests: int, seated: int) -> Path:
    path = Path(server.data_dir) / "crowd.json"
    call = f"fill({str(path)!r}, {guests}, {seated})"
    server.manage("shell", "-c", f"from benchmarks.crowd_site import fill; {call}")
    return path


@contextmanager
def clients(mode: str, server: Server, crowd: Path, count: int) -> Iterator[Ask]:
    rig.install_driver()
    command = ["node", "--no-warnings", "crowd.mjs", mode, str(server.port), str(crowd), str(count)]
    with subprocess.Popen(command, cwd=rig.RELAY, stdin=PIPE, stdout=PIPE, text=True) as driver:

        def ask(line: str) -> rig.Figures:
            assert driver.stdout is not None
            print(line, file=driver.stdin, flush=True)
            figures: rig.Figures = json.loads(driver.stdout.readline())
            return figures

        yield ask


def open_public_table(server: Server) -> None:
    post(server, "tables", guest(server), seats=4, bots=["easy", "hard"], public=True)


def be_newcomers(server: Server, seconds: float, taken: dict[str, list[float]]) -> None:
    """One after another, each asks for the home page, a file of it and the server's health."""

    def get(name: str, path: str) -> str:
        began = time.perf_counter()
        text = http.get(path).raise_for_status().text
        taken[name].append(1000 * (time.perf_counter() - began))
        return text

    end = time.monotonic() + seconds
    with httpx.Client(base_url=server.url, verify=False, trust_env=False, timeout=60) as http:
        while time.monotonic() < end:
            http.cookies.clear()
            get("A static file", re.findall(r'/static/[^"]+\.css', get("The home page", "/"))[0])
            get("/healthz", "/healthz")
            time.sleep(0.05)


def home(redis: tuple[str, ...] | None, runs: int) -> bool:
    """The idle site and the crowded one take turns, with a full list in both."""
    idle, crowded = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
    reached = []
    with rig.site(redis=redis) as site:
        [server] = site.servers
        crowd = fill(server, VISITORS, 0)
        for _ in range(LISTED):
            open_public_table(server)
        be_newcomers(server, 0.5, defaultdict(list))
        for _ in range(runs):
            be_newcomers(server, CHANGE_SECONDS, idle)
            with clients("home", server, crowd, VISITORS) as ask:
                ask("[0]")
                moments = []
                for _ in range(CHANGES_A_TURN):
                    moments.append(time.time())
                    open_public_table(server)
                    be_newcomers(server, moments[-1] + CHANGE_SECONDS - time.time(), crowded)
                reached.append(ask(json.dumps(moments)))
            be_newcomers(server, 1, defaultdict(list))  # While the crowd leaves.
            be_newcomers(server, CHANGE_SECONDS, idle)
    print("| A newcomer asks for | Idle, ms | In the crowd, ms | Ratio | Of means | Worst, ms |")
    for name, times in crowded.items():
        usual, now = median(idle[name]), median(times)
        ratios = f"{now / usual:.2f} | {mean(times) / mean(idle[name]):.2f}"
        print(f"| {name} | {usual:.1f} | {now:.1f} | {ratios} | {max(times):.0f} |")
    seconds, missed = median(r["seconds"] for r in reached), sum(r["missed"] for r in reached)
    print(f"A change reached the median visitor in {seconds:.2f} s, and was missed {missed} times")
    return not missed and mean(crowded["The home page"]) <= HOME_TARGET * mean(
        idle["The home page"]
    )


def come_back(redis: tuple[str, ...] | None, seats: int) -> rig.Figures:
    """Timed from the first socket that opens on the new server to the last seat's view."""
    with rig.site(redis=redis) as site:
        [server] = site.servers
        with clients("tables", server, fill(server, seats, seats), seats) as ask:
            ask("back")
            server.stop()
            ask("gone")
            logged = len(server.log_text())
            server.start()
            used = rig.cpu_seconds(site.pids)
            figures = ask("back")
            figures["cpu_ms"] = 1000 * (rig.cpu_seconds(site.pids) - used) / seats
            return figures | {"lines": server.log_text()[logged:].count("\n")}


def restart(redis: tuple[str, ...] | None, runs: int) -> bool:
    print("| Seats | Back | Seconds | Sockets opened | CPU a seat, ms | Lines logged |")
    ratios, are_all_back = [], True
    for _ in range(runs):
        few, many = reports = [come_back(redis, seats) for seats in SEATS]
        for seats, report in zip(SEATS, reports, strict=True):
            row = "| {back} | {seconds:.1f} | {tries} | {cpu_ms:.1f} | {lines} |".format(**report)
            print(f"| {seats} {row}", flush=True)
            are_all_back &= report["back"] == seats
        ratios.append(many["seconds"] / few["seconds"])
    print(f"{SEATS[1]} take {median(ratios):.2f} times as long as {SEATS[0]}")
    return are_all_back and median(ratios) <= RESTART_TARGET


PARTS = {part.__name__: part for part in (home, restart)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--runs", type=int, default=3, help="default: 3")
    parser.add_argument("--redis", action="store_true", help="default: embedded")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("it takes at least one run")
    rig.keep_off_the_server_core()
    redis = rig.NO_FILE if options.redis else None
    met = [PARTS[name](redis, options.runs) for name in options.parts]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
