"""Who loses a race: it is judged on reflexes, not on connections. Times are milliseconds."""

from typing import NamedTuple

ALLOWANCE_MS = 500
"""The most that a slow connection is forgiven, and so the most that a liar can gain."""

DRUMMING_REFUSALS = 3
DRUMMING_WINDOW_MS = 2000
DRUMMING_FLOOR_MS = 1000


class Answer(NamedTuple):
    """A call that follows the opening."""

    seat: int
    credited: int


class Race(NamedTuple):
    opened_at: int
    opener: int | None
    answers: tuple[Answer, ...] = ()
    """In order of arrival."""

    @property
    def asleep(self) -> list[int]:
        """The seats that have called, in order of arrival."""
        followers = [answer.seat for answer in self.answers]
        return followers if self.opener is None else [self.opener, *followers]

    def awake(self, seats: int) -> list[int]:
        asleep = self.asleep
        return [seat for seat in range(seats) if seat not in asleep]

    def reactions(self, seats: int) -> list[int | None]:
        credited = dict(self.answers)
        return [credited.get(seat) for seat in range(seats)]


def credit(elapsed: int, reported: float | None) -> int:
    """The client's own reaction time, as far as the server's clock can believe it."""
    elapsed = max(0, elapsed)
    if reported is None:
        return elapsed
    return round(min(max(0, elapsed - ALLOWANCE_MS, reported), elapsed))


def was_drumming(refused_at: tuple[int, ...], opened_at: int) -> bool:
    recent = [moment for moment in refused_at if moment >= opened_at - DRUMMING_WINDOW_MS]
    return len(recent) >= DRUMMING_REFUSALS


def slowest(race: Race) -> Answer:
    """The highest credited time; of equal ones, the later arrival."""
    return max(reversed(race.answers), key=lambda answer: answer.credited)


def last_chance(race: Race) -> int:
    """From this moment the one seat still awake would be the slowest, whatever it reported."""
    return race.opened_at + slowest(race).credited + ALLOWANCE_MS
