"""Equal players at unequal distances, through a delaying relay: `python -m benchmarks.fairness`.

Each of three seats waits its reflex time after seeing the race, and reports the wait as the page
does. Every drawn trio of times is raced in all six seatings, so the seats are exactly equal and
any difference comes from the connection. Races open at the 200th pass, so all three must run.
"""

import argparse
import asyncio
import json
import math
from collections import Counter
from contextlib import suppress
from itertools import permutations
from random import Random
from typing import Any

from websockets.asyncio.client import connect

from benchmarks import rig
from harness.client import open_table, post

ROUND_TRIPS_MS = (20, 100, 300)
REFLEX_MEDIAN_MS, REFLEX_SPREAD = 300, 0.2


async def delaying_relay(port: int, round_trip_ms: int) -> asyncio.Server:
    """Forwards loopback connections to `port`, each way half a round trip late."""
    loop, delay = asyncio.get_running_loop(), round_trip_ms / 2000

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        held: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def release() -> None:
            while (item := await held.get())[1]:
                await asyncio.sleep(item[0] - loop.time())
                sink.write(item[1])
            sink.close()

        releasing = asyncio.create_task(release())
        with suppress(OSError):
            while data := await source.read(65536):
                held.put_nowait((loop.time() + delay, data))
        held.put_nowait((0, b""))
        await releasing

    async def link(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    return await asyncio.start_server(link, "127.0.0.1", 0, backlog=1024)


async def race(url: str, token: str, reflexes: list[float]) -> list[dict[str, Any]]:
    """Play a round for each reflex time, and return the views of their results."""
    loop = asyncio.get_running_loop()
    results: list[dict[str, Any]] = []
    headers = {"Authorization": f"Bearer {token}"}
    async with connect(url, additional_headers=headers, proxy=None, open_timeout=60) as socket:

        async def send(**message: object) -> None:
            await socket.send(json.dumps(message))

        async def call(number: int, seen_at: float) -> None:
            await asyncio.sleep(reflexes[number - 1] / 1000)
            await send(type="call", round=number, reaction_ms=(loop.time() - seen_at) * 1000)

        calls: dict[int, asyncio.Task[None]] = {}
        async for frame in socket:
            view = json.loads(frame)
            if view["type"] != "view":
                continue
            number = view["round"]
            if view["phase"] == "passing" and view["turn"] == view["you"]:
                await send(type="pass", round=number, passes=view["passes"], card=view["hand"][0])
            elif view["phase"] == "race" and number not in calls:
                calls[number] = asyncio.create_task(call(number, loop.time()))
            elif view["result"] and number > len(results):
                results.append(view)
                if number == len(reflexes):
                    break
        await asyncio.gather(*calls.values())
    return results


async def measure(site: rig.Site, tables: int) -> list[dict[str, Any]]:
    [server], chance = site.servers, Random(1)
    relays = [await delaying_relay(server.port, ms) for ms in ROUND_TRIPS_MS]
    ports = [relay.sockets[0].getsockname()[1] for relay in relays]

    async def table(number: int) -> list[dict[str, Any]]:
        median = math.log(REFLEX_MEDIAN_MS)
        trios = [[chance.lognormvariate(median, REFLEX_SPREAD) for _ in ports] for _ in range(2)]
        rounds = [seating for trio in trios for seating in permutations(trio)]
        await asyncio.sleep(number / 5)  # So that the tables do not all race at once.
        code, tokens = await asyncio.to_thread(open_table, server, 3, limit=10)
        await asyncio.to_thread(post, server, f"tables/{code}/start", tokens[0])
        seen = await asyncio.gather(
            *(
                race(f"ws://127.0.0.1:{port}/ws/v1/tables/{code}", token, list(reflexes))
                for port, token, *reflexes in zip(ports, tokens, *rounds, strict=True)
            )
        )
        return seen[0]

    return [view for views in await asyncio.gather(*map(table, range(tables))) for view in views]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=100, help="12 races each (default: 100)")
    options = parser.parse_args()
    rig.keep_off_the_server_core()
    with rig.site(SLEEP_TIMING="result=500") as site:
        results = asyncio.run(measure(site, options.tables))

    caught = Counter(view["result"]["caught"] for view in results)
    # A seat whose call came after the round had closed was the last to arrive.
    last = Counter(
        view["called"][-1] if len(view["called"]) == 3 else view["result"]["caught"]
        for view in results
    )
    print(f"{len(results):,} races\n| Round trip | Caught | Last to arrive |\n|---|---|---|")
    for seat, ms in enumerate(ROUND_TRIPS_MS):
        print(f"| {ms} ms | {caught[seat] / len(results):.1%} | {last[seat] / len(results):.1%} |")


if __name__ == "__main__":
    main()
