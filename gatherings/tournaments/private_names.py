"""A tournament's side of `games.records.private_names`."""

from datetime import timedelta
from operator import attrgetter
from typing import Any

from games.models import Game
from games.records.private_names import Access, access_to, made_up_name
from games.rules.table import FACES
from gatherings import clock
from gatherings.models.tournaments import Entrant, Tournament
from gatherings.tournaments import scoreboard
from gatherings.tournaments.at_tables import tournament_of

NAME_LIST_LINGERS = timedelta(minutes=10)
"""How long after the end a device is still its pupil. The next class may use the same one."""


def access_of(tournament: Tournament, player: int | None, key: str) -> Access:
    if tournament.has_name_list:
        return Access(hides_names=not took_part(tournament, player))
    path = tournament.get_absolute_url()
    return access_to(path, tournament.ended_at, lambda: took_part(tournament, player), key)


def read_scoreboard(tournament: Tournament, access: Access) -> scoreboard.Scoreboard:
    if access.hides_names and tournament.has_name_list:
        return scoreboard.Scoreboard(tournament, lines=[], seated=[], rounds_played={})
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
    if has_forgotten_its_players(tournament):
        return False
    entrant = tournament.entry_of(player)
    return entrant is not None and entrant.state != Entrant.State.REMOVED


def has_forgotten_its_players(tournament: Tournament) -> bool:
    ended_at = tournament.ended_at
    if ended_at is None or not tournament.has_name_list:
        return False
    return clock.now() >= ended_at + NAME_LIST_LINGERS
