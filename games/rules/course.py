"""The course of a match: deal, pass, race, result, end. Callers check that a step is legal."""

from . import bots, chance
from .cards import Card, has_four_of_a_kind
from .race import Answer, Race, slowest
from .round import PASS_LIMIT, deal, give
from .table import Conduct, Fault, Level, Result, Table


def luck(table: Table, purpose: str) -> str:
    return chance.derive_seed(table.secret, f"luck/{table.deals}/{purpose}")


def start_match(table: Table, now: int) -> Table:
    dealer = chance.between(table.secret, "first dealer", 0, len(table.seats) - 1)
    return deal_round(restart_absences(table._replace(starts_at=None), now), 1, dealer, now)


def deal_round(
    table: Table, number: int, dealer: int, now: int, redealt: Fault | None = None
) -> Table:
    seats = len(table.seats)
    seed = chance.derive_seed(table.secret, f"deal/{table.deals}")
    dealt = table._replace(
        phase="passing",
        deals=table.deals + 1,
        round=deal(number, dealer, seats, seed),
        conduct=(Conduct(),) * seats,
        race=None,
        result=None,
        waiting_since=now,
        redealt=redealt,
    )
    return pause_if_deserted(plan_bot_calls(dealt, now))


def deal_next_round(table: Table, now: int) -> Table:
    cards = table.cards
    return deal_round(table, cards.number + 1, (cards.dealer + 1) % len(table.seats), now)


def deal_if_all_ready(table: Table, now: int) -> Table:
    if table.phase != "result" or table.pause:
        return table
    if all(seat.away or table.conduct[number].ready for number, seat in table.people().items()):
        return deal_next_round(table, now)
    return table


def pass_card(table: Table, card: Card, now: int) -> Table:
    cards = give(table.cards, card)
    table = table._replace(round=cards, waiting_since=now)
    if cards.passes >= PASS_LIMIT:
        return open_race(table, None, now)
    return plan_bot_calls(table, now) if table.seat(cards.turn).automated else table


def open_race(table: Table, opener: int | None, now: int) -> Table:
    table = table._replace(phase="race", race=Race(now, opener), waiting_since=now)
    if opener is not None and len(table.seats) == 2:
        return end_round(table, 1 - opener, now)
    return plan_bot_calls(table, now)


def answer_race(table: Table, answer: Answer, now: int) -> Table:
    assert table.race is not None
    race = table.race._replace(answers=(*table.race.answers, answer))
    table = table._replace(race=race)
    return table if race.awake(len(table.seats)) else end_round(table, slowest(race).seat, now)


def void_race(table: Table, now: int) -> Table:
    cards = table.cards
    return deal_round(restart_absences(table, now), cards.number, cards.dealer, now, "outage")


def end_round(table: Table, caught: int, now: int, by_lot: bool = False) -> Table:
    seat = table.seat(caught)
    if seat.away and table.race and caught not in table.race.asleep:
        table = note_stand_in(table, caught)
    table = table.with_seat(caught, seat._replace(caught=seat.caught + 1))
    table = table._replace(phase="result", result=Result(caught, by_lot, now), waiting_since=now)
    if seat.caught + 1 < table.setup.limit:
        return pause_if_deserted(table)
    counts = [table.seat(number).caught for number in range(len(table.seats))]
    fewest = min(counts)
    return close_table(table, now, tuple(n for n, count in enumerate(counts) if count == fewest))


def note_stand_in(table: Table, seat: int) -> Table:
    """Keep what a stand-in did out of a person's records."""
    return table.with_conduct(seat, table.conduct[seat]._replace(stood_in=True))


def close_table(table: Table, now: int, winners: tuple[int, ...] | None = None) -> Table:
    """End the match. Without winners it counts as abandoned."""
    return table._replace(
        phase="over",
        winners=winners,
        waiting_since=now,
        pause=None,
        listed=False,
        starts_at=None,
        claims=(),
    )


def plan_bot_calls(table: Table, now: int) -> Table:
    """Start the reflexes of every bot and stand-in that has just been given reason to call."""
    for number, conduct in enumerate(table.conduct):
        seat = table.seat(number)
        if not seat.automated or conduct.bot_calls_at is not None:
            continue
        if table.race or has_four_of_a_kind(table.cards.hands[number]):
            delay = bots.call_delay(seat.bot or Level.EASY, table.timing, luck(table, f"{number}"))
            # A stand-in who arrives late in a race cannot call in the past.
            due = max(now, (table.race.opened_at if table.race else now) + delay)
            table = table.with_conduct(number, conduct._replace(bot_calls_at=due))
    return table


def pause_if_deserted(table: Table) -> Table:
    """Bots never play on alone, though they do finish an open race."""
    waiting = table.phase in ("passing", "result") and not table.pause
    if waiting and all(seat.away for seat in table.people().values()):
        return table._replace(pause="away")
    return table


def restart_clocks(table: Table, now: int) -> Table:
    """After a pause or an outage, nobody is charged for the time that went by."""
    conduct = tuple(each._replace(bot_calls_at=None) for each in table.conduct)
    table = restart_absences(table._replace(conduct=conduct, waiting_since=now), now)
    return plan_bot_calls(table, now)


def resume(table: Table, now: int) -> Table:
    table = table._replace(pause=None)
    return table if table.phase == "race" else pause_if_deserted(restart_clocks(table, now))


def restart_absences(table: Table, now: int) -> Table:
    for number, seat in table.people().items():
        if not seat.away and not table.sockets_of(seat.player):
            table = table.with_seat(number, seat._replace(offline_since=now))
    return table
