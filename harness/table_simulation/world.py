"""Simulated time and a bad network. Coroutines are stepped by hand, in an order set by the seed."""

import heapq
import itertools
import types
from collections import Counter
from random import Random

from games.engine.errors import Unavailable
from harness.fakes import FakeClock

DROPPED, REPEATED, OVERTAKEN = 0.02, 0.03, 0.03
SLOW, STALLED = 0.02, 0.0005


class Crash(BaseException):
    """The process dies on the spot: no handler of the engine's may catch this."""


@types.coroutine
def sleep(milliseconds):
    yield milliseconds


class World:
    def __init__(self, seed):
        self.rng = Random(seed)
        self.clock = FakeClock()
        self.tally = Counter()
        self._events = []
        self._order = itertools.count()

    def happens(self, event, probability):
        if self.rng.random() >= probability:
            return False
        self.tally[event] += 1
        return True

    def later(self, delay, function, *arguments):
        event = self.clock.time + delay, next(self._order), function, arguments
        heapq.heappush(self._events, event)

    def send(self, deliver, message):
        """Deliver a message once, twice, late or never."""
        if self.happens("message dropped", DROPPED):
            return
        for _ in range(1 + self.happens("message repeated", REPEATED)):
            longest = 3000 if self.happens("message overtaken", OVERTAKEN) else 20
            self.later(int(self.rng.random() * longest), deliver, message)

    def latency(self):
        """Of one leg of a call to the store or the database."""
        roll = self.rng.random()
        return int(self.rng.random() * (8000 if roll < STALLED else 200 if roll < SLOW else 3))

    def resume(self, process, coroutine):
        if not process.is_alive:
            coroutine.close()
            return
        try:
            self.later(coroutine.send(None), self.resume, process, coroutine)
        except (StopIteration, Unavailable):
            pass
        except Crash:
            process.crash()

    def run(self, until, limit_ms):
        deadline = self.clock.time + limit_ms
        while not until():
            self.clock.time, _, function, arguments = heapq.heappop(self._events)
            assert self.clock.time < deadline, "the match never ended, or never left the store"
            function(*arguments)
