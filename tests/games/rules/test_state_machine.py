"""Whatever is done to a table, in whatever order and under whatever rules, the invariants hold.

`CheckedGame` checks them after every action. A failure is shrunk to its fewest, simplest steps.
"""

from random import Random
from typing import get_args

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from games import rules
from games.rules import actions, scoring
from games.rules.passing import PASSINGS
from games.rules.refusals import Refusal
from games.rules.table import Level
from harness.mischief import COMBINATIONS, any_action, deck_for

from .checked import CheckedGame, endured
from .driver import HOUR, Driver, lobby

SEEDED = settings(
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate, Phase.shrink],
    max_examples=4,
    stateful_step_count=20,
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
)
SEAT_KINDS = ["you", "you", "companion", *Level]
picks = st.integers(0, 7)


def while_it(condition):
    return precondition(lambda machine: condition(machine.game.table))


class Match(RuleBasedStateMachine):
    def __init__(self, combination):
        super().__init__()
        self.combination, self.game = combination, None

    @initialize(
        others=st.lists(st.sampled_from(SEAT_KINDS), min_size=1, max_size=7),
        limit=st.integers(1, 3),
        deal=st.integers(0, 99),
        started=st.sampled_from([True, True, False]),
    )
    def sit_down(self, others, limit, deal, started):
        seats = ["you", *others][: PASSINGS[self.combination["passing"]].most_seats]
        deck = deck_for(deal + COMBINATIONS.index(self.combination), len(seats))
        setup = self.combination | {"limit": limit, "deck": deck}
        room = lobby(" ".join(seats), f"secret{deal}", guests=True, **setup)
        self.first = (room.start() if started else room).table
        self.game = CheckedGame(self.first)

    def among(self, seats, pick):
        people = [seat for seat in seats if self.game.table.seat(seat).player is not None]
        return people[pick % len(people)] if people else None

    @while_it(lambda table: table.owing)
    @rule(pick=picks, card=st.integers(0, 3))
    def pass_any_card(self, pick, card):
        if (seat := self.among(self.game.table.owing, pick)) is not None:
            assert self.game.offer(seat, self.game.hand(seat)[card]) in (None, Refusal.PAUSED)

    @while_it(lambda table: table.phase == "passing")
    @rule()
    def play_for_four(self):
        self.game.play_sensibly()

    @while_it(lambda table: table.in_play)
    @rule(pick=picks, reaction=st.none() | st.integers(0, 2000))
    def call(self, pick, reaction):
        table = self.game.table
        if (seat := self.among(table.cards.ring, pick)) is not None:
            caller = table.seat(seat).player
            self.game.attempt(actions.Call(caller, table.cards.number, reaction, table.deals))

    @rule(milliseconds=st.sampled_from([300, 1000, 4000, 11_000]))
    def wait(self, milliseconds):
        self.game.wait(milliseconds)

    @rule(milliseconds=st.sampled_from([100, 2400, 130_000, 13 * HOUR]))
    def stall(self, milliseconds):
        self.game.stall(milliseconds)

    @rule(seed=st.integers(0, 9999))
    def do_anything(self, seed):
        self.game.attempt(any_action(Random(seed), self.game.table))
        self.game.wait(0)

    def teardown(self):
        if self.game is None:
            return
        table = self.first
        for action, now in self.game.log:
            table = rules.apply(table, action, now).table
        assert table == self.game.table, "the same secret and actions gave another match"
        alone = Driver(table, self.game.now)
        alone.wait(24 * HOUR)
        assert (alone.phase, rules.next_due(alone.table)) == ("over", None), "it never ends"


@pytest.mark.parametrize("combination", COMBINATIONS, ids=lambda rules: "-".join(rules.values()))
def test_the_invariants_hold(combination):
    run_state_machine_as_test(lambda: Match(combination), settings=SEEDED)


def test_a_fault_is_found_and_shrunk_to_a_few_steps(monkeypatch):
    monkeypatch.setattr(scoring, "is_decided", lambda table: False)
    combination = COMBINATIONS[0] | {"false_call": "caught"}
    with pytest.raises(AssertionError) as failure:
        run_state_machine_as_test(
            lambda: Match(combination), settings=settings(SEEDED, max_examples=20)
        )
    steps = [note for note in failure.value.__notes__ if note.startswith("state.")]
    assert 1 < len(steps) <= 4


def test_seeded_abuse_reaches_every_action_refusal_and_phase():
    unseen = {*get_args(actions.Action), *Refusal, "lobby", "passing", "race", "result", "over"}
    unseen |= {"host", "away", "outage"}
    unseen -= {Refusal.SCREEN_FULL}  # It takes more companions than are at large here.
    for seed in (183, *range(300)):  # 183 has the rarest refusal, which spares 150 other seeds.
        unseen -= endured(seed).seen
        if not unseen:
            break
    assert not unseen
