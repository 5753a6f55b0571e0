"""Deals that make a round of Sleep short, for tests of what is around the passing."""

import functools
import itertools

from games.rules import creation, match_steps
from games.rules.setup import Setup
from games.rules.table import Level, Person, Timing

LAPS = 3


@functools.cache
def short_secret(seats):
    """A table's secret by which the first to play has three of a kind, and draws the fourth.

    That card comes from the stock, so nobody can hold it up, after all have passed `LAPS` times.
    """
    others = [Level.EASY] * (seats - 1)
    lobby = creation.new_table("K7QX2M", "", Person(1, "Ada"), others, Setup(), Timing(), 0)
    for number in itertools.count():
        table = match_steps.start_match(lobby._replace(secret=f"short{number}"), 0)
        cards = table.cards
        rank = cards.stock[LAPS - 1][0]
        if sum(card[0] == rank for card in cards.hands[cards.turn]) == 3:
            return table.secret
