"""Closes the table sockets whose token or session has ended, or whose table is closed to them."""

from accounts.models import Player
from games import codes
from games.api.protocol import Close
from games.engine.errors import Unavailable
from games.models import Game
from games.process.database import Database
from games.process.tasks import Tasks

from .connected_tables import ConnectedTables
from .identity import BadToken, Credentials


async def check_sockets(
    tables: ConnectedTables, database: Database, tasks: Tasks, player: int | None = None
) -> None:
    """Check one player's sockets or, after announcements may have been lost, everybody's."""
    for here in tables:
        for socket in list(here.sockets):
            holder = socket.owner or socket.player
            if holder is None or player not in (None, holder):
                continue
            # A browser is asked back: it may have a new cookie, from a login in another tab.
            close = Close.COME_BACK
            try:
                if await database.run(_may_stay, socket.credentials, holder, here.code):
                    continue
                if await database.run(_is_banned, holder):
                    close = Close.FORBIDDEN
            except BadToken:
                close = Close.BAD_TOKEN
            except Unavailable:
                if player is None:
                    return
            socket.player = socket.owner = None
            await tables.reconcile(here.code)
            tasks.spawn(socket.outbox.close(close))


def _may_stay(credentials: Credentials, player: int, code: str) -> bool:
    if credentials.player() != player:
        return False
    closed = Game.objects.filter(code=code, members_only=True).first()
    return closed is None or codes.is_in_its_event(closed, player)


def _is_banned(player: int) -> bool:
    return Player.objects.filter(pk=player, is_active=False).exists()
