"""A table whose invariants are checked after every action, and seeded abuse for it."""

from random import Random

from games import rules
from games.rules import actions, bots, creation, match_steps
from games.rules.passing import PASSINGS
from games.rules.table import Level, Person
from harness import invariants
from harness.mischief import COMBINATIONS, COMPANIONS, any_action, deck_for

from .driver import HOUR, Driver, lobby, person, player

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
        self.log.append((action, self.now))
        invariants.check_table(after)
        invariants.check_step(before, after)
        invariants.check_secrecy(after, self.now)
        if after.result and not before.result:
            invariants.check_replay(after)
        if refusal:
            assert (after.round, after.result) == (before.round, before.result)
            if after.forfeited != before.forfeited:
                assert after.race is None or after.race.opener is None
            elif after.race != before.race:
                assert before.result, "only a late call may leave a mark"
                assert after.race._replace(late=after.race.late[:-1]) == before.race
        if after.redealt == "outage" and after.deals > before.deals:
            assert isinstance(action, actions.NodeLost | actions.Tick)
        self.seen |= {refusal or type(action), after.phase, after.pause, after.redealt}
        return refusal

    def step(self):
        deals = self.table.deals
        super().step()
        is_void = self.table.deals > deals and self.table.redealt == "outage"
        assert not is_void, "a punctual timer is no outage"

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
            table, cards = self.table, self.table.cards
            people = [number for number in cards.ring if not table.seat(number).automated]
            if holders := [each for each in people if match_steps.is_about_to_open(table, each)]:
                self.do(actions.Call(table.seat(holders[0]).player, cards.number))
            elif owing := [each for each in people if each in table.owing]:
                card = bots.choose(Level.MEDIUM, self.view(owing[0]), (), cards.given)
                self.pass_card(card, owing[0])
            else:
                self.step()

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
    setup = COMBINATIONS[seed * 7 % len(COMBINATIONS)] | {
        "rated": rated,
        "limit": rng.randint(1, 3),
    }
    others = rng.choices(kinds, k=rng.randrange(1, PASSINGS[setup["passing"]].most_seats))
    setup["deck"] = None if rated else deck_for(seed, len(others) + 1)
    game = lobby(" ".join(["you", *others]), f"secret{seed}", guests=not rated, **setup)
    if not rated and seed % 6 == 5:
        people = [person(seat, guest=True) for seat in range(len(game.table.seats))]
        table = game.table
        return creation.reserved_table(*table[:2], people, table.setup, table.timing, game.now)
    if not rated and rng.random() < 0.2:
        return creation.reopened(game.table, True, game.now)
    for companion in COMPANIONS[: seed % 3]:
        owner = rng.choice(list(game.table.people().values())).player
        game.attempt(actions.Join(Person(companion, "Bo", guest=True), True, owner=owner))
    if rng.random() < 0.25:
        game.table = creation.rematch(
            game.table, "K7QX2M", f"again{seed}", 0, game.now, awaiting=True
        )
    if rng.random() < 0.5:
        game.attempt(actions.Start(player(0), Level.EASY))
    return game.table


def endured(seed, length=100):
    game, rng = CheckedGame(first_table(seed)), Random(f"steps{seed}")
    for _ in range(length):
        game.endure(rng)
    return game
