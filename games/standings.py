"""Who is ahead of whom in a recorded match."""

from collections.abc import Sequence

from games.models import Game, Seat
from games.rules.endings import ENDINGS
from games.rules.table import Seat as LiveSeat


def is_out(seat: Seat, game: Game) -> bool:
    return ENDINGS[game.setup.ending].is_out(seat.caught, game.limit)


def places_of(game: Game, seats: Sequence[Seat]) -> list[int]:
    """The stored places or, in a match that has not been played out, those as it stands."""
    stored = [seat.place for seat in seats if seat.place]
    if len(stored) == len(seats):
        return stored
    scores = [
        LiveSeat(
            seat.name,
            caught=seat.caught,
            fours=seat.fours,
            points=seat.points,
            out=is_out(seat, game),
            place=seat.place,
        )
        for seat in seats
    ]
    return ENDINGS[game.setup.ending].places(scores)
