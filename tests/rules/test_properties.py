"""Whatever is done to a table, in whatever order, the invariants hold."""

from random import Random
from typing import get_args

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from games import rules
from games.rules import actions, bots, creation
from games.rules.cards import has_four_of_a_kind
from games.rules.refusals import Refusal
from games.rules.table import Level

from . import invariants
from .driver import HOUR, Driver, lobby, player
from .mischief import any_action

# A smaller seed is no simpler a match, so there is nothing to shrink.
SEEDED = settings(derandomize=True, database=None, deadline=None, phases=[Phase.generate])
TICKS_TO_CATCH_UP = 3


class CheckedGame(Driver):
    """Checks the invariants after every action, and keeps a log of them."""

    def __init__(self, table):
        super().__init__(table)
        self.log = []
        self.seen = set()

    def attempt(self, action):
        before = self.table
        refusal = super().attempt(action)
        after = self.table
        invariants.check_table(after)
        invariants.check_step(before, after)
        invariants.check_secrecy(after, self.now)
        if after.result and not before.result:
            invariants.check_replay(after.cards)
        if refusal:
            assert (after.round, after.race, after.result) == (
                before.round,
                before.race,
                before.result,
            )
        if after.redealt and after.deals > before.deals:
            assert isinstance(action, actions.NodeLost | actions.Tick)
        self.log.append((action, self.now))
        self.seen |= {refusal or type(action), after.phase, after.pause, after.redealt}
        return refusal

    def step(self):
        deals = self.table.deals
        super().step()
        assert self.table.deals == deals or not self.table.redealt, "a punctual timer is no outage"

    def stall(self, milliseconds):
        self.now += milliseconds
        for _ in range(TICKS_TO_CATCH_UP):
            self.do(actions.Tick())
        due = rules.next_due(self.table)
        assert due is None or due > self.now

    def play_sensibly(self):
        """Pass as Medium would, until a person has four of a kind and calls."""
        for _ in range(60):
            if self.phase != "passing" or self.table.pause:
                return
            cards = self.table.cards
            seat = self.table.seat(cards.turn)
            if seat.automated:
                self.step()
            elif has_four_of_a_kind(self.hand(cards.turn)):
                self.do(actions.Call(seat.player, cards.number))
            else:
                self.pass_card(bots.choose(Level.MEDIUM, self.view(cards.turn), (), cards.given))

    def endure(self, rng):
        roll = rng.random()
        if roll < 0.08:
            self.play_sensibly()
        elif roll < 0.2:
            self.wait(rng.choice([1, 300, 600, 4000, 11_000]))
        elif roll < 0.25:
            self.stall(rng.choice([100, 2400, 3000, 130_000, 130_000, 13 * HOUR]))
        else:
            self.attempt(any_action(rng, self.table))
            self.wait(0)


def first_table(seed):
    rng = Random(seed)
    rated = rng.random() < 0.15
    kinds = ["you", "open"] if rated else ["you", "you", "open", *Level]
    seats = " ".join(["you", *rng.choices(kinds, k=rng.randint(1, 5))])
    game = lobby(seats, f"secret{seed}", guests=not rated, rated=rated, limit=rng.randint(1, 3))
    if not rated and rng.random() < 0.2:
        return creation.reopened(game.table, True, game.now)
    if rng.random() < 0.5:
        game.attempt(actions.Start(player(0), Level.EASY))
    return game.table


def endured(seed, length=100):
    game, rng = CheckedGame(first_table(seed)), Random(f"steps{seed}")
    for _ in range(length):
        game.endure(rng)
    return game


seeds = st.integers(0, 2**32)


@SEEDED
@given(seeds)
def test_the_invariants_hold_over_legal_and_illegal_actions(seed):
    assert endured(seed).log


@settings(SEEDED, max_examples=15)
@given(seeds)
def test_the_same_secret_and_actions_give_the_same_match(seed):
    game, table = endured(seed), first_table(seed)
    for action, now in game.log:
        table = rules.apply(table, action, now).table
    assert table == game.table


@settings(SEEDED, max_examples=30)
@given(seeds)
def test_a_table_left_alone_in_any_state_comes_to_an_end(seed):
    game = endured(seed, length=30)
    alone = Driver(game.table, game.now)
    alone.wait(24 * HOUR)
    assert (alone.phase, rules.next_due(alone.table)) == ("over", None)


def test_the_random_actions_reach_every_action_refusal_and_phase():
    unseen = {*get_args(actions.Action), *Refusal, "lobby", "passing", "race", "result", "over"}
    unseen |= {"host", "away", "outage"}
    for seed in range(300):
        unseen -= endured(seed).seen
        if not unseen:
            break
    assert not unseen
