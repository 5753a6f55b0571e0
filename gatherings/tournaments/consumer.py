"""The socket that follows a tournament."""

import msgspec
from django.core.handlers.asgi import ASGIRequest
from django.http import Http404

from accounts.limits import RateLimited, address_of
from games.api.protocol import Close
from games.engine.errors import Unavailable
from games.live.consumers import SleepConsumer
from games.live.identity import BadToken, Credentials, socket_credentials
from games.live.room import Crowded
from games.records.private_names import is_long_over, key_in
from gatherings.models.tournaments import Tournament
from gatherings.tournaments import changes, entering, process
from gatherings.tournaments.boards import Follower
from gatherings.tournaments.private_names import access_of, read_sheet


class TournamentConsumer(SleepConsumer):
    following: tuple[int, Follower] | None = None

    async def begin(self, request: ASGIRequest) -> None:
        typed = self.scope["url_route"]["kwargs"]["code"]
        try:
            tournament, player, is_insider = await self.runtime.database.run(
                _arrive, socket_credentials(request), typed, address_of(request)
            )
            if is_long_over(tournament.ended_at):
                await self._show_result(tournament, player, key_in(request))
                return
            follower = Follower(self.outbox, player, is_insider)
            process.parts[self.runtime].boards.enter(tournament, follower)
        except BadToken:
            await self.outbox.close(Close.BAD_TOKEN)
        except Http404:
            await self.outbox.close(Close.UNKNOWN_TABLE)
        except (Crowded, RateLimited) as limit:
            await self.refuse(None, "rate_limited", self.translate(limit.message))
            await self.outbox.close(Close.TOO_MANY)
        except Unavailable:
            await self.outbox.close(Close.COME_BACK)
        else:
            self.following = tournament.pk, follower
            self.runtime.outboxes.add(self.outbox)

    async def _show_result(self, tournament: Tournament, player: int | None, key: str) -> None:
        """It will not change again, and its names depend on the reader: so it joins no board."""
        self.runtime.outboxes.add(self.outbox)
        run = self.runtime.database.run
        read = await run(read_sheet, tournament, await run(access_of, tournament, player, key))
        message = {"type": "tournament", **read.shared(changes.now()), **read.own(player)}
        self.outbox.offer(msgspec.json.encode(message).decode())

    async def end(self) -> None:
        self.runtime.outboxes.discard(self.outbox)
        if self.following:
            process.parts[self.runtime].boards.leave(*self.following)


def _arrive(
    credentials: Credentials, typed: str, address: str
) -> tuple[Tournament, int | None, bool]:
    player = credentials.player()
    tournament = entering.find(typed, player, address)
    entrant = tournament.entry_of(player)
    if entrant and entrant.state == entrant.State.AWAY:
        tournament = entering.note_return(entrant)
    return tournament, player, entrant is not None or tournament.is_organiser(player)
