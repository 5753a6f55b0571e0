"""Watches every commit, and at the end compares what was played with what was recorded."""

from games.rules.actions import Pass
from games.rules.creation import FinishedRound
from harness import invariants


class Referee:
    def __init__(self, ledger, tally):
        self._ledger, self._tally = ledger, tally
        self._latest = None
        self._finished = {}
        self._forfeit = set()
        self._accepted = set()

    def see(self, snapshot):
        before, self._latest, table = self._latest, snapshot, snapshot.table
        self._tally["commit"] += 1
        invariants.check_table(table)
        if before and before.table.secret == table.secret:
            assert snapshot.version > before.version, "a version went back"
            invariants.check_step(before.table, table)
            self._check_nothing_is_undone(before.table, table)
        elif before:
            assert before.table.phase == "over", "a table that the store still had was rebuilt"
        if table.result and table.cards.seed not in self._finished:
            self._tally["false call forfeited"] += len(table.forfeited)
            invariants.check_replay(table)
            invariants.check_secrecy(table, table.result.ended_at)
            self._finished[table.cards.seed] = FinishedRound(table.cards, table.race, table.result)

    def _check_nothing_is_undone(self, before, after):
        assert after.deals >= before.deals, "a deal was undone"
        if after.deals > before.deals:
            self._tally["race void"] += after.redealt == "outage"
            self._tally["dead heat"] += after.redealt == "dead_heat"
        elif before.round:
            assert after.cards.given.startswith(before.cards.given), "a pass was undone"
            if before.race:
                called = before.race.asleep
                assert after.race, "a race was undone"
                assert after.race.asleep[: len(called)] == called, "a call was undone"
            assert before.result in (None, after.result), "a result was changed"

    def hear(self, action, table, refusal):
        """The answer that a player's action got."""
        if refusal:
            self._tally[f"refused {refusal}"] += 1
        elif isinstance(action, Pass):
            turn = table.cards.seed, action.player, action.passes
            assert turn not in self._accepted, "one turn was played twice"
            self._accepted.add(turn)

    def note_loss(self):
        """The one thing that may be lost with the store: rounds not yet in the database."""
        self._latest = None
        self._forfeit |= self._finished.keys() - {each.cards.seed for each in self._ledger.rounds}

    def check_record(self):
        rounds, final = self._ledger.rounds, self._ledger.table
        numbers = [each.cards.number for each in rounds]
        assert numbers == list(range(1, final.cards.number + 1)), f"rounds {numbers} were recorded"
        for seed, finished in self._finished.items():
            assert finished in rounds or seed in self._forfeit, "a finished round was not recorded"
        caught = [each.result.caught for each in rounds]
        scores = [seat.caught for seat in final.seats]
        assert scores == [caught.count(seat) for seat in range(len(scores))], "the scores disagree"
        assert final.winners, "the match was abandoned"
        if self._latest:
            shown = self._latest.table
            assert _standings(shown) == _standings(final), "the players saw other scores"
        self._tally["false call caught"] += sum(each.result.false_call for each in rounds)
        self._tally["round"] += len(rounds)


def _standings(table):
    return [(seat.caught, seat.fours, seat.points, seat.out, seat.place) for seat in table.seats]
