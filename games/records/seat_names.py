"""Which name a recorded seat has: its player's own, a made-up one, or one that a host gave."""

from django.db.models import Q, QuerySet

from accounts import decency
from accounts.models import Player
from games.models import Game, Seat
from games.records import seat_labels

WIDELY_SEEN = Q(game__public=True) | Q(game__quick=True) | Q(game__screened=True)
WIDELY_SEEN |= ~Q(game__reserved_by="")


def replacement_name_of(seat: Seat) -> str:
    if seat.bot or seat.alias:
        return ""
    return decency.replacement_name(seat.name, seat.player_id or seat.pk)


def follow_name(player: Player, seats_of: Player) -> None:
    """Write a player's present name on the seats of `seats_of`, whom they may have been."""
    seats = seats_of.seats.filter(alias=False)
    seats.filter(WIDELY_SEEN).update(name=player.public_name)
    seats.exclude(WIDELY_SEEN).update(name=player.name)


def take_back_names(seats: QuerySet[Seat]) -> None:
    """Put each player's own name on these seats, in place of one that a host gave."""
    for seat in seats.filter(alias=True, game__reserved_by="").select_related("player"):
        if seat.player:
            row = Seat.objects.filter(pk=seat.pk)
            name = seat.player.public_name if row.filter(WIDELY_SEEN) else seat.player.name
            row.update(name=name, alias=False)
            seat_labels.renumber(row, renamed=seat.player.pk)


def end_given_names(seats: QuerySet[Seat]) -> None:
    """An account's history is its own, so a name that a host gave lasts only for the match."""
    take_back_names(seats.filter(player__is_guest=False, game__ended_at__isnull=False))


def catch_up() -> list[tuple[str, Player]]:
    """Replace the names that were stored before one of their words was blocked.

    Returns who sits under such a name at which open table, for the rules to deal with.
    """
    end_given_names(Seat.objects.all())
    own = Seat.objects.filter(bot="", alias=False).order_by()
    exposed = own.filter(WIDELY_SEEN | Q(game__in=Game.objects.open()))
    names = exposed.values_list("name", flat=True).distinct()
    sitting = []
    for name in [name for name in names if not decency.is_fit(name)]:
        seats = own.filter(name=name)
        at_open_tables = seats.filter(game__in=Game.objects.open()).select_related("game", "player")
        sitting += [(seat.game.code, seat.player) for seat in at_open_tables if seat.player]
        for seat in seats.filter(WIDELY_SEEN):
            seats.filter(pk=seat.pk).update(name=replacement_name_of(seat))
            seat_labels.renumber(own.filter(pk=seat.pk))
    return sitting
