"""A server that may die at any query or call to its store, and whose store may be emptied."""

from collections import Counter
from contextlib import ExitStack, contextmanager
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from django.db import OperationalError
from django.db.backends.utils import CursorWrapper

from accounts.refusals import Declined
from games import codes
from games.engine.errors import Unavailable
from games.tables import reserved
from gatherings.classes import devices
from gatherings.tournaments import entering, progression
from gatherings.tournaments.scheduler import Scheduler

OPENS_AT = 1_800_000_000_000
STORE_CALLS = ("load", "versions", "commit", "unwritten", "mark_written")
DIES, CALLS_BEFORE_DEATH = 0.3, 25
REPEATED, LATE, EMPTIED, UNINSTALLED = 0.2, 0.2, 0.1, 0.2


class Server:
    def __init__(self, live, seed):
        self.live, self.rng, self.tally = live, Random(seed), Counter()
        self._calls_left = None
        live.clock.time = OPENS_AT

    def happens(self, event, probability):
        if self.rng.random() >= probability:
            return False
        self.tally[event] += 1
        return True

    @contextmanager
    def installed(self):
        rng, store, install = self.rng, self.live.store, reserved._install
        secrets = SimpleNamespace(
            choice=rng.choice, randbelow=rng.randrange, token_hex=lambda n: rng.randbytes(n).hex()
        )

        async def install_or_not(live, table):
            if not self.happens("table never installed", UNINSTALLED):
                await install(live, table)

        replacements = [
            (codes, "secrets", secrets),
            (entering, "secrets", secrets),
            (devices, "secrets", secrets),
            (reserved, "_install", install_or_not),
            (CursorWrapper, "execute", self._mortal(CursorWrapper.execute, OperationalError)),
            *((store, n, self._mortal(getattr(store, n), Unavailable)) for n in STORE_CALLS),
        ]
        with ExitStack() as stack:
            for replacement in replacements:
                stack.enter_context(patch.object(*replacement))
            yield self

    def _mortal(self, function, error):
        def call(*arguments, **options):
            if self._calls_left is not None:
                self._calls_left -= 1
                if self._calls_left < 0:
                    raise error("the server has died")
            return function(*arguments, **options)

        return call

    def attempt(self, name, function, *arguments):
        """One step, of which only a first part may be done. Whoever asked may ask again."""
        if self.rng.random() < DIES:
            self._calls_left = self.rng.randrange(CALLS_BEFORE_DEATH)
        self._run(function, *arguments)
        has_died, self._calls_left = (self._calls_left or 0) < 0, None
        self.tally[f"died in: {name}"] += has_died
        if self.happens("step repeated", REPEATED):
            self._run(function, *arguments)

    def _run(self, function, *arguments):
        try:
            function(*arguments)
        except Declined:
            self.tally["request declined"] += 1
        except (OperationalError, Unavailable):
            if (self._calls_left or 0) >= 0:
                raise
        self.live.call(self._settle())

    async def _settle(self):
        """Whatever a step left for the event loop comes before this."""

    def do_chores(self):
        if not self.happens("records late", LATE):
            self.attempt("record", self._record)
        if self.happens("store emptied", EMPTIED):
            self.live.store.__init__(self.live.clock)
        if not self.happens("scheduler late", LATE):
            self.attempt("conduct", self._conduct)

    def do_chores_well(self):
        self._conduct()
        self._record()

    def advance_unasked(self, key):
        """As does another server, whose survey found a step that has been taken since."""
        self.attempt("advance", progression.advance, key)

    def _record(self):
        self.live.call(self.live.service.recorder.flush_all())

    def _conduct(self):
        self.live.call(Scheduler(self.live).run())
