"""Applies the list of blocked words to the tables that were there before it last changed."""

from contextlib import suppress

from games.engine.errors import TableNotFound
from games.engine.service import TableService
from games.process.database import Database
from games.records import seat_names
from games.rules.actions import HandOverSeat
from games.rules.table import Person


class BlockedNameCheck:
    """The list changes only at a start, so this is done once, however often it must be tried."""

    def __init__(self, service: TableService, database: Database) -> None:
        self._service = service
        self._database = database
        self._waiting: list[tuple[str, Person]] | None = None

    async def catch_up(self) -> None:
        if self._waiting is None:
            self._waiting = [
                (code, Person(each.pk, each.name, each.is_guest, face=each.face, cover=cover))
                for code, each in await self._database.run(seat_names.catch_up)
                if (cover := each.name_cover)
            ]
        while self._waiting:
            code, person = self._waiting[-1]
            with suppress(TableNotFound):
                await self._service.act(code, HandOverSeat(person.player, person))
            self._waiting.pop()
