"""The socket that follows a tournament."""

from django.core.handlers.asgi import ASGIRequest
from django.http import Http404

from accounts.limits import RateLimited, address_of
from games.api.protocol import Close
from games.engine.errors import Unavailable
from games.live.consumers import SleepConsumer
from games.live.identity import BadToken, Credentials, socket_credentials
from games.live.room import Crowded
from gatherings.models.tournaments import Tournament
from gatherings.tournaments import entering, process
from gatherings.tournaments.boards import Follower


class TournamentConsumer(SleepConsumer):
    following: tuple[int, Follower] | None = None

    async def begin(self, request: ASGIRequest) -> None:
        typed = self.scope["url_route"]["kwargs"]["code"]
        try:
            tournament, player, is_insider = await self.runtime.database.run(
                _arrive, socket_credentials(request), typed, address_of(request)
            )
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

    async def end(self) -> None:
        if self.following:
            self.runtime.outboxes.discard(self.outbox)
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
