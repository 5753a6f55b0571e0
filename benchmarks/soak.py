"""Matches on two servers, one of them killed every minute: `python -m benchmarks.soak`.

It is always the same one, so that the other's memory can be watched for the whole run.
"""

import argparse
import asyncio
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

from websockets.exceptions import ConnectionClosed

from benchmarks import rig
from tests.live.client import best_move, eventually, open_table, post, reconnect, record_of
from tests.support.postgres import PostgresServer
from tests.support.server import Server

THINK_SECONDS = 0.1

View = dict[str, Any]


@dataclass
class Tally:
    matches: int = 0
    rounds: int = 0
    void_races: int = 0
    returns: list[float] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def went_back(before: View, after: View) -> bool:
    """Whether a pass or a call that a seat had seen is gone."""

    def progress(view: View) -> tuple[int, int, int]:
        return view["round"], view["passes"], len(view["called"])

    is_void = after["redealt"] == "outage" and after["round"] == before["round"]
    return progress(after) < progress(before) and not is_void


async def sit(servers: list[Server], code: str, token: str, tally: Tally) -> View:
    """Play one seat to the end, moving to whichever server answers."""
    socket = await reconnect(servers, code, token)
    view: View
    while (view := socket.view)["phase"] != "over":
        if move := best_move(view):
            await asyncio.sleep(THINK_SECONDS)
            with suppress(ConnectionClosed):
                await socket.send(**move)
        await socket.wait(lambda socket=socket, view=view: socket.view is not view)
        if socket.is_closed:
            lost_at, before = time.monotonic(), socket.view
            socket = await reconnect(servers, code, token)
            tally.returns.append(time.monotonic() - lost_at)
            if went_back(before, socket.view):
                tally.faults.append(f"{code}: {before} became {socket.view}")
        if view["you"] == 0 and socket.view["redealt"] and not view["redealt"]:
            tally.void_races += 1
    await socket.close()
    return view


async def host_matches(servers: list[Server], until: float, tally: Tally, chance: Random) -> None:
    steady = servers[0]
    while time.monotonic() < until:
        code, tokens = await asyncio.to_thread(open_table, steady, 3, limit=2, bots=["hard"])
        await asyncio.to_thread(post, steady, f"tables/{code}/start", tokens[0])
        final, *_ = await asyncio.gather(
            *(sit(chance.sample(servers, 2), code, token, tally) for token in tokens)
        )
        record = await eventually(lambda code=code: finished(steady, code), f"the record of {code}")
        stored = [seat["caught"] for seat in record["seats"]], len(record["rounds"])
        if stored != ([seat["caught"] for seat in final["seats"]], final["round"]):
            tally.faults.append(f"{code}: {final} was recorded as {record}")
        tally.matches += 1
        tally.rounds += final["round"]


def finished(server: Server, code: str) -> dict[str, Any] | None:
    record = record_of(server, code)
    return record if record["status"] == "finished" else None


async def soak(site: rig.Site, minutes: int, tables: int) -> Tally:
    assert site.redis is not None
    (steady, doomed), tally, began = site.servers, Tally(), time.monotonic()
    until = began + 60 * minutes
    hosts = asyncio.gather(
        *(host_matches(site.servers, until, tally, Random(seed)) for seed in range(tables))
    )
    for minute in range(1, minutes + 1):
        await asyncio.wait([hosts], timeout=began + 60 * minute - time.monotonic())
        if hosts.done():
            break
        await asyncio.to_thread(doomed.kill)
        await asyncio.to_thread(doomed.start)
        with site.redis.client() as redis:
            redis_mb = redis.info("memory")["used_memory"] / 2**20
        memory = f"steady server {rig.resident_mb(steady.pid):.1f} MB, Redis {redis_mb:.1f} MB"
        print(f"minute {minute}: {tally.matches} matches, {memory}", flush=True)
    await hosts
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=int, default=20, help="default: %(default)s")
    parser.add_argument("--tables", type=int, default=20, help="default: %(default)s")
    options = parser.parse_args()
    postgres = PostgresServer()
    try:
        postgres.start().use_new_database()
        with rig.site(redis=rig.APPEND_ONLY_FILE, servers=2, DATABASE_URL=postgres.url) as site:
            tally = asyncio.run(soak(site, options.minutes, options.tables))
    finally:
        postgres.remove()
    print(f"{tally.matches} matches, {tally.rounds} rounds, {tally.void_races} races dealt again")
    print(f"{len(tally.returns)} reconnections, the slowest {max(tally.returns, default=0):.2f} s")
    print("\n".join(tally.faults) or "Nothing seen was lost, and every match is recorded as seen.")
    return 1 if tally.faults else 0


if __name__ == "__main__":
    sys.exit(main())
