"""The soak's programs. They play through the public interface, and note whatever is wrong."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import Any

import httpx
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from benchmarks.soak_checks import Record, View, chances_recorded, loss_between, misrecorded
from harness.client import api, best_move, eventually, guest, open_table, post, reconnect, record_of
from harness.entrants import follow, open_class_game
from harness.server import Server
from harness.tournament_audit import faults_in

THINK_SECONDS = 0.1
RETRY_SECONDS = 0.05
DECKS = (None, None, None, None, "animals", "times")
WITH_A_COMPANION = 0.25
ENTRANTS, HEATS, ROUNDS = 11, 2, 3
TOURNAMENT_SECONDS = 600
"""One that lasts longer is stuck."""

Scoreboard = dict[str, Any]


@dataclass
class Tally:
    """The counters are by game."""

    matches: Counter[str] = field(default_factory=Counter)
    rounds: Counter[str] = field(default_factory=Counter)
    void_races: Counter[str] = field(default_factory=Counter)
    returns: Counter[str] = field(default_factory=Counter)
    tournaments: Counter[str] = field(default_factory=Counter)
    class_games: Counter[str] = field(default_factory=Counter)
    with_a_deck: Counter[str] = field(default_factory=Counter)
    with_a_companion: Counter[str] = field(default_factory=Counter)
    slowest_return: float = 0
    faults: list[str] = field(default_factory=list)

    def note_fault(self, fault: str) -> None:
        self.faults.append(fault)
        print(fault, flush=True)


class Players:
    """The first of `servers` is never killed."""

    def __init__(self, servers: list[Server], tally: Tally, chance: Random) -> None:
        self._servers, self._steady = servers, servers[0]
        self._tally, self._chance = tally, chance

    def _in_any_order(self) -> list[Server]:
        return self._chance.sample(self._servers, len(self._servers))

    async def play_match(self, game: str) -> None:
        code, seats = await asyncio.to_thread(self._start_match, game)
        await self._check(code, await asyncio.gather(*(self._sit(code, *each) for each in seats)))

    def _start_match(self, game: str) -> tuple[str, list[tuple[str, str]]]:
        """Returns its code, and each person's token with their socket's query."""
        deck, has_companion = self._chance.choice(DECKS), self._chance.random() < WITH_A_COMPANION
        setup = {"game": game, "seats": 4, "limit": 2, "bots": ["hard"], "deck": deck}
        code, tokens = open_table(self._steady, 3 - has_companion, **setup)
        seats = [(token, "") for token in tokens]
        if has_companion:
            seat = post(self._steady, f"tables/{code}/join", tokens[1], companion="Bo")["seat"]
            seats.append((tokens[1], f"?seat={seat}"))
        post(self._steady, f"tables/{code}/start", tokens[0])
        self._tally.with_a_deck[game] += deck is not None
        self._tally.with_a_companion[game] += has_companion
        return code, seats

    async def _sit(self, code: str, token: str, query: str = "") -> list[View]:
        """Play one seat to the end, moving to whichever server answers. Returns all it saw."""
        servers, views = self._in_any_order(), list[View]()
        socket = await reconnect(servers, code, token, query)
        while (view := socket.view)["phase"] != "over":
            if best_move(view):
                await asyncio.sleep(THINK_SECONDS)
            if move := best_move(view := socket.view):
                with suppress(ConnectionClosed):
                    await socket.send(**move)
            if view["phase"] != "over":
                await socket.wait(lambda socket=socket, view=view: socket.view is not view)
            if socket.is_closed:
                lost_at = time.monotonic()
                views += socket.views
                socket = await reconnect(servers, code, token, query)
                took = time.monotonic() - lost_at
                self._tally.returns[view["game"]] += 1
                self._tally.slowest_return = max(self._tally.slowest_return, took)
        await socket.close()
        return [*views, *socket.views]

    async def _check(
        self, code: str, seen: Sequence[list[View]], reader: str | None = None
    ) -> Record:
        """Hold each seat's views against each other and against the record, which is returned."""

        def settled() -> Record | None:
            record = record_of(self._steady, code, reader)
            return record if record["status"] in ("finished", "abandoned") else None

        tally = self._tally
        record: Record = await eventually(settled, f"the record of {code}")
        if record["status"] != "finished":
            tally.note_fault(f"{code} was abandoned")
        for views in seen:
            for before, after in pairwise(views):
                if loss := loss_between(before, after):
                    tally.note_fault(f"{code} lost {loss}: {before} became {after}")
            for part in misrecorded(views, record):
                tally.note_fault(f"{code} has {part} wrong: {views[-1]} is recorded as {record}")
        void = {view["deal"] for views in seen for view in views if view["redealt"] == "outage"}
        tally.matches[record["game"]] += 1
        tally.rounds[record["game"]] += len(record["rounds"])
        tally.void_races[record["game"]] += len(void)
        return record

    async def play_tournament(self, game: str) -> None:
        """Its organiser starts it and goes, so the servers seat every later heat by themselves."""
        organiser = await asyncio.to_thread(guest, self._steady, "Teacher")
        choices = {"game": game, "heats": HEATS, "rounds": ROUNDS}
        made = await asyncio.to_thread(post, self._steady, "tournaments", organiser, **choices)
        code = made["code"]
        tokens = dict([await asyncio.to_thread(self._enter, code, n) for n in range(ENTRANTS)])
        await asyncio.to_thread(post, self._steady, f"tournaments/{code}/start", organiser)
        seen: dict[str, dict[int, list[View]]] = {}
        async with asyncio.timeout(TOURNAMENT_SECONDS):
            news = await asyncio.gather(*(self._follow(code, t, seen) for t in tokens.values()))
        points = {}
        for table, views in seen.items():
            record = await self._check(table, list(views.values()))
            points[table] = [seat["points"] for seat in record["seats"]]
        seats = {t: {e: views[-1]["you"] for e, views in at.items()} for t, at in seen.items()}
        for fault in tournament_faults(news, seats, points):
            self._tally.note_fault(f"tournament {code}: {fault}")
        self._tally.tournaments[game] += 1

    async def play_class_game(self, teacher: str, database_url: str) -> None:
        names = [f"Pupil {number}" for number in range(ENTRANTS)]
        school_class, code, tokens = await asyncio.to_thread(
            open_class_game, self._steady, teacher, names, deck="sums", heats=HEATS, rounds=ROUNDS
        )
        await asyncio.to_thread(post, self._steady, f"tournaments/{code}/start", teacher)
        seen: dict[str, dict[int, list[View]]] = {}
        async with asyncio.timeout(TOURNAMENT_SECONDS):
            await asyncio.gather(*(self._follow(code, token, seen) for token in tokens))
        for table, views in seen.items():
            await self._check(table, list(views.values()), teacher)
        report = api(self._steady, "GET", f"classes/{school_class}/report", teacher).json()
        reported = Counter({each["name"]: each["chances"] for each in report["pupils"]})
        if reported != (recorded := chances_recorded(database_url, list(seen))):
            self._tally.note_fault(f"class game {code} reports {reported} for {recorded}")
        api(self._steady, "DELETE", f"classes/{school_class}", teacher).raise_for_status()
        self._tally.class_games["pig"] += 1

    def _enter(self, code: str, number: int) -> tuple[int, str]:
        token = guest(self._steady, f"Pupil {number}")
        for server in self._in_any_order():
            with suppress(httpx.TransportError):
                return post(server, f"tournaments/{code}/join", token)["id"], token
        raise AssertionError("No server answers.")

    async def _follow(
        self, code: str, token: str, seen: dict[str, dict[int, list[View]]]
    ) -> list[Scoreboard]:
        """Play each table that one entrant is given, into `seen`. Returns all their news."""
        servers, news = self._in_any_order(), list[Scoreboard]()
        while True:
            for server in servers:
                with suppress(ConnectionError, InvalidHandshake, ConnectionClosed):
                    async with follow(server, code, token, max_queue=None) as socket:
                        async for frame in socket:
                            news.append(sheet := json.loads(frame))
                            if sheet["status"] in ("finished", "abandoned"):
                                return news
                            table, you = sheet["table"], sheet["you"]
                            if table and you not in seen.setdefault(table, {}):
                                seen[table][you] = await self._sit(table, token)
            await asyncio.sleep(RETRY_SECONDS)


def tournament_faults(
    news: Sequence[list[Scoreboard]], seats: dict[str, dict[int, int]], points: dict[str, list[int]]
) -> list[str]:
    """From each entrant's news, and by table the seats that entrants sat in and their points."""
    result, faults = news[0][-1], []
    heats: dict[int, list[dict[str, Any]]] = {}
    for sheet in (sheet for own in news for sheet in own if sheet["heat"]):
        if heats.setdefault(sheet["heat"], sheet["tables"]) != sheet["tables"]:
            faults.append(f"heat {sheet['heat']} was seated twice")
    if (result["status"], result["heat"]) != ("finished", result["heats"] + 1):
        faults.append(f"it ended without a final: {result}")
    if any(own[-1]["standings"] != result["standings"] for own in news):
        faults.append("its entrants were told different results")
    everybody = sorted(own[-1]["you"] for own in news)
    given: dict[str, dict[int, int]] = {}
    for heat, tables in heats.items():
        seated = sorted(entrant for table in tables for entrant in table["entrants"])
        if heat <= result["heats"] and seated != everybody:
            faults.append(f"heat {heat} seated {seated}, of {everybody}")
        given |= {t["code"]: {e: seat for seat, e in enumerate(t["entrants"])} for t in tables}
    if seats != given:
        return [*faults, f"entrants sat at {seats}, and were given {given}"]
    return [*faults, *faults_in(result, heats, points)]
