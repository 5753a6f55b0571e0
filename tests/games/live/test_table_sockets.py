"""A room keeps parts of frames from one pass to the next, and nobody can tell."""

import json
from random import Random

import pytest

from games.engine.snapshot import snapshot_of
from games.live.identity import Credentials
from games.live.table_sockets import Room, Viewer
from games.rules.view import view
from tests.games.rules.checked import CheckedGame, first_table
from tests.games.rules.driver import player


class LastFrame:
    def offer(self, frame):
        self.seen = json.loads(frame)


class ShownGame(CheckedGame):
    """A room may miss states, as when they are committed elsewhere."""

    def __init__(self, table, rng, share_shown):
        super().__init__(table)
        self.rng, self.share_shown = rng, share_shown
        self.room = Room(table.code)
        people = [None, *map(player, range(len(table.seats)))]
        self.room.viewers = [Viewer(LastFrame(), Credentials(), person) for person in people]

    def attempt(self, action):
        refusal = super().attempt(action)
        if self.rng.random() < self.share_shown:
            self.room.show(snapshot_of(self.table, len(self.log)), self.now)
            for viewer in self.room.viewers:
                true = view(self.table, viewer.seat_at(self.table), self.now, viewer.version)
                if viewer.version < len(self.log):  # It was told nothing, so its clock runs on.
                    true["clock_ms"] = viewer.outbox.seen["clock_ms"]
                    if "host_ms" in true:
                        true["host_ms"] = viewer.outbox.seen["host_ms"]
                assert viewer.outbox.seen == json.loads(json.dumps(true))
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
