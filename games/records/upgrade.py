"""The last step of an upgrade from 1.0.0. It needs today's code, so it is in no migration."""

from games.models import Game, RatingChange, Seat
from games.records.standings import places_of
from games.stats import ratings


def finish() -> None:
    """Give 1.0.0's matches their places, and rate them by today's method. Harmless to repeat."""
    unplaced = Seat.objects.filter(won=True, place=None).values("game")
    for game in Game.objects.filter(pk__in=unplaced):
        seats = list(game.seats.all())
        for seat, place in zip(seats, places_of(game, seats), strict=True):
            seat.place = place
        Seat.objects.bulk_update(seats, ["place"])
    if RatingChange.objects.filter(by_places=False).exists():
        ratings.rebuild()
