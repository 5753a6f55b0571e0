"""Who has won how much in a group."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from accounts.models import Player
from games.models import Game, Seat
from gatherings.models.groups import Group
from gatherings.models.tournaments import Seating


class Line(NamedTuple):
    player: Player
    matches: int
    wins: int
    place: int = 0
    """Shared by those with as many wins. 0 before a first match."""


def standings(group: Group, since: datetime | None = None) -> list[Line]:
    """Every member, and their companions who have played here, by wins.

    A finished match counts for those who came. A shared win is a win.
    """
    # Wins under a made-up name would tell who is behind it.
    tournaments = group.tournaments.filter(generated_names=False)
    heats = Seating.objects.filter(entrant__tournament__in=tournaments).values("game")
    played = group.tables.values("game").union(heats)
    finished = Game.objects.filter(pk__in=played, status=Game.Status.FINISHED)
    if since:
        finished = finished.filter(ended_at__gte=since)
    # A seat that is still awaited was played throughout by a stand-in.
    seats = Seat.objects.filter(game__in=finished, awaited=False).order_by().values_list("player")
    counted = seats.annotate(matches=Count("pk"), wins=Count("pk", filter=Q(won=True)))
    tally = {player: (matches, wins) for player, matches, wins in counted}
    members = group.members.select_related("player")
    lines = [Line(each.player, *tally.get(each.player_id, (0, 0))) for each in members]
    companions = Player.objects.filter(owner__in=members.values("player"), is_active=True)
    lines += [Line(each, *tally[each.pk]) for each in companions.order_by("pk") if each.pk in tally]
    lines.sort(key=lambda line: (-line.wins, not line.matches))
    wins = [line.wins for line in lines]
    return [
        line._replace(place=wins.index(line.wins) + 1) if line.matches else line for line in lines
    ]


def todays(group: Group) -> list[Line]:
    """Those who have played since the viewer's midnight."""
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    return [line for line in standings(group, midnight) if line.matches]
