"""Parts of views are reused, and may be sent as changes. Each socket still has the true view."""

import asyncio
from collections import Counter
from random import Random

import msgspec
import pytest

from games.engine.snapshot import snapshot_of
from games.live.identity import Credentials
from games.live.outbox import Outbox
from games.live.table_sockets import OpenSocket, TableSockets
from games.occupants import with_claims_tagged
from games.rules.passing import PASSINGS
from games.rules.view import view
from harness.client import with_changes
from tests.games.rules.checked import CheckedGame, first_table
from tests.games.rules.driver import player


class Client:
    """At the far end of a real outbox. While it is stalled, the outbox drops frames."""

    def __init__(self, person, takes_changes):
        outbox = Outbox(self._send, self)
        self.socket = OpenSocket(outbox, Credentials(), person, takes_changes=takes_changes)
        self.is_stalled = False
        self.received = Counter()
        self._delivery = None

    def begin(self, delivery):
        self._delivery = delivery
        self.read()

    def read(self):
        try:
            self._delivery and self._delivery.send(None)
        except StopIteration:
            self._delivery = None

    async def _send(self, event):
        while self.is_stalled:  # noqa: ASYNC110
            await asyncio.sleep(0)  # With no event loop, this returns to `read`.
        message = msgspec.json.decode(event["text"])
        self.received[message["type"]] += 1
        self.view = message if message["type"] == "view" else with_changes(self.view, message)


class ShownGame(CheckedGame):
    """A process may miss states, as when they are committed elsewhere."""

    def __init__(self, table, rng, share_shown, takes_changes):
        super().__init__(table)
        self.rng, self.share_shown = rng, share_shown
        self.here = TableSockets(table.code)
        people = [None, *map(player, range(len(table.seats)))]
        self.clients = [Client(person, takes_changes) for person in people]
        self.here.sockets = [client.socket for client in self.clients]

    def attempt(self, action):
        refusal = super().attempt(action)
        if self.rng.random() < self.share_shown:
            self.here.show(snapshot_of(self.table, len(self.log)), self.now)
            for client in self.clients:
                was_stalled, client.is_stalled = client.is_stalled, self.rng.random() < 0.2
                client.read()
                if not (was_stalled and client.is_stalled):
                    self._check_view_of(client)
        return refusal

    def _check_view_of(self, client):
        socket = client.socket
        true = view(self.table, socket.seat_at(self.table), self.now, socket.version)
        with_claims_tagged(true, self.table.code)
        if socket.version < len(self.log):  # It was told nothing, so its clock runs on.
            true["clock_ms"] = client.view["clock_ms"]
            if "host_ms" in true:
                true["host_ms"] = client.view["host_ms"]
        assert client.view == msgspec.json.decode(msgspec.json.encode(true))


@pytest.mark.parametrize(("share_shown", "takes_changes"), [(1, False), (1, True), (0.3, True)])
def test_every_socket_has_the_view_that_the_rules_give(share_shown, takes_changes):
    phases, passings, received = set(), set(), Counter()
    for seed in range(25):
        rng = Random(seed)
        game = ShownGame(first_table(seed), rng, share_shown, takes_changes)
        for _ in range(100):
            game.endure(rng)
        phases |= game.seen
        passings.add(game.table.setup.passing)
        received = sum((client.received for client in game.clients), received)
    assert {"lobby", "passing", "race", "result", "over"} <= phases
    assert passings == set(PASSINGS)
    assert received["changes"] > received["view"] if takes_changes else not received["changes"]
