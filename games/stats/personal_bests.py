"""Whether a match saw a player's quickest reaction so far."""

from typing import NamedTuple

from games.models import Seat


class PersonalBest(NamedTuple):
    milliseconds: int
    former: int
    quiet: bool


def set_by(seat: Seat) -> list[PersonalBest]:
    """Loud and quiet races each have their own, which the very first race only sets a mark for."""
    found = []
    for column, quiet in (("times", False), ("quiet_times", True)):
        if times := _numbers(getattr(seat, column)):
            earlier = Seat.objects.filter(player=seat.player_id, played_at__lt=seat.played_at)
            before = _numbers(" ".join(earlier.order_by().values_list(column, flat=True)))
            former = min(before, default=times[0])
            if min(times) < former:
                found.append(PersonalBest(min(times), former, quiet))
    return found


def _numbers(text: str) -> list[int]:
    return [int(word) for word in text.split()]
