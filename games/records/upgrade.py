"""The last step of an upgrade from 1.0.0. It needs today's code, so it is in no migration."""

from django.db.models import QuerySet

from games import ratings
from games.models import Game, RatingChange, Seat
from games.standings import places_of


def is_unfinished() -> bool:
    return _unplaced().exists() or _rated_the_old_way().exists()


def finish() -> None:
    """Give 1.0.0's matches their places, and rate them by today's method. Harmless to repeat."""
    for game in Game.objects.filter(pk__in=_unplaced().values("game")):
        seats = list(game.seats.all())
        for seat, place in zip(seats, places_of(game, seats), strict=True):
            seat.place = place
        Seat.objects.bulk_update(seats, ["place"])
    if _rated_the_old_way().exists():
        ratings.rebuild()


def _unplaced() -> QuerySet[Seat]:
    return Seat.objects.filter(won=True, place=None)


def _rated_the_old_way() -> QuerySet[RatingChange]:
    return RatingChange.objects.filter(by_places=False)
