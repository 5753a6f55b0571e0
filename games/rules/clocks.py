"""Timers are data: what is due, and when, follows from the table alone."""

from collections.abc import Callable
from operator import itemgetter
from typing import TypeAlias

from . import (
    bots,
    chance,
    connection_loss,
    deadlines,
    match_steps,
    presence,
    seating,
    timed_matches,
)
from .actions import Tick
from .cards import HAND_SIZE
from .race import Answer, last_chance
from .table import CHALLENGE_PATIENCE, Level, Table
from .view import view

Event: TypeAlias = Callable[[Table, int, int], Table]
"""Takes the table, the seat concerned and the time."""
Timer: TypeAlias = tuple[int, Event, int]

MISSED_TURNS_UNTIL_AWAY = 2
RACE_PULSE_MS = 500
"""A race asks for attention this often, so that an outage inside it shows as an overdue timer."""

_moment = itemgetter(0)


def next_due(table: Table) -> int | None:
    timers = _play_timers(table) + _housekeeping_timers(table)
    return min(map(_moment, timers)) if timers else None


def run_due(table: Table, action: Tick, now: int) -> Table:
    """Let everything happen that is due, in order. A finished round is left for all to see."""
    if any(now - due > table.timing.outage for due, _, _ in _play_timers(table)):
        recover = match_steps.void_race if table.phase == "race" else match_steps.restart_clocks
        table = recover(table, now)
    while timers := _play_timers(table) + _housekeeping_timers(table):
        due, event, seat = min(timers, key=_moment)
        if due > now:
            break
        earlier, table = table.result, event(table, seat, now)
        if table.result is not earlier:
            break
    return table


def _play_timers(table: Table) -> list[Timer]:
    timers: list[Timer]
    if table.phase == "race":
        timers = _race_timers(table)
    elif table.phase == "passing" and not table.pause:
        timers = _passing_timers(table)
    elif table.phase == "result" and not table.pause:
        timers = [(deadlines.next_deal(table), _deal_next_round, 0)]
    else:
        return []
    if table.challenge:
        return timers  # It has no stand-ins.
    for number, seat in enumerate(table.seats):
        if seat and seat.offline_since is not None and not seat.away:
            timers.append((seat.offline_since + table.timing.away, presence.mark_away, number))
    return timers


def _passing_timers(table: Table) -> list[Timer]:
    timers: list[Timer] = []
    for number, conduct in enumerate(table.conduct):
        if conduct.bot_calls_at is not None:
            timers.append((conduct.bot_calls_at, _bot_calls, number))
    for number in table.owing:
        if (deadline := deadlines.turn_deadline(table, number)) is not None:
            timers.append((deadline, _turn_runs_out, number))
        elif table.seat(number).automated:
            timers += _bot_pass_timers(table, number)
    return timers


def _bot_pass_timers(table: Table, number: int) -> list[Timer]:
    if len(table.cards.hands[number]) == HAND_SIZE and match_steps.is_about_to_open(table, number):
        return []  # It has no card to spare, and is about to call.
    luck = _turn_luck(table, number)
    if table.setup.learning:
        delay = bots.think_delay(table.timing, luck)
    else:
        delay = bots.pass_delay(table.timing, luck, table.passing.takes_turns)
    # A stand-in takes its own time, but the turn stays the same one: coming back buys none.
    began = max(table.owing_since[number], table.seat(number).away_since)
    return [(began + delay, _bot_passes, number)]


def _race_timers(table: Table) -> list[Timer]:
    assert table.race is not None
    awake = table.awake
    timers: list[Timer] = [
        (due, _bot_calls, number)
        for number in awake
        if (due := table.conduct[number].bot_calls_at) is not None
    ]
    for number in table.owing:
        if table.seat(number).automated:
            timers += _bot_pass_timers(table, number)
    if table.checking_since is not None:
        timers.append((connection_loss.check_deadline(table), connection_loss.end_check, awake[0]))
    elif len(awake) == 1:
        timers.append((last_chance(table.race, awake[0]), match_steps.catch_last_awake, awake[0]))
    else:
        timers.append((deadlines.race_deadline(table), _catch_by_lot, 0))
    return [*timers, (table.waiting_since + RACE_PULSE_MS, _pulse, 0)]


def _housekeeping_timers(table: Table) -> list[Timer]:
    if table.phase == "over":
        return []
    timing = table.timing
    patience = timing.abandon * (CHALLENGE_PATIENCE if table.challenge else 1)
    timers: list[Timer] = [(table.acted_at + patience, _abandon, 0)]
    if table.starts_at is not None:
        timers.append((table.starts_at, _start_by_itself, 0))
    if (stop := timed_matches.stops_at(table)) is not None:
        timers.append((stop, _stop, 0))
    if table.listed and table.deserted_since is not None:
        timers.append((table.deserted_since + timing.unlist, _unlist, 0))
    if (hand_over := deadlines.host_deadline(table)) is not None:
        timers.append((hand_over, _replace_host, 0))
    return timers


def _turn_luck(table: Table, seat: int) -> str:
    """The same for as long as the seat owes this card, whatever the others do."""
    count = table.passing.count_named_by(table.cards, seat)
    purpose = f"turn/{count}" if table.passing.takes_turns else f"card/{seat}/{count}"
    return match_steps.luck(table, purpose)


def _pass_as(table: Table, seat: int, level: Level, now: int) -> Table:
    luck = _turn_luck(table, seat)
    if table.setup.deck and (table.seat(seat).bot is None or table.seat(seat).has_stand_in):
        table = _note_automatic_move(table, seat)
        if table.setup.learning:  # Or doing nothing would be as good as knowing the cards.
            return match_steps.pass_card(
                table, bots.by_lot(table.cards.hands[seat], luck), now, seat
            )
    taken = table.cards.taken_by(seat) if level is Level.MASTER else ()
    card = bots.choose(level, view(table, seat, now), table.cards.given_by(seat), luck, taken)
    return match_steps.pass_card(table, card, now, seat)


def _note_automatic_move(table: Table, seat: int) -> Table:
    conduct = table.conduct[seat]
    automatic = (*conduct.automatic, table.cards.passes)
    return table.with_conduct(seat, conduct._replace(automatic=automatic))


def _bot_passes(table: Table, seat: int, now: int) -> Table:
    return _pass_as(table, seat, table.seat(seat).bot or Level.EASY, now)


def _bot_calls(table: Table, seat: int, now: int) -> Table:
    if table.seat(seat).away:
        table = match_steps.note_stand_in(table, seat)
    if table.race is None:
        return match_steps.open_race(table, seat, now)
    due = table.conduct[seat].bot_calls_at
    assert due is not None
    return match_steps.answer_race(table, Answer(seat, max(0, due - table.race.opened_at)), now)


def _turn_runs_out(table: Table, number: int, now: int) -> Table:
    seat = table.seat(number)
    table = table.with_seat(number, seat._replace(missed_turns=seat.missed_turns + 1))
    table = _pass_as(table, number, Level.MEDIUM, now)
    if seat.missed_turns + 1 >= MISSED_TURNS_UNTIL_AWAY:
        return presence.mark_away(table, number, now)
    return table


def _catch_by_lot(table: Table, _: int, now: int) -> Table:
    awake = table.awake
    caught = awake[chance.between(match_steps.luck(table, "race"), "lot", 0, len(awake) - 1)]
    return match_steps.end_round(table, caught, now, by_lot=True)


def _pulse(table: Table, _: int, now: int) -> Table:
    return table._replace(waiting_since=now)


def _deal_next_round(table: Table, _: int, now: int) -> Table:
    return match_steps.deal_next_round(table, now)


def _start_by_itself(table: Table, _: int, now: int) -> Table:
    if table.reserved:
        return presence.start_with_stand_ins(table, now)
    if all(seat.awaited for seat in table.people().values()):
        return match_steps.close_table(table, now)
    table = seating.fill_with_bots(table, Level.MEDIUM)
    return match_steps.start_match(seating.keep_awaited_seats(table, Level.MEDIUM), now)


def _stop(table: Table, _: int, now: int) -> Table:
    return match_steps.stop_match(table, now)


def _unlist(table: Table, _: int, now: int) -> Table:
    return table._replace(listed=False)


def _replace_host(table: Table, _: int, now: int) -> Table:
    return presence.replace_absent_host(table)


def _abandon(table: Table, _: int, now: int) -> Table:
    return match_steps.close_table(table, now)
