"""Who loses a race: it is judged on reflexes, not on connections. Times are milliseconds."""

from typing import NamedTuple

ALLOWANCE_MS = 500
"""The most that a slow connection is forgiven, and so the most that a liar can gain."""

FASTEST_HUMAN_MS = 100
"""A quicker call began before the race could be seen. It may win the race, but it is no record."""

LATE_MS = 3000
"""For this long after a result, a call is still timed."""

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
    holders: tuple[int, ...] = ()
    """The seats that held four of a kind when it opened."""
    passes: int | None = None
    """How many had been made by then."""
    head_starts: tuple[int, ...] = ()
    late: tuple[Answer, ...] = ()
    """Calls that came just after the result. They are timed, and decide nothing."""
    penalised: tuple[int, ...] = ()
    """The seats whose time is the penalty for button mashing, and not what they took."""
    checked_at: int | None = None
    """When the table began to check that the last seat awake is there. See `connection_loss`."""

    @property
    def asleep(self) -> list[int]:
        """The seats that have called, in order of arrival."""
        followers = [answer.seat for answer in self.answers]
        return followers if self.opener is None else [self.opener, *followers]

    def awake(self, seats: int, out: tuple[int, ...] = ()) -> list[int]:
        done = (*self.asleep, *out)
        return [seat for seat in range(seats) if seat not in done]

    def head_start(self, seat: int | None) -> int:
        return self.head_starts[seat] if self.head_starts and seat is not None else 0

    def judged(self, answer: Answer) -> int:
        return answer.credited - self.head_start(answer.seat)

    def reactions(self, seats: int) -> list[int | None]:
        credited = dict(self.answers)
        return [credited.get(seat) for seat in range(seats)]

    def late_reactions(self, seats: int) -> list[int | None]:
        credited = dict(self.late)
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
    """The highest time once head starts are taken off; of equal ones, the later arrival."""
    return max(reversed(race.answers), key=race.judged)


def last_chance(race: Race, seat: int | None = None) -> int:
    """From this moment `seat`, the one still awake, would be the slowest, whatever it reported."""
    to_beat = race.judged(slowest(race)) + race.head_start(seat)
    return race.opened_at + max(0, to_beat) + ALLOWANCE_MS
