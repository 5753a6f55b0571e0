"""One whole tournament in this process, while its people come and go and its server fails.

The scheduler, the engine, the rules and the database are the product's own. The clock is fake, no
signal ever reaches the scheduler, and all chance comes from one seed.
"""

from collections import Counter

from django.core.management import call_command

from harness.manual_runtime import manual_runtime
from harness.table_simulation import SimulationFailed, errors_raised

from .crowd import Crowd
from .lesson import Pupils, ReportReferee
from .referee import Referee
from .server import Server

TIME_LIMIT_MS = 3 * 3_600_000
PATIENCE_MS = 1_800_000
"""After this long the organiser ends a tournament that waits in a break, as it would for a day."""
STEPS_MS = (0, 2000, 12_000, 60_000, 60_000)
CALM = 0.15


def simulate(seed: int) -> Counter[str]:
    """Play and check one tournament, then empty the database. Returns how often things happened."""
    try:
        with (
            errors_raised("games"),
            errors_raised("gatherings"),
            manual_runtime() as live,
            Server(live, seed).installed() as server,
        ):
            people, judge = (Pupils, ReportReferee) if seed % 7 == 5 else (Crowd, Referee)
            crowd = people(server, seed)
            _play(server, crowd, judge(crowd, server.tally))
    except Exception as error:
        again = f"python -m benchmarks.simulate --first-seed {seed} --tournaments 1"
        raise SimulationFailed(f"seed {seed} failed. To see it again: {again}") from error
    finally:
        call_command("flush", interactive=False, inhibit_post_migrate=True)
    return server.tally


def _play(server, crowd, referee):
    clock = server.live.clock
    began = clock.time
    while not referee.read.tournament.is_over:
        assert clock.time < began + TIME_LIMIT_MS, "the tournament never ended"
        if referee.read.tournament.held and clock.time > began + PATIENCE_MS:
            crowd.give_up(referee.read)
            referee.look()
        crowd.play(referee.read, server.rng.choice(STEPS_MS))
        if crowd.do_something(referee.read):
            referee.look()
        if server.rng.random() < CALM:
            server.do_chores_well()
            referee.check_removals()
        else:
            server.do_chores()
        referee.look()
    server.do_chores_well()
    referee.look()
    referee.check_result()
