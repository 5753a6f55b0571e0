"""A throwaway site and the load driver, each pinned to a core of its own. Linux only."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE

from harness.processes import ROOT, free_port
from harness.redis import RedisServer
from harness.server import SHORT_PATH, SLEEP_GAME, UVICORN, Server, manage

RELAY = Path(__file__).parent / "relay"
SERVER_CORE, DRIVER_CORE = "0", "1"
LAUNCHERS = {
    "daphne": [*SLEEP_GAME, "serve"],
    "uvicorn": [*UVICORN, "--log-level=warning", *SHORT_PATH],
    "plain-uvicorn": [*UVICORN, "--log-level=warning"],
}
NO_FILE = ("--save", "")
APPEND_ONLY_FILE = (*NO_FILE, "--appendonly", "yes", "--appendfsync", "everysec")

Figures = dict[str, float]


@dataclass
class Site:
    servers: list[Server]
    redis: RedisServer | None

    @property
    def pids(self) -> list[int]:
        return [process.pid for process in (*self.servers, self.redis) if process]

    @property
    def driver_flags(self) -> list[str]:
        ports = ",".join(str(server.port) for server in self.servers)
        return ["--port", ports, "--pids", ",".join(map(str, self.pids))]


@contextmanager
def site(
    launcher: str = "daphne",
    redis: Sequence[str] | None = None,
    servers: int = 1,
    checkout: Path | str = ROOT,
    **settings: str,
) -> Iterator[Site]:
    """`checkout` as shipped, but for its rate limits. `redis` is that server's options."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sleep-bench-")))
        settings = {"SLEEP_DATA_DIR": str(folder / "data"), "SLEEP_RATE_LIMITS": "off", **settings}
        started = Site([], None)
        if redis is not None:
            started.redis = RedisServer(folder, *redis)
            started.redis.command[:0] = ["taskset", "-c", SERVER_CORE]
            stack.callback(started.redis.kill)
            settings["REDIS_URL"] = started.redis.start().url
        manage("migrate", cwd=checkout, **settings)
        command = ["taskset", "-c", SERVER_CORE, *LAUNCHERS[launcher], "--port", "{port}"]
        for number in range(servers):
            server = Server(folder / f"server-{number}.log", command, checkout, **settings)
            stack.callback(server.kill)
            started.servers.append(server.start())
        yield started
        for server in started.servers:
            server.assert_clean_log()


def install_driver() -> None:
    if not (RELAY / "node_modules").exists():
        npm = shutil.which("npm") or sys.exit("Install Node.js 20 to run the driver.")
        subprocess.run([npm, "ci", "--omit=peer", "--ignore-scripts"], cwd=RELAY, check=True)


@contextmanager
def _driver(mode: str, adapter: str, *flags: str) -> Iterator["subprocess.Popen[str]"]:
    install_driver()
    if "--pids" not in flags:
        flags += ("--core", SERVER_CORE, "--port", str(free_port()))
    command = ["taskset", "-c", DRIVER_CORE, "node", "driver.mjs", adapter, mode, *flags]
    with subprocess.Popen(command, cwd=RELAY, stdin=PIPE, stdout=PIPE, text=True) as driver:
        yield driver


def _report_of(driver: "subprocess.Popen[str]") -> Figures | None:
    """Wait until the driver is about to measure, or has ended with its figures."""
    assert driver.stdout is not None
    for line in driver.stdout:
        if line == "measuring\n":
            return None
        if line.startswith("{"):
            figures: Figures = json.loads(line)
            return figures
    sys.exit(f"The driver failed: {driver.args!r}")


def drive(
    adapter: str, mode: str, *flags: str, meanwhile: Callable[[], object] | None = None
) -> Figures:
    """One run of the driver. `meanwhile` is called as the measuring begins."""
    with _driver(mode, adapter, *flags) as driver:
        while (figures := _report_of(driver)) is None:
            if meanwhile:
                meanwhile()
        return figures


def drive_in_turns(mode: str, *contenders: Sequence[str]) -> list[Figures]:
    """Each contender, an adapter and its flags, plays a second at a time.

    A shared machine's speed can halve within a minute. This way all meet the same conditions.
    """
    with ExitStack() as stack:
        drivers = []
        for contender in contenders:
            drivers.append(stack.enter_context(_driver(mode, *contender, "--turns")))
            _report_of(drivers[-1])
        reports: list[Figures] = []
        while not reports:
            for driver in drivers:
                print(file=driver.stdin, flush=True)
                if figures := _report_of(driver):
                    reports.append(figures)
        return reports


def keep_off_the_server_core() -> None:
    os.sched_setaffinity(0, {int(DRIVER_CORE)})


def cpu_seconds(pids: Sequence[int]) -> float:
    """Exact, unlike the hundredths in /proc/PID/stat. It leaves out threads that have ended."""
    threads = [path for pid in pids for path in Path(f"/proc/{pid}/task").glob("*/schedstat")]
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e9


def resident_mb(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20
