"""The course of a match: deal, pass, race, result, end. Callers check that a step is legal."""

from . import bots, chance, scoring, timed_matches
from .cards import Card, has_four_of_a_kind, odd_one_out
from .decks import most_ranks
from .race import Answer, Race, slowest
from .round import Round, left_of
from .table import Conduct, Forfeit, Level, Redeal, Result, Table


def luck(table: Table, purpose: str) -> str:
    return chance.derive_seed(table.secret, f"luck/{table.deal_name}/{purpose}")


def start_match(table: Table, now: int) -> Table:
    dealer = chance.between(table.secret, "first dealer", 0, len(table.seats) - 1)
    table = table._replace(starts_at=None, quick=table.quick or table.is_quick_lobby)
    return deal_round(restart_absences(table, now), 1, dealer, now)


def deal_round(
    table: Table, number: int, dealer: int, now: int, redealt: Redeal | None = None
) -> Table:
    seats = len(table.seats)
    purpose = f"deal/{table.deals}"
    if challenge := table.challenge:
        deals = challenge.deals + 1 if redealt else 1
        table = table._replace(challenge=challenge._replace(deals=deals))
        purpose = f"deal/{number}/{deals}"
    seed = chance.derive_seed(table.secret, purpose)
    dealt = table._replace(
        phase="passing",
        deals=table.deals + 1,
        dealt_at=now,
        round=table.passing.deal(
            number, dealer, seats, seed, table.out, most_ranks(table.setup.deck)
        ),
        conduct=(Conduct(),) * seats,
        race=None,
        result=None,
        waiting_since=now,
        owing_since=(now,) * seats,
        redealt=redealt,
    )
    return race_if_nobody_can_call(pause_if_deserted(plan_bot_calls(dealt, now)), now)


def deal_next_round(table: Table, now: int) -> Table:
    dealer = left_of(table.cards.dealer, len(table.seats), table.out)
    return deal_round(table, table.cards.number + 1, dealer, now)


def deal_if_all_ready(table: Table, now: int) -> Table:
    if table.phase != "result" or table.pause:
        return table
    if any(_is_reading_result(table, number) for number in table.people()):
        return table
    return deal_next_round(table, now)


def _is_reading_result(table: Table, number: int) -> bool:
    """Of those who are out, only a person who has just gone is waited for."""
    seat = table.seat(number)
    if seat.away or table.conduct[number].ready:
        return False
    return not seat.out or (number == table.just_out and not seat.by_token)


def pass_card(table: Table, card: Card, now: int, seat: int) -> Table:
    passing, before = table.passing, table.cards
    owed = passing.owing(before)
    cards = passing.give(before, seat, card, racing=table.race is not None)
    owing, since = passing.owing(cards), list(table.owing_since)
    for number in owing:
        if number == seat or number not in owed:
            since[number] = now
    table = table.with_cards(cards, now, tuple(since))
    if table.race:
        return table
    if passing.is_spent(cards):
        return open_race(table, None, now)
    if table.setup.false_call != "free":
        table = _note_broken_fours(table, before, now)
    # Whoever has a new card owes one, and any other hand can only have lost its four.
    for number in (seat, *owing):
        if table.seat(number).automated:
            return plan_bot_calls(table, now)
    return table


def _note_broken_fours(table: Table, before: Round, now: int) -> Table:
    for number, (old, new) in enumerate(zip(before.hands, table.cards.hands, strict=True)):
        if old is not new and has_four_of_a_kind(old) and not has_four_of_a_kind(new):
            table = table.with_conduct(number, table.conduct[number]._replace(held_four_at=now))
    return table


def open_race(table: Table, opener: int | None, now: int) -> Table:
    cards = table.cards
    holders = tuple(
        seat
        for seat, hand in enumerate(cards.hands)
        if has_four_of_a_kind(hand) and not table.conduct[seat].forfeit
    )
    if opener is not None and len(holders) == len(cards.ring) and not table.passing.takes_turns:
        # Everybody is about to call, so only the network could decide.
        return deal_round(table, cards.number, cards.dealer, now, "dead_heat")
    head_starts = tuple(seat.head_start_ms for seat in table.taken)
    race = Race(now, opener, holders=holders, passes=cards.passes, head_starts=head_starts)
    table = table._replace(phase="race", race=race, waiting_since=now)
    if opener is not None and len(cards.ring) == 2:
        return catch_last_awake(table, table.awake[0], now)
    if table.setup.learning:
        table = _without_bot_calls(table)  # One that was still reading its four now only reacts.
    return plan_bot_calls(table, now)


def race_if_nobody_can_call(table: Table, now: int) -> Table:
    if table.phase != "passing" or table.pause or any(map(table.may_open, table.cards.ring)):
        return table
    return open_race(table, None, now)


def forfeit(table: Table, seat: int, now: int) -> Table:
    """The round goes on after a false call, but its seat can no longer have four."""
    lost = Forfeit(odd_one_out(table.cards.hands[seat]), table.cards.passes)
    table = table.with_conduct(seat, table.conduct[seat]._replace(forfeit=lost))
    return race_if_nobody_can_call(table, now)


def is_about_to_open(table: Table, number: int) -> bool:
    """Of a bot or a stand-in."""
    return has_four_of_a_kind(table.cards.hands[number]) and table.may_open(number)


def answer_race(table: Table, answer: Answer, now: int) -> Table:
    assert table.race is not None
    race = table.race._replace(answers=(*table.race.answers, answer))
    table = table._replace(race=race)
    return table if table.awake else end_round(table, slowest(race).seat, now)


def catch_last_awake(table: Table, seat: int, now: int) -> Table:
    """A person alone among bots may have lost their connection, so that is checked first.

    A call from another seat of the same screen shows that they have not.
    """
    assert table.race is not None
    called = [number for number in table.race.asleep if not table.seat(number).away]
    is_unheard = set(called).isdisjoint(table.screen_of(seat))
    if table.may_deal_again and table.is_alone(seat) and is_unheard:
        # A move in this very millisecond came before the check, and does not answer it.
        race = table.race._replace(checked_at=now)
        return table._replace(race=race, acted_at=min(table.acted_at, now - 1))
    return end_round(table, seat, now)


def void_race(table: Table, now: int, why: Redeal = "outage") -> Table:
    cards = table.cards
    return deal_round(restart_absences(table, now), cards.number, cards.dealer, now, why)


def catch_false_call(table: Table, seat: int, now: int) -> Table:
    """The round ends with a race that nobody ran."""
    table = table._replace(race=Race(now, None, passes=table.cards.passes))
    return _conclude_round(table, Result(seat, False, now, false_call=True))


def end_round(table: Table, caught: int, now: int, by_lot: bool = False) -> Table:
    seat, is_awake = table.seat(caught), caught in table.awake
    if seat.away and is_awake:
        table = note_stand_in(table, caught)
    offline = is_awake and seat.bot is None and seat.offline_since is not None
    return _conclude_round(table, Result(caught, by_lot, now, offline=offline))


def _conclude_round(table: Table, result: Result) -> Table:
    now = result.ended_at
    table = scoring.score_round(table._replace(phase="result", result=result, waiting_since=now))
    if not (scoring.is_decided(table) or timed_matches.is_time_up(table, now)):
        return pause_if_deserted(table)
    return declare_winners(table, now)


def declare_winners(table: Table, now: int) -> Table:
    """End the match, with places as the scores stand."""
    table = scoring.with_places(table)
    return close_table(table, now, tuple(n for n, s in enumerate(table.taken) if s.place == 1))


def stop_match(table: Table, now: int) -> Table:
    """Drop the open round. Those that were finished count, so with any the match has a result."""
    if any(seat.caught for seat in table.taken):
        return declare_winners(table, now)
    return close_table(table, now)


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
    for number, seat in enumerate(table.seats):
        if not (seat and seat.automated) or seat.out:
            continue
        conduct = table.conduct[number]
        if not (table.race or is_about_to_open(table, number)):
            if conduct.bot_calls_at is not None:  # Its person had chosen a card of the four.
                table = table.with_conduct(number, conduct._replace(bot_calls_at=None))
        elif conduct.bot_calls_at is None:
            delay = _call_delay(table, number, seat.bot or Level.EASY)
            # A stand-in who arrives late in a race cannot call in the past.
            due = max(now, (table.race.opened_at if table.race else now) + delay)
            table = table.with_conduct(number, conduct._replace(bot_calls_at=due))
    return table


def _call_delay(table: Table, number: int, level: Level) -> int:
    if table.setup.learning and not table.race:
        return bots.think_delay(table.timing, luck(table, f"notice/{number}"))
    if level not in bots.LIFELIKE:
        return bots.call_delay(level, table.timing, luck(table, f"{number}"))
    reflex = chance.derive_seed(table.cards.seed, f"reflex/{number}")
    is_quiet_race = table.phase == "race" and table.cards_move
    return bots.call_delay(level, table.timing, reflex, quiet=is_quiet_race)


def pause_if_deserted(table: Table) -> Table:
    """Bots play on alone only to finish an open race, or a match that others are waiting for."""
    waiting = table.phase in ("passing", "result") and not (table.pause or table.reserved)
    is_unattended = table.challenge is not None and not table.connected_seats
    if waiting and (is_unattended or all(seat.away for seat in table.people().values())):
        return table._replace(pause="away")
    return table


def restart_clocks(table: Table, now: int) -> Table:
    """After a pause or an outage, nobody is charged for the time that went by."""
    table = table._replace(waiting_since=now, owing_since=(now,) * len(table.conduct))
    return plan_bot_calls(restart_absences(_without_bot_calls(table), now), now)


def _without_bot_calls(table: Table) -> Table:
    return table._replace(conduct=tuple(each._replace(bot_calls_at=None) for each in table.conduct))


def resume(table: Table, now: int) -> Table:
    table = table._replace(pause=None)
    if table.phase == "race":
        return table
    return race_if_nobody_can_call(pause_if_deserted(restart_clocks(table, now)), now)


def restart_absences(table: Table, now: int) -> Table:
    for number, seat in table.people().items():
        if not seat.away and not table.sockets_of(seat.player):
            table = table.with_seat(number, seat._replace(offline_since=now))
    if table.presenter_offline_since is not None:
        table = table._replace(presenter_offline_since=now)
    return table
