"""One match on several engine services that share a store, while everything around them fails.

The services, the recorder, the store and the rules are the product's own. Time, the network, the
database and the players are simulated, and all chance comes from one seed.
"""

import logging
from collections import Counter
from contextlib import contextmanager

from .site import Site

TIME_LIMIT_MS = 2 * 3_600_000


class SimulationFailed(Exception):
    pass


def simulate(seed: int) -> Counter[str]:
    """Play and check one match. Returns how often each thing happened."""
    try:
        with errors_raised("games.engine"):
            site = Site(seed)
            site.world.run(until=site.is_finished, limit_ms=TIME_LIMIT_MS)
            site.referee.check_record()
    except Exception as error:
        again = f"python -m benchmarks.simulate --first-seed {seed} --matches 1"
        raise SimulationFailed(f"seed {seed} failed. To see it again: {again}") from error
    return site.world.tally


class _Raise(logging.Handler):
    def emit(self, record):
        raise AssertionError(record.getMessage())


@contextmanager
def errors_raised(name):
    """A server logs an unexpected error and carries on. Here that is a failure."""
    logger, handler = logging.getLogger(name), _Raise(logging.ERROR)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
