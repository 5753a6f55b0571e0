"""Keeps names that are not fit for strangers out of the records that strangers have a link to."""

from django.db.models import Q

from accounts import decency
from accounts.models import Player
from games.models import Game, Seat
from games.records import seat_labels

AMONG_STRANGERS = Q(game__public=True) | Q(game__quick=True) | Q(game__screened=True)


def cover_of(seat: Seat) -> str:
    if seat.bot or seat.alias:
        return ""
    return decency.cover_for(seat.name, seat.player_id or seat.pk)


def follow_name(player: Player, seats_of: Player) -> None:
    """Write a player's present name on the seats of `seats_of`, whom they may have been."""
    seats = seats_of.seats.filter(alias=False)
    seats.filter(AMONG_STRANGERS).update(name=player.public_name)
    seats.exclude(AMONG_STRANGERS).update(name=player.name)


def catch_up() -> list[tuple[str, Player]]:
    """Cover what was stored before a word was on the list.

    Returns who sits under such a name at which open table, for the rules to deal with.
    """
    own = Seat.objects.filter(bot="", alias=False).order_by()
    exposed = own.filter(AMONG_STRANGERS | Q(game__in=Game.objects.open()))
    names = exposed.values_list("name", flat=True).distinct()
    sitting = []
    for name in [name for name in names if not decency.is_fit(name)]:
        seats = own.filter(name=name)
        at_open_tables = seats.filter(game__in=Game.objects.open()).select_related("game", "player")
        sitting += [(seat.game.code, seat.player) for seat in at_open_tables if seat.player]
        for seat in seats.filter(AMONG_STRANGERS):
            seats.filter(pk=seat.pk).update(name=cover_of(seat))
            seat_labels.renumber(own.filter(pk=seat.pk))
    return sitting
