"""What a pass costs with eight seats passing at once: `python -m benchmarks.full_table`.

Each game has its own tables on one server with Redis. They take turns, a second at a time, and each
makes about 200 passes in its second.
"""

import argparse
import asyncio
import json
from collections import Counter
from random import Random
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from benchmarks import rig
from harness.client import open_table, post

LOADS = {"sleep": (4, 100, 2), "pig": (8, 25, 1), "spoons": (8, 25, 1)}
"""Seats, tables, and how often in a second each table's seats pass what they owe."""
WARM_UP_TURNS = 8
"""In Spoons, cards take this long to reach every seat."""
REST_SECONDS = 0.2


class Seat:
    def __init__(self, socket: ClientConnection, tally: Counter[str]) -> None:
        self._socket, self._tally = socket, tally
        self._frame: str | bytes = ""
        self.reading = asyncio.create_task(self._read())

    async def _read(self) -> None:
        async for frame in self._socket:
            if '"refused"' in str(frame)[:20]:
                self._tally["refused"] += 1
            else:
                self._frame = frame

    def move(self) -> dict[str, Any] | None:
        view = json.loads(self._frame)
        if view["you"] not in view["waiting_for"]:
            return None
        count = view["seats"][view["you"]]["passes"] if view["turn"] is None else view["passes"]
        return {"type": "pass", "round": view["round"], "passes": count, "card": view["hand"][0]}

    async def send(self, move: dict[str, Any]) -> None:
        self._tally["passes"] += 1
        await self._socket.send(json.dumps(move))


async def open_tables(server: Any, game: str, tally: Counter[str]) -> list[list[Seat]]:
    seats, count, _ = LOADS[game]
    tables = []
    for _ in range(count):
        code, tokens = await asyncio.to_thread(open_table, server, seats, game=game, turn_seconds=0)
        await asyncio.to_thread(post, server, f"tables/{code}/start", tokens[0])
        url = f"{server.ws_url}/ws/v1/tables/{code}"
        headers = [{"Authorization": f"Bearer {token}"} for token in tokens]
        sockets = [await connect(url, additional_headers=each, proxy=None) for each in headers]
        tables.append([Seat(socket, tally) for socket in sockets])
    return tables


async def play_a_second(tables: list[list[Seat]], beats: int, rng: Random) -> None:
    async def play(seats: list[Seat]) -> None:
        await asyncio.sleep(rng.random() / beats)
        for beat in range(beats):
            await asyncio.sleep(bool(beat) / beats)
            for seat, move in [(seat, seat.move()) for seat in seats]:
                if move:
                    await seat.send(move)

    await asyncio.gather(*map(play, tables))
    await asyncio.sleep(REST_SECONDS)


async def measure(site: rig.Site, turns: int) -> None:
    [server], rng = site.servers, Random(1)
    tallies = {game: Counter[str]() for game in LOADS}
    tables = {game: await open_tables(server, game, tallies[game]) for game in LOADS}
    seconds = dict.fromkeys(LOADS, 0.0)
    await asyncio.sleep(1)
    for turn in range(-WARM_UP_TURNS, turns):
        for game, (_, _, beats) in LOADS.items():
            if turn == 0:
                tallies[game]["passes"], seconds[game] = 0, 0
            began = rig.cpu_seconds(site.pids)
            await play_a_second(tables[game], beats, rng)
            seconds[game] += rig.cpu_seconds(site.pids) - began

    costs = {game: 1e6 * seconds[game] / tallies[game]["passes"] for game in LOADS}
    print("| Game | Seats | Passes | Refused | CPU a pass, µs |\n|---|---|---|---|---|")
    for game, cost in costs.items():
        counts = f"{LOADS[game][0]} | {tallies[game]['passes']:,} | {tallies[game]['refused']}"
        print(f"| {game} | {counts} | {cost:.0f} ({cost / costs['sleep']:.2f}) |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--turns", type=int, default=15, choices=range(1, 41), metavar="1..40")
    options = parser.parse_args()
    rig.keep_off_the_server_core()
    with rig.site(redis=rig.NO_FILE) as site:
        asyncio.run(measure(site, options.turns))


if __name__ == "__main__":
    main()
