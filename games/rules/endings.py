"""The ways in which a match ends: who is out, when it is over, and each seat's place."""

from collections.abc import Sequence

from .setup import EndingName
from .table import Seat

POINTS_FOR_FOUR, POINTS_FOR_SAFE = 3, 1
MOST_EXTRA_ROUNDS = 5


class Ending:
    """At the limit: it is over when a seat has been caught that often, and fewest catches wins."""

    def is_out(self, caught: int, limit: int) -> bool:
        return False

    def points_for(self, had_four: bool) -> int:
        """What a round gives a seat that was not caught."""
        return 0

    def points_for_false_call(self) -> int:
        """What a round gives the seat that a false call has caught."""
        return 0

    def is_over(self, seats: Sequence[Seat], limit: int, rounds: int) -> bool:
        return any(seat.caught >= limit for seat in seats)

    def standing(self, seat: Seat) -> tuple[int, ...]:
        """Lower is better."""
        return (seat.caught,)

    def places(self, seats: Sequence[Seat]) -> list[int]:
        """As the match stands. Level seats share a place: 1, 1, 3."""
        standings = [self.standing(seat) for seat in seats]
        return [1 + sum(other < own for other in standings) for own in standings]


class Tiebreak(Ending):
    def standing(self, seat: Seat) -> tuple[int, ...]:
        return seat.caught, -seat.fours


class Knockout(Ending):
    def is_out(self, caught: int, limit: int) -> bool:
        return caught >= limit

    def is_over(self, seats: Sequence[Seat], limit: int, rounds: int) -> bool:
        left = [seat for seat in seats if not seat.out]
        return len(left) == 1 or all(seat.bot for seat in left)

    def standing(self, seat: Seat) -> tuple[int, ...]:
        """A seat has its place from the moment that it goes out."""
        return (seat.place or 0) if seat.out else 0, seat.caught


class Points(Ending):
    def points_for(self, had_four: bool) -> int:
        return POINTS_FOR_FOUR if had_four else POINTS_FOR_SAFE

    def is_over(self, seats: Sequence[Seat], limit: int, rounds: int) -> bool:
        has_one_leader = self.places(seats).count(1) == 1
        return rounds >= (limit if has_one_leader else limit + MOST_EXTRA_ROUNDS)

    def standing(self, seat: Seat) -> tuple[int, ...]:
        return (-seat.points,)


class Fours(Ending):
    """Only four of a kind scores, so knowing the cards pays more than speed."""

    def points_for(self, had_four: bool) -> int:
        return int(had_four)

    def points_for_false_call(self) -> int:
        return -1

    def is_over(self, seats: Sequence[Seat], limit: int, rounds: int) -> bool:
        return rounds >= limit

    def standing(self, seat: Seat) -> tuple[int, ...]:
        return -seat.points, seat.caught


ENDINGS: dict[EndingName, Ending] = {
    "limit": Ending(),
    "tiebreak": Tiebreak(),
    "knockout": Knockout(),
    "points": Points(),
    "fours": Fours(),
}
