"""Matches through the real rules on a simulated clock, among assumed players on assumed links.

A player keeps their largest group, and does what the page does: draws the next card ahead of the
server where it is named, and reports the time from seeing a race to pressing.
"""

import heapq
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from games import rules
from games.rules import actions, creation
from games.rules.cards import HAND_SIZE, Card, Hand, has_four_of_a_kind, rank_of, without
from games.rules.decks import Front, deal_fronts
from games.rules.setup import Setup
from games.rules.table import Attendance, Level, Person, Table, Timing

CARD_SPREAD, REFLEX_SPREAD = 0.35, 0.2
"""The sigmas of two log-normal distributions."""
NOTICING = 1.5
"""How much longer a quiet signal takes."""


class Traits(NamedTuple):
    reflex_ms: int = 300
    """The median."""
    card_ms: int = 900
    """The mean."""
    round_trip_ms: int = 0
    looks_at_cards: bool = True
    known: frozenset[Front] | None = None
    """The fronts of a learning deck that they can place. Any other seems to match nothing."""
    is_idle: bool = False
    """They press nothing at all."""


@dataclass
class Report:
    table: Table
    rounds: list[Table] = field(default_factory=list)
    """The table as each round ended."""
    dead_heats: int = 0
    passing_ms: int = 0
    seat_ms: int = 0
    """The time of passing, for every seat in play."""
    waiting_ms: int = 0
    """The part of that in which the seat had no card to pass."""

    @property
    def minutes(self) -> float:
        return self.table.waiting_since / 60_000


def lobby(setup: Setup, people: int, bots: Sequence[Level], rng: Random) -> Table:
    """The person in seat `n` is player `n + 1`."""
    host, *guests = (Person(number + 1, f"Player {number}") for number in range(people))
    others = [*[None] * len(guests), *bots]
    table = creation.new_table("SAMPLE", rng.randbytes(32).hex(), host, others, setup, Timing(), 0)
    everybody = actions.Attend(Attendance("here", tuple(range(1, people + 1))))
    steps: list[actions.Action] = [*map(actions.Join, guests), everybody]
    for action in steps:
        table = rules.apply(table, action, 0).table
    return table


def play(table: Table, people: Sequence[Traits], rng: Random) -> Report:
    return _Match(table, people, rng).run()


class _Match:
    def __init__(self, table: Table, people: Sequence[Traits], rng: Random) -> None:
        self.report, self.rng, self.now = Report(table), rng, table.waiting_since
        self._players = [_Player(self, seat, traits) for seat, traits in enumerate(people)]
        self._events: list[tuple[int, int, Callable[[], None]]] = []
        self._order = count()
        self._changed_at = self.now
        self._due: int | None = None

    def later(self, delay: float, event: Callable[[], None]) -> None:
        heapq.heappush(self._events, (self.now + round(delay), next(self._order), event))

    def run(self) -> Report:
        self.receive(actions.Start(1))
        while self.report.table.phase != "over":
            if self._due is not None and not (self._events and self._events[0][0] < self._due):
                self.now = max(self.now, self._due)
                self.receive(actions.Tick())
            else:
                self.now, _, event = heapq.heappop(self._events)
                event()
        return self.report

    def receive(self, action: actions.Action) -> None:
        report, before = self.report, self.report.table
        if before.phase == "passing":
            elapsed, ring = self.now - self._changed_at, len(before.cards.ring)
            report.passing_ms += elapsed
            report.seat_ms += elapsed * ring
            report.waiting_ms += elapsed * (ring - len(before.owing))
        table = report.table = rules.apply(before, action, self.now).table
        self._changed_at, self._due = self.now, rules.next_due(table)
        if table.result and table.result is not before.result:
            report.rounds.append(table)
        report.dead_heats += table.deals > before.deals and table.redealt == "dead_heat"
        for player in self._players:
            self.later(player.traits.round_trip_ms / 2, partial(player.see, table))


class _Player:
    def __init__(self, match: _Match, seat: int, traits: Traits) -> None:
        self._match, self._seat, self.traits = match, seat, traits
        self._table = match.report.table
        self._begin_deal()

    def _begin_deal(self) -> None:
        self._sent = 0
        self._is_choosing = self._will_call = False
        self._chosen_by: float | None = None
        self._race_seen_at: int | None = None

    def see(self, table: Table) -> None:
        if table.deals != self._table.deals:
            self._begin_deal()
        self._table, cards, now = table, table.cards, self._match.now
        if table.result or self._seat not in cards.ring or self.traits.is_idle:
            return
        if table.race and self._race_seen_at is None:
            self._race_seen_at = now
            self._plan_call(NOTICING if table.cards_move else 1)
        passes = cards.passes_by(self._seat)
        if passes < self._sent:
            return
        self._sent = passes
        self._look_at(cards.hands[self._seat])
        if self._seat in table.owing and not (self._is_choosing or self._will_call):
            self._is_choosing = True
            wait = self._card_time() if self._chosen_by is None else max(0, self._chosen_by - now)
            self._match.later(wait, partial(self._pass, table.deals))

    def _look_at(self, hand: Hand) -> None:
        """Ordinary cards are seen at a glance. A pupil finds four only in choosing a card."""
        if self.traits.looks_at_cards and self.traits.known is None and has_four_of_a_kind(hand):
            self._plan_call(1)

    def _group_sizes(self, hand: Hand) -> dict[Card, int]:
        """For each card, how many of its kind they can see that they hold."""
        known, deck, placed = self.traits.known, self._table.setup.deck, list(hand)
        if known is not None and deck:
            fronts = deal_fronts(deck, self._table.cards.seed)
            placed = [card for card in hand if fronts[card] in known]
        ranks = [rank_of(card) for card in placed]
        return {card: ranks.count(rank_of(card)) if card in placed else 1 for card in hand}

    def _card_time(self) -> float:
        return self.traits.card_ms * self._match.rng.lognormvariate(
            -(CARD_SPREAD**2) / 2, CARD_SPREAD
        )

    def _plan_call(self, slowness: float) -> None:
        if not self._will_call:
            self._will_call = True
            median = math.log(self.traits.reflex_ms * slowness)
            reflex = self._match.rng.lognormvariate(median, REFLEX_SPREAD)
            self._match.later(reflex, partial(self._call, self._table.deals))

    def _pass(self, deal: int) -> None:
        table, seat = self._table, self._seat
        if deal != table.deals:
            return
        self._is_choosing, self._chosen_by = False, None
        if seat not in table.owing or self._will_call:
            return
        cards, hand = table.cards, table.cards.hands[seat]
        if self.traits.known is not None and HAND_SIZE in self._group_sizes(hand).values():
            self._will_call = True
            self._call(deal)
            return
        card = self._least_useful(hand)
        named = table.passing.count_named_by(cards, seat)
        self._send(actions.Pass(seat + 1, cards.number, named, card, deal))
        self._sent += 1
        if upcoming := table.passing.upcoming(cards, seat):
            self._chosen_by = self._match.now + self._card_time()
            self._look_at((*without(hand, card), upcoming))

    def _least_useful(self, hand: Hand) -> Card:
        sizes, rng = self._group_sizes(hand), self._match.rng
        if not self.traits.looks_at_cards:
            return rng.choice(hand)
        return min(hand, key=lambda card: sizes[card] + rng.random())

    def _call(self, deal: int) -> None:
        if deal == self._table.deals:
            seen_at = self._race_seen_at
            reaction = 0 if seen_at is None else self._match.now - seen_at
            self._send(actions.Call(self._seat + 1, self._table.cards.number, reaction, deal))

    def _send(self, action: actions.Action) -> None:
        self._match.later(self.traits.round_trip_ms / 2, partial(self._match.receive, action))
