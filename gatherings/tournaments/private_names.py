"""A tournament's side of `games.records.private_names`."""

from operator import attrgetter
from typing import Any

from games.models import Game
from games.records.private_names import Access, access_to, made_up_name
from games.rules.table import FACES
from gatherings.models.tournaments import Entrant, Tournament
from gatherings.tournaments import scoreboard
from gatherings.tournaments.at_tables import tournament_of


def access_of(tournament: Tournament, player: int | None, key: str) -> Access:
    path = tournament.get_absolute_url()
    return access_to(path, tournament.ended_at, lambda: took_part(tournament, player), key)


def read_scoreboard(tournament: Tournament, access: Access) -> scoreboard.Scoreboard:
    read = scoreboard.read(tournament.pk)
    if access.hides_names:
        read.tournament.generated_names = True
        entrants = sorted((line.entrant for line in read.lines), key=attrgetter("pk"))
        for number, entrant in enumerate(entrants):
            entrant.name = entrant.name and made_up_name(tournament.code, number)
            entrant.twin, entrant.face = 0, number % FACES + 1
    return read


def took_part_in_heat(game: Game, player: int, **kwargs: Any) -> bool:
    """Whoever took part in a tournament may read all of its heats."""
    tournament = tournament_of(game)
    return tournament is not None and took_part(tournament, player)


def took_part(tournament: Tournament, player: int | None) -> bool:
    if tournament.is_organiser(player):
        return True
    entrant = tournament.entry_of(player)
    return entrant is not None and entrant.state != Entrant.State.REMOVED
