"""Finishes an organiser's orders at their tables, where a fault came after the commit.

Ending a tournament and removing an entrant are refused a second time, so nobody else can.
"""

from contextlib import suppress

from django.db.models import F

from games.engine.errors import TableNotFound
from games.models import Game
from games.process.runtime import Runtime
from games.rules.actions import Action, CallOff, HandOverSeat
from gatherings.models.tournaments import Entrant, Seating


async def carry_out(live: Runtime) -> None:
    """An order that is still under way may do the same, which is harmless."""
    for code, action in await live.database.run(_undone):
        with suppress(TableNotFound):
            await live.service.act(code, action)


def _undone() -> list[tuple[str, Action]]:
    seatings = Seating.objects.filter(game__in=Game.objects.open())
    scored = seatings.exclude(score=None).values_list("game__code", flat=True).distinct()
    removed = seatings.filter(
        entrant__state=Entrant.State.REMOVED, game__seats__player=F("entrant__player")
    ).values_list("game__code", "entrant__player")
    return [
        *((code, HandOverSeat(player, None)) for code, player in removed),
        *((code, CallOff()) for code in scored),
    ]
