"""Matches with a chosen course, recorded as live ones are."""

from datetime import UTC, datetime, timedelta
from itertools import count

from accounts.models import Player
from games.codes import new_code
from games.models import Game
from games.records import timestamps, writing
from games.rules import apply, creation, match_steps, next_due
from games.rules.actions import Attend, Call, Join, Leave, SetHeadStart, Start, Tick
from games.rules.race import Answer
from games.rules.setup import setup_for
from games.rules.table import Attendance, Level, Person, Timing

OPENS = "opens"
_minutes = count()
# Within the day for which a private match shows its names to anybody.
_EARLIER_TODAY = datetime.now(UTC).replace(second=0, microsecond=0) - timedelta(hours=12)


def accounts(*names):
    return [Player.objects.create_user(name) for name in names]


def guest(name):
    return Player.objects.create(name=name, is_guest=True)


class Match:
    """`seats` are players and then bot levels, and `rules` are a game and its house rules.

    Each match starts later than the one before.
    """

    def __init__(self, *seats, limit=1, rated=False, start=True, at=None, head_starts=(), **rules):
        at = at or _EARLIER_TODAY + timedelta(minutes=next(_minutes))
        self.now, self.code, self.version = timestamps.as_milliseconds(at), new_code(), 0
        self.players = [seat for seat in seats if isinstance(seat, Player)]
        host, *people = [Person(each.pk, each.name, each.is_guest) for each in self.players]
        others = [None if isinstance(seat, Player) else Level(seat) for seat in seats[1:]]
        setup = setup_for(limit=limit, rated=rated, **rules)
        self.table = creation.new_table(
            self.code, "secret", host, others, setup, Timing(), self.now
        )
        writing.create(self.table)
        for person in people:
            self.act(Join(person))
        self.connect(*self.players)
        for seat, milliseconds in enumerate(head_starts):
            self.act(SetHeadStart(host.player, seat, milliseconds))
        if start:
            self.act(Start(host.player))

    @property
    def game(self):
        return Game.objects.get(code=self.code)

    def record(self):
        self.version += 1
        writing.record(self.table, self.version)
        return self

    def act(self, action):
        self.table, refusal = apply(self.table, action, self.now)
        assert refusal is None
        return self.record()

    def attempt(self, action):
        """Even a refused call can leave its mark."""
        self.table = apply(self.table, action, self.now).table
        return self.record()

    def open_race(self, opener):
        self.table = match_steps.open_race(self.table, opener, self.now)
        return self

    def connect(self, *players):
        """From now on, just these players have the table open."""
        return self.act(Attend(Attendance("node", tuple(player.pk for player in players))))

    def leave(self, *players):
        for player in players:
            self.act(Leave(player.pk))
        return self

    def tick(self):
        self.now = max(self.now, next_due(self.table))
        return self.act(Tick())

    def deal(self):
        while self.table.phase == "result":
            self.tick()
        return self

    def round(self, *calls, passes=3, late_passes=0, false_calls=(), stand_ins=(), record=True):
        """Each seat's call is a time, OPENS (whatever it holds) or None for no call.

        `late_passes` are made after the opening, as a quiet race allows.
        """
        table = self.deal().table
        for seat in false_calls:
            table = apply(table, Call(table.seat(seat).player, table.cards.number), self.now).table
        table = self._passed(table, passes)
        for seat in stand_ins:
            table = match_steps.note_stand_in(table, seat)
        if OPENS in calls:
            table = match_steps.open_race(table, calls.index(OPENS), self.now)
        table = self._passed(table, late_passes)
        times = [(call, seat) for seat, call in enumerate(calls) if isinstance(call, int)]
        for time, seat in sorted(times):
            table = match_steps.answer_race(table, Answer(seat, time), self.now)
        self.table = table
        while self.table.result is None:
            self.tick()
        return self.record() if record else self

    def _passed(self, table, passes):
        for _ in range(passes):
            seat = min(table.owing, key=table.cards.passes_by)
            table = match_steps.pass_card(table, table.cards.hands[seat][0], self.now, seat)
        return table

    def false_call(self, seat, passes=3):
        """A round that ends with it, where false calls are caught."""
        self.table = self._passed(self.deal().table, passes)
        return self.act(Call(self.table.seat(seat).player, self.table.cards.number))

    def catch(self, *seats, **options):
        """Play a round for each of `seats`, which catches it. The seat before it opens."""
        for seat in seats:
            ring = self.deal().table.cards.ring
            calls = [300 if number in ring else None for number in range(len(self.table.seats))]
            calls[seat], calls[ring[ring.index(seat) - 1]] = 900 if len(ring) > 2 else None, OPENS
            self.round(*calls, **options)
        return self
