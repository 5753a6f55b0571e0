"""One table, its players, and the server processes that come and go around it."""

import itertools

from games.engine.memory import MemoryStore
from games.engine.service import TableService
from games.engine.snapshot import decode
from games.rules import creation
from games.rules.actions import Attend, NodeLost
from games.rules.passing import PASSINGS
from games.rules.setup import Setup
from games.rules.table import Attendance, Level, Person, Timing
from harness.mischief import COMBINATIONS, deck_for

from .player import Player
from .referee import Referee
from .storage import Ledger, Link
from .world import World, sleep

CODE = "K7QX2M"
SERVERS = 3
MOST_LOSSES = 3
"""Each emptying of the store costs the round in play, so a match can only stand so many."""
TIMING = Timing(
    bot_pass_min=20,
    bot_pass_max=60,
    bot_choose_min=20,
    bot_choose_max=60,
    bot_think_min=20,
    bot_think_max=60,
)
LEVELS = [Level.EASY, Level.MEDIUM, Level.HARD]
SEED_OFFSET = 46
"""Seeds take the combinations of rules in turn. With this, the suite's 9044 is plain Sleep."""


class Site:
    def __init__(self, seed):
        self.world = World(seed)
        rng = self.world.rng
        rules = COMBINATIONS[(seed + SEED_OFFSET) % len(COMBINATIONS)]
        most_others = PASSINGS[rules["passing"]].most_seats - 1
        others = rng.choices([None, None, None, *LEVELS], k=rng.randint(1, most_others))
        people = [Person(number, f"Player {number}") for number in range(others.count(None) + 1)]
        setup = Setup(rng.choice([1, 1, 2, 2, 3]), turn_seconds=5, no_drumming=rng.random() < 0.5)
        setup, now = (
            setup._replace(**rules, deck=deck_for(seed, len(others) + 1)),
            self.world.clock.now(),
        )
        self.world.tally[" ".join(setup.rules)] += 1
        self.world.tally["learning deck"] += setup.learning
        lobby = creation.new_table(CODE, f"secret{seed}", people[0], others, setup, TIMING, now)

        self.store, self.ledger = MemoryStore(self.world.clock), Ledger(lobby)
        self.referee = Referee(self.ledger, self.world.tally)
        self.losses_left = rng.randint(0, MOST_LOSSES)
        self.has_left_store = False
        self.names = (f"node{number}" for number in itertools.count())
        self.unburied = []
        self.servers = [Server(self) for _ in range(SERVERS)]
        self.servers[0].spawn(self.servers[0].service.install(lobby))
        # At every third table, the last two to come share the screen of the second.
        companions = people[2:][-2:] if seed % 3 == 0 else []
        self.world.tally["companion"] += len(companions)
        for person in people:
            Player(self, person, people[1].player if person in companions else None)

    async def commit(self, commit):
        conflict = await self.store.commit(commit)
        if conflict is None:
            self.referee.see(decode(commit.state))
        else:
            self.world.tally["conflict"] += 1
        return conflict

    def empty_store(self):
        if not self.losses_left:
            return False
        self.losses_left -= 1
        self.store = MemoryStore(self.world.clock)
        self.referee.note_loss()
        return True

    def is_finished(self):
        return self.has_left_store and self.ledger.table.phase == "over"


class Server:
    """An engine service, with as much of a runtime as it needs: relay, alarm and heartbeat."""

    def __init__(self, site):
        self.site, self.world = site, site.world
        self.name, self.is_alive = next(site.names), True
        self.players = []
        self.link = Link(site)
        self.service = TableService(self.link, self.link, self.name, self._on_news)
        self._alarm = None
        self._is_refreshing = False
        self.world.later(self.world.rng.randrange(1000), self._beat)

    def spawn(self, coroutine):
        self.world.resume(self, coroutine)

    def crash(self):
        self.is_alive = False
        self.site.unburied.append(self.name)
        self.site.servers[self.site.servers.index(self)] = Server(self.site)

    def admit(self, player):
        self.players.append(player)
        self.service.hold(CODE)
        self.spawn(self._refresh())

    def receive(self, action):
        self.spawn(self._act(action))

    async def _act(self, action):
        snapshot, refusal = await self.service.act(CODE, action)
        self.site.referee.hear(action, snapshot.table, refusal)

    def _on_news(self, snapshot, commit):
        for player in self.players:
            self.world.send(player.see, snapshot)
        if commit is None:
            return
        for server in self.site.servers:
            if server is not self and server.players:
                self.world.send(server.learn, snapshot)
        if commit.record:
            self.world.later(0, self.spawn, self.service.recorder.flush_all())
        if snapshot.due is not None and (self._alarm is None or snapshot.due < self._alarm):
            self._alarm = snapshot.due
            self.world.later(max(0, snapshot.due - self.link.now()), self._ring, snapshot.due)

    def learn(self, snapshot):
        if self.is_alive:
            self.service.learn(snapshot)

    def _ring(self, due):
        if due == self._alarm:
            self._alarm = None
            self.spawn(self.service.tick(CODE))

    def _beat(self):
        if self.is_alive:
            for chore in self._sweep, self.service.recorder.flush_all, self._refresh, self._bury:
                self.spawn(chore())
            self.world.later(20_000 if self.site.ledger.table.phase == "over" else 1000, self._beat)

    async def _sweep(self):
        for code in await self.link.due(self.link.now(), 1):
            await self.service.tick(code)
        self.site.has_left_store = await self.site.store.census() == (0, 0)

    async def _refresh(self):
        """One at a time, as in a room: an old answer must not undo a newer report."""
        if self._is_refreshing or not (self.players or self.service.held(CODE)):
            return
        self._is_refreshing = True
        try:
            await self._catch_up_and_report()
        finally:
            self._is_refreshing = False

    async def _catch_up_and_report(self):
        snapshot = await self.service.load(CODE)
        for player in self.players:
            self.world.send(player.see, snapshot)
        ids = [player.person.player for player in self.players]
        seated = tuple(each for each in ids if snapshot.table.seat_of(each) is not None)
        nobody, actual = Attendance(self.name), Attendance(self.name, seated)
        if next((a for a in snapshot.table.attendance if a.node == self.name), nobody) != actual:
            await self.service.act(CODE, Attend(actual))
        elif not self.players:
            self.service.release(CODE)

    async def _bury(self):
        for name in self.site.unburied[:1]:
            await sleep(self.world.rng.randrange(4000))
            await self.service.act(CODE, NodeLost(name))
            if name in self.site.unburied:
                self.site.unburied.remove(name)
