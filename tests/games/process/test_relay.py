import asyncio

import pytest
from channels.layers import InMemoryChannelLayer

from games.engine.errors import Unavailable
from games.process.relay import Relay


async def test_joining_while_the_layer_is_reconnecting_is_an_outage_and_no_crash(monkeypatch):
    layer = InMemoryChannelLayer()
    relay = Relay(layer, "node", lambda state: None)
    await relay.connect()
    connection = asyncio.StreamReader()
    receiver = asyncio.create_task(connection.read(1))
    await asyncio.wait([receiver], timeout=0)
    monkeypatch.setattr(layer, "group_add", lambda group, channel: connection.read(1))

    with pytest.raises(Unavailable):
        await relay.join("K7QX2M")

    receiver.cancel()
    await relay.close()
