"""A guided round's socket. Its table is stored nowhere, so a new socket starts again."""

import asyncio

import msgspec
from django.core.handlers.asgi import ASGIRequest
from django.utils import translation

from games.api import protocol
from games.live.consumers import SleepConsumer
from games.rules.actions import Tick
from games.rules.setup import PRESETS
from games.rules.table import Table
from games.rules.view import view

from . import coach, script


class LessonConsumer(SleepConsumer):
    alarm: asyncio.TimerHandle | None = None

    async def begin(self, request: ASGIRequest) -> None:
        self.count_as_onlooker()
        setup = PRESETS[self.scope["url_route"]["kwargs"]["game"]]
        with translation.override(self.language):
            name = translation.gettext("Sleepyhead")
        self._show(script.begin(setup, name, self.runtime.timing, self.runtime.store.now()))

    async def act(self, request: protocol.Request) -> None:
        action = request.action(script.PUPIL)
        with translation.override(self.language):
            objection = coach.objection(self.table, action)
        if objection:
            await self.refuse(request.id, "lesson", objection)
            return
        table, refusal = script.apply(self.table, action, self.runtime.store.now())
        self._show(table)
        if refusal:
            await self.decline(request, refusal)

    async def end(self) -> None:
        if self.alarm:
            self.alarm.cancel()

    def _tick(self) -> None:
        self._show(script.apply(self.table, Tick(), self.runtime.store.now()).table)

    def _show(self, table: Table) -> None:
        self.table, now = table, self.runtime.store.now()
        with translation.override(self.language):
            lesson = {
                "advice": coach.advice(table, now),
                "pointing": coach.points_at_the_sign(table, now),
                "over": script.is_over(table),
            }
        seen = {**view(table, script.YOU, now), "clock_ms": None, "lesson": lesson}
        self.outbox.offer(msgspec.json.encode(seen).decode())
        if self.alarm:
            self.alarm.cancel()
        if (due := script.next_due(table)) is not None:
            self.alarm = self.runtime.loop.call_later((due - now) / 1000, self._tick)
