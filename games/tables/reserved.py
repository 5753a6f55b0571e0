"""Tables whose seats another app has given out. They have no host, and start by themselves.

`hooks.match_settled` tells that app when one is over.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from django.db import transaction

from games import codes, tables
from games.engine.errors import Unavailable
from games.models import Game
from games.process import runtime
from games.process.runtime import Runtime
from games.records import writing
from games.records.timestamps import as_milliseconds
from games.rules import actions, creation
from games.rules.refusals import Refused
from games.rules.setup import Setup
from games.rules.table import Person, Table


def open_table(
    people: Sequence[Person],
    setup: Setup,
    reserved_by: str,
    ends_at: datetime | None = None,
    members_only: bool = False,
) -> Game:
    """Record it in the caller's transaction. It comes to life if that commits.

    A setup with `NO_LIMIT` needs `ends_at`, the moment at which its time is up.
    """
    live = runtime.current()

    def save(code: str) -> tuple[Table, Game]:
        secret = codes.new_secret()
        table = creation.reserved_table(code, secret, people, setup, live.timing, live.store.now())
        table = table._replace(ends_at=as_milliseconds(ends_at) if ends_at else None)
        return table, writing.create(table, reserved_by=reserved_by, members_only=members_only)

    table, game = codes.TABLE_CODES.save_with_new(save)
    transaction.on_commit(
        lambda: live.loop.call_soon_threadsafe(live.tasks.spawn, _install(live, table))
    )
    return game


async def _install(live: Runtime, table: Table) -> None:
    with suppress(Unavailable):  # `LostTables.keep_alive` or a visitor will rebuild it.
        await live.service.install(table)


def update_record(code: str) -> None:
    """Write what is queued of it. A store that is away is no reason to hold up the caller."""
    with suppress(Unavailable):
        tables.act(code, actions.Tick())


def call_off(code: str) -> None:
    """End its match as it stands. The record is up to date when this returns."""
    with suppress(Refused):  # It has just ended by itself.
        tables.act(code, actions.CallOff())
