"""A school's tournaments on the embedded server: `python -m benchmarks.tournament`.

Everybody comes from one address, with the rate limits on. For each size, the entrants join and
follow the socket; one more comes and goes, to price a change; then a heat is seated. Each entrant
asks for its table's page and opens its socket, and the clock stops when the last has cards.
"""

import argparse
import asyncio
import json
import os
import time
from pathlib import Path
from typing import Any

from benchmarks import rig
from harness.client import Socket, post
from harness.entrants import enter, follow, open_tournament
from harness.server import Server

SIZES = (15, 30, 60, 120)
CHANGES = 40
REST_SECONDS = 0.15


def cpu_seconds(server: Server) -> float:
    """Unlike `rig.cpu_seconds`, this counts the threads of requests, which have ended."""
    fields = Path(f"/proc/{server.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Phone:
    def __init__(self, server: Server, token: str, socket: Any) -> None:
        self._server, self._token, self.socket = server, token, socket

    async def wait_for_cards(self) -> Socket:
        while not (table := json.loads(await self.socket.recv())["table"]):
            pass
        await self._fetch(f"/t/{table}/")
        seat: Socket = await Socket.open(self._server, table, self._token)
        await seat.until(lambda view: view["hand"])
        assert not any(each["away"] for each in seat.view["seats"])
        return seat

    async def _fetch(self, path: str) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self._server.port)
        headers = "Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\nConnection: close"
        writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        assert (await reader.read()).startswith(b"HTTP/1.1 200")
        writer.close()


async def measure(site: rig.Site, size: int) -> tuple[float, float, float, float]:
    """In seconds: joining, the server's CPU for a change, the wait for cards and its CPU."""
    [server], began = site.servers, time.monotonic()
    code, organiser, tokens = await asyncio.to_thread(open_tournament, server, 0)
    phones = []
    for number in range(size):
        tokens += await asyncio.to_thread(enter, server, code, [f"Pupil {number}"])
        socket = await follow(server, code, tokens[-1], max_queue=None)
        phones.append(Phone(server, tokens[-1], socket))
    joining = time.monotonic() - began

    async def change(what: str, count: int) -> None:
        await asyncio.to_thread(post, server, f"tournaments/{code}/{what}", tokens[0])
        for phone in phones:
            while (await phone.socket.recv()).count('"place"') != count:
                pass
        await asyncio.sleep(REST_SECONDS)

    for phone in phones:
        while (await phone.socket.recv()).count('"place"') != size:
            pass
    spent = cpu_seconds(server)
    for _ in range(CHANGES // 2):
        await change("leave", size - 1)
        await change("join", size)
    cost = (cpu_seconds(server) - spent) / CHANGES

    began, spent = time.monotonic(), cpu_seconds(server)
    starting = asyncio.to_thread(post, server, f"tournaments/{code}/start", organiser)
    seating = asyncio.gather(*(phone.wait_for_cards() for phone in phones))
    _, seats = await asyncio.gather(starting, seating)
    dealt, dealing = time.monotonic() - began, cpu_seconds(server) - spent

    await asyncio.gather(*(seat.close() for seat in seats), *(p.socket.close() for p in phones))
    for token in tokens:
        await asyncio.to_thread(post, server, f"tournaments/{code}/leave", token)
    return joining, cost, dealt, dealing


async def report(site: rig.Site, runs: int) -> None:
    print("| Entrants | All join, s | CPU a change, ms | All have cards, s | CPU for that, s |")
    print("|---|---|---|---|---|")
    for size in (*SIZES, *[SIZES[-1]] * (runs - 1)):
        joining, cost, dealt, dealing = await measure(site, size)
        print(f"| {size} | {joining:.1f} | {1000 * cost:.1f} | {dealt:.2f} | {dealing:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 4), help="at full size")
    options = parser.parse_args()
    rig.keep_off_the_server_core()
    with rig.site(SLEEP_RATE_LIMITS="on") as site:
        asyncio.run(report(site, options.runs))


if __name__ == "__main__":
    main()
