"""The socket that follows a tournament."""

import msgspec
from django.core.handlers.asgi import ASGIRequest
from django.utils.translation import gettext_lazy as _

from accounts.limits import address_of
from games.live.consumers import SleepConsumer
from games.live.identity import Credentials, socket_credentials
from games.live.socket_limits import SocketLimit
from games.records.private_names import is_long_over, key_in
from gatherings.models.tournaments import Tournament
from gatherings.tournaments import changes, chores, entering
from gatherings.tournaments.feed import Follower
from gatherings.tournaments.private_names import access_of, read_scoreboard

OF_AN_ENTRANT = SocketLimit(
    "sockets of one player at a tournament",
    8,
    _("You have this tournament open 8 times. Close another tab."),
)
WATCHERS = SocketLimit(
    "watchers at a tournament", 200, _("This tournament has its limit of 200 watchers.")
)


class TournamentConsumer(SleepConsumer):
    following: tuple[int, Follower] | None = None

    async def begin(self, request: ASGIRequest) -> None:
        typed = self.scope["url_route"]["kwargs"]["code"]
        tournament, player, is_insider = await self.runtime.database.run(
            _arrive, socket_credentials(request), typed, address_of(request)
        )
        if is_long_over(tournament.ended_at):
            await self._show_result(tournament, player, key_in(request))
            return
        if is_insider:
            self.count(OF_AN_ENTRANT, (tournament.pk, player))
        else:
            self.count(WATCHERS, tournament.pk)
            self.count_as_onlooker()
        follower = Follower(self.outbox, player)
        chores.parts[self.runtime].boards.enter(tournament, follower)
        self.following = tournament.pk, follower

    async def _show_result(self, tournament: Tournament, player: int | None, key: str) -> None:
        """It will not change again, and its names depend on the reader: so it joins no board."""
        self.count_as_onlooker()
        run = self.runtime.database.run
        read = await run(read_scoreboard, tournament, await run(access_of, tournament, player, key))
        message = {"type": "tournament", **read.shared(changes.now()), **read.own(player)}
        self.outbox.offer(msgspec.json.encode(message).decode())

    async def end(self) -> None:
        if self.following:
            chores.parts[self.runtime].boards.leave(*self.following)


def _arrive(
    credentials: Credentials, typed: str, address: str
) -> tuple[Tournament, int | None, bool]:
    player = credentials.player()
    tournament = entering.find(typed, player, address)
    entrant = tournament.entry_of(player)
    if entrant and entrant.state == entrant.State.AWAY:
        tournament = entering.note_return(entrant)
    return tournament, player, entrant is not None or tournament.is_organiser(player)
