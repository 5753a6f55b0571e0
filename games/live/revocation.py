"""Ends the rights of sockets whose token or session has ended."""

from accounts.models import Player
from games.api.protocol import Close
from games.engine.errors import Unavailable
from games.process.database import Database
from games.process.tasks import Tasks

from .connected_tables import Rooms
from .identity import BadToken


async def check_sockets(
    rooms: Rooms, database: Database, tasks: Tasks, player: int | None = None
) -> None:
    """Check one player's sockets or, after notices may have been lost, everybody's."""
    for room in rooms:
        for viewer in list(room.viewers):
            if viewer.player is None or player not in (None, viewer.player):
                continue
            # A browser is asked back: it may have a new cookie, from a login in another tab.
            close = Close.COME_BACK
            try:
                if await database.run(viewer.credentials.player) == viewer.player:
                    continue
                if await database.run(_is_banned, viewer.player):
                    close = Close.BANNED
            except BadToken:
                close = Close.BAD_TOKEN
            except Unavailable:
                if player is None:
                    return
            viewer.player = None
            await rooms.reconcile(room.code)
            tasks.spawn(viewer.outbox.close(close))


def _is_banned(player: int) -> bool:
    return Player.objects.filter(pk=player, is_active=False).exists()
