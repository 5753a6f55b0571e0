"""The database in miniature, and the unreliable way from a process to it and to the store."""

from games.engine.errors import Unavailable
from games.rules import creation
from games.rules.table import Table

from .world import Crash, sleep

USUAL_RISK = 0.0005
RISK_AROUND_A_RECORD = 0.04


class Ledger:
    """Keeps what `games.records` keeps, under the same rules about versions."""

    def __init__(self, lobby):
        self.table, self.version = lobby, 0
        self.rounds = []

    async def record(self, table, version):
        if self.table.phase == "over" or version <= self.version:
            return
        self.table, self.version = table, version
        if table.result:
            finished = creation.FinishedRound(table.cards, table.race, table.result)
            if finished not in self.rounds:
                self.rounds.append(finished)

    async def restore(self, code, now, version):
        kept, version = self.table, max(version, self.version + 1)
        seats = tuple(
            seat and seat._replace(away=seat.left, offline_since=None, missed_turns=0)
            for seat in kept.seats
        )
        secret = f"{kept.secret}/{version}"
        table = Table(code, secret, kept.setup, kept.timing, seats, kept.host, kept.acted_at)
        if kept.phase == "over":
            return creation.concluded(table, self.rounds[-1], kept.winners, now), version
        self.version = version
        if kept.phase == "lobby":
            return creation.reopened(table, False, now), version
        first_dealer = (kept.cards.dealer - kept.cards.number + 1) % len(seats)
        played, last = len(self.rounds), self.rounds[-1].cards.dealer if self.rounds else None
        return creation.resumed(table, played, first_dealer, False, now, last), version


class Link:
    """The engine's store and archive. Any call may be slow, fail, or be the last of its process."""

    def __init__(self, site):
        self._site, self._world = site, site.world
        self.now = site.world.clock.now

    def __getattr__(self, name):
        return lambda *arguments: self._call(
            name, lambda: getattr(self._site.store, name)(*arguments)
        )

    def commit(self, commit):
        risk = RISK_AROUND_A_RECORD if commit.record else USUAL_RISK
        return self._call("commit", lambda: self._site.commit(commit), risk)

    def record(self, table, version):
        ledger = self._site.ledger
        return self._call("record", lambda: ledger.record(table, version), RISK_AROUND_A_RECORD)

    def restore(self, code, now, version):
        ledger = self._site.ledger
        return self._call(
            "restore", lambda: ledger.restore(code, now, version), RISK_AROUND_A_RECORD
        )

    async def disconnected(self, nodes):
        await sleep(self._world.latency())
        return [node for node in nodes if node in self._site.unburied]

    async def _call(self, name, perform, risk=USUAL_RISK):
        await sleep(self._world.latency())
        if self._world.rng.random() < 3 * risk:
            self._go_wrong(f"before {name}")
        answer = await perform()
        await sleep(self._world.latency())
        if self._world.rng.random() < 3 * risk:
            self._go_wrong(f"after {name}")
        return answer

    def _go_wrong(self, moment):
        fault = self._world.rng.choice(["crash", "unavailable", "store emptied"])
        if fault == "store emptied" and not self._site.empty_store():
            return
        self._world.tally[f"{fault} {moment}"] += 1
        if fault == "crash":
            raise Crash
        if fault == "unavailable":
            raise Unavailable(moment)
