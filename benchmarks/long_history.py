"""What one player's long history costs a server: their downloads, and changes to their account.

    python -m benchmarks.long_history

For each length of history it fills a throwaway SQLite site as `benchmarks.pages` does, with one
player in every match. Each request goes to a newly started server, whose peak memory and CPU time
are read from /proc, so it needs Linux.
"""

import argparse
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import django
import httpx

from benchmarks import pages

MEMORY_TARGET_MB = 30
FACE_TARGET = 2
"""How many times as much a face may cost with the longest history as with the shortest."""
SLOW_READER_SECONDS = 10
START_SECONDS = 120


class Cost(NamedTuple):
    cpu_ms: float
    memory_mb: float
    """How far the server's peak rose above what it had before."""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, nargs="+", default=[2000, 20_000])
    parser.add_argument("--port", type=int, default=8180)
    parser.add_argument("--fill", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if min(options.matches) < pages.ORIGINALS:
        parser.error(f"it takes at least {pages.ORIGINALS} matches")
    if options.fill:
        fill(options.matches[0])
        return 0

    costs = [measure(matches, options.port) for matches in sorted(options.matches)]
    most_memory = max(cost.memory_mb for each in costs for cost in each.values())
    face_ratio = costs[-1]["Choosing a face"].cpu_ms / costs[0]["Choosing a face"].cpu_ms
    print(f"Most memory: {most_memory:.0f} MB. Ratio for a face: {face_ratio:.2f}")
    return int(most_memory > MEMORY_TARGET_MB or face_ratio > FACE_TARGET)


def fill(matches: int) -> None:
    """Runs in a process of its own, and prints the player's session cookie last."""
    django.setup()
    from django.conf import settings
    from django.core.management import call_command
    from django.test import Client

    call_command("migrate", verbosity=0)
    client = Client()
    client.force_login(pages.fill(matches // pages.ORIGINALS, regular_every=1))
    print(settings.SESSION_COOKIE_NAME, client.cookies[settings.SESSION_COOKIE_NAME].value)


def measure(matches: int, port: int) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory(prefix="sleep-history-") as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", SLEEP_DATA_DIR=folder)
        os.environ.update(DATABASE_URL="", REDIS_URL="", SLEEP_RATE_LIMITS="off")
        command = [sys.executable, "-m", __spec__.name, "--fill", f"--matches={matches}"]
        *_, summary, cookie = subprocess.check_output(command, text=True).splitlines()
        print(f"{summary}\n{'Request':<40}{'CPU, ms':>10}{'memory, MB':>12}")
        costs = {}
        for name, (request, repeats) in REQUESTS.items():
            with server(port) as (process, client):
                client.cookies.set(*cookie.split())
                client.get("/account/name/").raise_for_status()  # Also brings a CSRF token.
                cpu_ms, memory_mb = cost_of(process, partial(request, client), repeats)
            costs[name] = Cost(cpu_ms, memory_mb)
            print(f"{name:<40}{cpu_ms:10.0f}{memory_mb:12.1f}", flush=True)
        return costs


@contextmanager
def server(port: int) -> Iterator[tuple[Path, httpx.Client]]:
    """Gives its folder in /proc, and a client."""
    command = [sys.executable, "manage.py", "serve", "--host=127.0.0.1", f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            wait_for(port)
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=None) as client:
                yield Path(f"/proc/{process.pid}"), client
        finally:
            process.terminate()


def wait_for(port: int) -> None:
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    sys.exit("The server did not start.")


def cost_of(process: Path, request: Callable[[], object], repeats: int) -> Cost:
    def cpu_ms() -> float:
        user, system = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
        return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def peak_mb() -> float:
        return int((process / "status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6

    (process / "clear_refs").write_text("5")  # The peak starts again from the present size.
    cpu_before, peak_before = cpu_ms(), peak_mb()
    for _ in range(repeats):
        request()
    return Cost((cpu_ms() - cpu_before) / repeats, peak_mb() - peak_before)


def get(path: str, client: httpx.Client) -> None:
    with client.stream("GET", path) as response:
        for _ in response.raise_for_status().iter_bytes():
            pass


def five_downloads(client: httpx.Client) -> None:
    with ThreadPoolExecutor(5) as threads:
        list(threads.map(partial(get, "/account/data/"), [client] * 5))


def unread_download(client: httpx.Client) -> None:
    with client.stream("GET", "/account/data/", headers={"accept-encoding": "identity"}):
        time.sleep(SLOW_READER_SECONDS)


def post(path: str, field: str, values: list[str], client: httpx.Client) -> None:
    values.reverse()  # So that each request changes something.
    data = {field: values[0], "csrfmiddlewaretoken": client.cookies["sleep_csrf"]}
    assert client.post(path, data=data).is_redirect


# With how often each is repeated, since /proc counts CPU time in hundredths of a second.
REQUESTS: dict[str, tuple[Callable[[httpx.Client], None], int]] = {
    "The account's download": (partial(get, "/account/data/"), 1),
    "Five of them at once": (five_downloads, 1),
    "One, uncompressed, that is not read": (unread_download, 1),
    "History as CSV": (partial(get, "/history/export.csv"), 1),
    "History as a workbook": (partial(get, "/history/export.xlsx"), 1),
    "History's first page": (partial(get, "/history/"), 10),
    "Choosing a face": (partial(post, "/account/face/", "face", ["1", "2"]), 10),
    "Changing one's name": (partial(post, "/account/name/", "name", ["Ada", "Bea"]), 2),
}

if __name__ == "__main__":
    sys.exit(main())
