"""The day's game under the rules alone."""

from datetime import timedelta

import pytest

from games.codes import secret_of
from games.daily.schedule import setup_of
from games.rules import actions, bots, match_steps, next_due
from games.rules.refusals import Refusal
from games.rules.table import Person, Timing
from tests.games.daily.support import MONDAY, Played

WEEK = [MONDAY + timedelta(days) for days in range(7)]


def round_of(played, number):
    """The deal, and how long each bot would take to call in it."""
    table = played.until(lambda table: table.cards.number == number)
    race = match_steps.open_race(table, 0, 0)
    return table.cards.hands, table.cards.dealer, [each.bot_calls_at for each in race.conduct]


def test_the_games_take_turns_and_the_bots_get_quicker_until_saturday():
    assert [setup_of(day).game for day in WEEK[:4]] == ["pig", "spoons", "donkey", "pig"]
    slowness = [
        sum(bots.usual_call(seat.bot, Timing()) for seat in Played(day).table.taken[1:])
        for day in WEEK[:6]
    ]
    assert slowness == sorted(set(slowness), reverse=True)


@pytest.mark.parametrize("day", WEEK[:3])
def test_a_dead_heat_changes_no_later_round(day):
    ada, bea = Played(day), Played(day, Person(2, "Bea"), now=987_654)
    first = round_of(ada, 1)
    assert round_of(bea, 1) == first

    bea.table = match_steps.void_race(bea.table, bea.now, "dead_heat")

    assert round_of(bea, 1)[0] != first[0]
    for number in range(2, 6):
        assert round_of(bea, number) == round_of(ada, number)


def test_the_deals_depend_on_the_date_and_on_the_key_of_the_site(settings):
    secrets = {secret_of(day) for day in WEEK}
    settings.SECRET_KEY = "another site's"
    assert len(secrets | {secret_of(MONDAY)}) == 8


def test_it_ends_after_five_rounds_even_with_a_tie():
    played = Played()
    played.until(lambda table: table.cards.number == 5 and table.race and not table.result)
    seats = tuple(seat._replace(points=0) for seat in played.table.taken)
    played.table = played.table._replace(seats=seats, race=played.table.race._replace(holders=()))

    table = played.until(lambda table: table.result)

    assert (table.phase, len(table.winners)) == ("over", 3)


@pytest.mark.parametrize("day", WEEK[:3])
def test_leaving_pauses_it_and_no_stand_in_comes(day):
    played = Played(day)
    cards = played.table.cards

    assert played.act(actions.End(1)) is Refusal.WRONG_PHASE
    assert played.act(actions.Leave(1)) is None
    played.connect(False)

    assert next_due(played.table) > 6 * Timing().abandon
    played.now += Timing().abandon * 2
    played.act(actions.Tick())
    played.connect()
    seat = played.table.seat(0)
    assert (played.table.cards, played.table.pause) == (cards, None)
    assert (seat.away, seat.left) == (False, False)
