"""Finds who is behind each new socket, and its table. A crowd shares its queries."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from django.http import Http404

from accounts.limits import RateLimited
from games import codes, days
from games.models import Game
from games.process.database import Database
from games.process.tasks import Tasks
from games.records.private_names import access_to_match, is_long_over

from .identity import BadToken, Credentials, plainly_valid

AT_ONCE = 64
"""The rest of a crowd waits, so that a socket which closes meanwhile costs no query."""


class Arrival(NamedTuple):
    credentials: Credentials
    typed_code: str | None = None
    """`None` for a socket that is at no table."""
    address: str = ""
    key: str = ""
    """From a long link, which shows the real names of an old private match."""


class Known(NamedTuple):
    player: int | None
    has_account: bool
    code: str
    hides_names: bool = False


Outcome: TypeAlias = Known | Exception


class Arrivals:
    def __init__(self, database: Database, tasks: Tasks) -> None:
        self.door = asyncio.Semaphore(AT_ONCE)
        self._database = database
        self._tasks = tasks
        self._waiting: list[tuple[Arrival, asyncio.Future[Known]]] = []
        self._is_asking = False

    async def identify(self, arrival: Arrival) -> Known:
        """One alone is looked up at once. Those who come meanwhile are looked up together."""
        answer: asyncio.Future[Known] = asyncio.get_running_loop().create_future()
        self._waiting.append((arrival, answer))
        if not self._is_asking:
            self._is_asking = True
            self._tasks.spawn(self._ask())
        return await answer

    async def _ask(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            outcomes: Sequence[Outcome]
            try:
                outcomes = await self._database.run(look_up, [arrival for arrival, _ in batch])
            except Exception as error:
                outcomes = [error] * len(batch)
            for (_, answer), outcome in zip(batch, outcomes, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    answer.set_exception(outcome)
                else:
                    answer.set_result(outcome)
        self._is_asking = False


def look_up(arrivals: Sequence[Arrival]) -> list[Outcome]:
    """A few queries answer all the usual arrivals. An unusual one is looked up by itself."""
    holders = plainly_valid([arrival.credentials for arrival in arrivals])
    typed = [codes.normalize(arrival.typed_code or "") for arrival in arrivals]
    # A table that is not for everybody with its code is left to `find_game`, which asks who it is.
    found = Game.objects.filter(code__in=typed, members_only=False)
    rows = found.values_list("code", "ended_at", "day")
    tables = {code: ended_at for code, ended_at, day in rows if not days.is_still_played(day)}
    outcomes: list[Outcome] = []
    for (credentials, typed_code, address, key), code in zip(arrivals, typed, strict=True):
        try:
            holder = holders.get(credentials) or credentials.holder()
            player = holder.pk if holder else None
            if typed_code is not None and not (code in tables and _is_admitted(code, address)):
                code = codes.find_game(typed_code, address, player).code
            hides_names = (
                is_long_over(tables.get(code or ""))
                and access_to_match(Game.objects.get(code=code), player, key).hides_names
            )
            has_account = bool(holder and not holder.is_guest)
            outcomes.append(Known(player, has_account, code or "", hides_names))
        except (BadToken, Http404, RateLimited) as refusal:
            outcomes.append(refusal)
    return outcomes


def _is_admitted(code: str, address: str) -> bool:
    try:
        codes.admit(code, address)
    except RateLimited:
        return False
    return True
