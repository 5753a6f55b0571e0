from datetime import date

from games import tables
from games.codes import new_code, secret_of
from games.daily import schedule
from games.records import writing
from games.rules import actions, apply, next_due
from games.rules.cards import has_four_of_a_kind
from games.rules.table import Attendance, Person, Timing
from harness.client import least_useful

MONDAY = date(2027, 1, 4)


def move_of(table, calls=True):
    """What seat 0 does now, if anything: it keeps its largest group, and calls when it may."""
    if table.result:
        return None
    player, cards, hand = table.seat(0).player, table.cards, table.cards.hands[0]
    has_reason = 0 in table.awake if table.race else has_four_of_a_kind(hand)
    if has_reason:
        if calls or not table.race:
            return actions.Call(player, cards.number, 0)
    elif 0 in table.owing:
        count = table.passing.count_named_by(cards, 0)
        return actions.Pass(player, cards.number, count, least_useful(hand))
    return None


class Played:
    """A day's game under the rules alone."""

    def __init__(self, day=MONDAY, person=None, now=0):
        person, self.now = person or Person(1, "Ada"), now
        self.table = schedule.dealt(day, False, new_code(), secret_of(day), person, Timing(), now)
        self.connect()

    def connect(self, is_there=True):
        players = (self.table.seat(0).player,) if is_there else ()
        self.act(actions.Attend(Attendance("node", players)))

    def act(self, action):
        self.table, refusal = apply(self.table, action, self.now)
        return refusal

    def until(self, is_reached, calls=True):
        while not is_reached(self.table):
            if move := move_of(self.table, calls):
                assert self.act(move) is None
            else:
                self.now = max(self.now, next_due(self.table))
                self.act(actions.Tick())
        return self.table


def finish(runtime, code, calls=True, rounds=schedule.ROUNDS):
    """Play on at a live table, from where it stands. Its record gets each round."""
    player = tables.look(code).seat(0).player
    action = actions.Attend(Attendance(runtime.service.node, (player,)))

    async def play(action):
        while True:
            table = (await runtime.service.act(code, action))[0].table
            if table.result and table.cards.number == rounds:
                return table
            if not (action := move_of(table, calls)):
                runtime.clock.time = max(runtime.clock.time, next_due(table))
                action = actions.Tick()

    table = runtime.call(play(action))
    runtime.advance()
    return table


def recorded(player, day, now):
    """The record of a finished try, without its rounds."""
    played = Played(day, Person(player.pk, player.name), now)
    writing.create(played.table)
    writing.record(played.until(lambda table: table.phase == "over"), 1)
    return played.table
