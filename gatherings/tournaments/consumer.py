"""The socket that follows a tournament."""

from django.core.handlers.asgi import ASGIRequest
from django.utils.translation import gettext_lazy as _

from accounts.limits import address_of
from games.live.consumers import SleepConsumer
from games.live.identity import Credentials, socket_credentials
from games.live.socket_limits import SocketLimit
from games.records.private_names import key_in
from gatherings.models.tournaments import Tournament
from gatherings.tournaments import entering
from gatherings.tournaments.feed import TournamentFeed, TournamentPage
from gatherings.tournaments.private_names import access_of

OF_AN_ENTRANT = SocketLimit(
    "sockets of one player at a tournament",
    8,
    _("You have this tournament open 8 times. Close another tab."),
)
WATCHERS = SocketLimit(
    "watchers at a tournament", 200, _("This tournament has its limit of 200 watchers.")
)


class TournamentConsumer(SleepConsumer):
    async def begin(self, request: ASGIRequest) -> None:
        typed = self.scope["url_route"]["kwargs"]["code"]
        tournament, player, is_insider, hides_names = await self.runtime.database.run(
            _arrive, socket_credentials(request), typed, address_of(request), key_in(request)
        )
        if is_insider:
            self.count(OF_AN_ENTRANT, (tournament.pk, player))
        else:
            self.count(WATCHERS, tournament.pk)
            self.count_as_onlooker()
        self.follow(TournamentFeed, TournamentPage(self.outbox, tournament.pk, player, hides_names))


def _arrive(
    credentials: Credentials, typed: str, address: str, key: str
) -> tuple[Tournament, int | None, bool, bool]:
    player = credentials.player()
    tournament = entering.find(typed, player, address)
    entrant = tournament.entry_of(player)
    if entrant and entrant.state == entrant.State.AWAY:
        tournament = entering.note_return(entrant)
    is_insider = entrant is not None or tournament.is_organiser(player)
    return tournament, player, is_insider, access_of(tournament, player, key).hides_names
