"""What a finished round does to each seat's score."""

from .endings import ENDINGS
from .race import FASTEST_HUMAN_MS
from .setup import NO_LIMIT
from .table import Seat, Table


def score_round(table: Table) -> Table:
    """Takes a table whose `result` has just been set."""
    assert table.race is not None
    assert table.result is not None
    ending, ring, times = ENDINGS[table.setup.ending], table.cards.ring, dict(table.race.answers)
    for number in ring:
        seat = table.seat(number)
        had_four = number in table.race.holders
        # Whoever had four was about to call anyway, so their time is no reaction.
        is_own = not (table.conduct[number].stood_in or number in table.race.penalised)
        if number in times and is_own and not had_four:
            seat = _timed(seat, times[number])
        if number == table.result.caught:
            out = ending.is_out(seat.caught + 1, table.setup.limit)
            seat = seat._replace(caught=seat.caught + 1, out=out, place=len(ring) if out else None)
        else:
            seat = seat._replace(fours=seat.fours + had_four)
        seat = seat._replace(points=seat.points + round_points(table, number))
        table = table.with_seat(number, seat)
    return table


def round_points(table: Table, number: int) -> int:
    """What the round that has just ended gave a seat."""
    assert table.race is not None
    assert table.result is not None
    ending = ENDINGS[table.setup.ending]
    if number == table.result.caught:
        return ending.points_for_false_call() if table.result.false_call else 0
    return ending.points_for(number in table.race.holders)


def own_fours(table: Table) -> list[int]:
    """The seats that scored a four in the round that has just ended, without a stand-in."""
    assert table.race is not None
    assert table.result is not None
    scored = set(table.race.holders) - {table.result.caught}
    return sorted(number for number in scored if not table.conduct[number].stood_in)


def _timed(seat: Seat, time: int) -> Seat:
    if time < FASTEST_HUMAN_MS:
        return seat
    return seat._replace(quickest_ms=min(time, seat.quickest_ms or time))


def is_decided(table: Table) -> bool:
    if table.setup.limit == NO_LIMIT:
        return False
    if table.challenge:
        return table.cards.number >= table.setup.limit
    return ENDINGS[table.setup.ending].is_over(table.taken, table.setup.limit, table.cards.number)


def with_places(table: Table) -> Table:
    places = ENDINGS[table.setup.ending].places(table.taken)
    placed = (seat._replace(place=place) for seat, place in zip(table.taken, places, strict=True))
    return table._replace(seats=tuple(placed))
