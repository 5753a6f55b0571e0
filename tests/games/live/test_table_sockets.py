"""Parts of frames are kept from one pass to the next, and nobody can tell."""

import json
from random import Random

import pytest

from games.engine.snapshot import snapshot_of
from games.live.identity import Credentials
from games.live.table_sockets import OpenSocket, TableSockets
from games.rules.view import view
from tests.games.rules.checked import CheckedGame, first_table
from tests.games.rules.driver import player


class LastFrame:
    def offer(self, frame):
        self.seen = json.loads(frame)


class ShownGame(CheckedGame):
    """A process may miss states, as when they are committed elsewhere."""

    def __init__(self, table, rng, share_shown):
        super().__init__(table)
        self.rng, self.share_shown = rng, share_shown
        self.here = TableSockets(table.code)
        people = [None, *map(player, range(len(table.seats)))]
        self.here.sockets = [OpenSocket(LastFrame(), Credentials(), person) for person in people]

    def attempt(self, action):
        refusal = super().attempt(action)
        if self.rng.random() < self.share_shown:
            self.here.show(snapshot_of(self.table, len(self.log)), self.now)
            for socket in self.here.sockets:
                true = view(self.table, socket.seat_at(self.table), self.now, socket.version)
                if socket.version < len(self.log):  # It was told nothing, so its clock runs on.
                    true["clock_ms"] = socket.outbox.seen["clock_ms"]
                    if "host_ms" in true:
                        true["host_ms"] = socket.outbox.seen["host_ms"]
                assert socket.outbox.seen == json.loads(json.dumps(true))
        return refusal


@pytest.mark.parametrize("share_shown", [1, 0.3])
def test_every_socket_has_the_view_that_the_rules_give(share_shown):
    phases = set()
    for seed in range(25):
        rng = Random(seed)
        game = ShownGame(first_table(seed), rng, share_shown)
        for _ in range(100):
            game.endure(rng)
        phases |= game.seen
    assert {"lobby", "passing", "race", "result", "over"} <= phases
