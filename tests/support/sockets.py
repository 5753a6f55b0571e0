"""A WebSocket for tests that are not async.

It wraps the asyncio client. `websockets.sync` reads a TLS socket in one thread while it writes in
another, which OpenSSL does not allow, and now and then that loses the handshake.
"""

import asyncio
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from websockets.asyncio import client

from harness.processes import PATIENCE


class BlockingSocket:
    def __init__(self, portal, connection):
        self._portal = portal
        self._connection = connection

    def send(self, text):
        self._portal.call(self._connection.send, text)

    def recv(self, timeout=PATIENCE):
        return self._portal.call(asyncio.wait_for, self._connection.recv(), timeout)

    def round_trip(self):
        """The seconds until a ping is answered."""
        pong = self._portal.call(self._connection.ping)
        return self._portal.call(asyncio.wait_for, pong, PATIENCE)


@contextmanager
def connect(url, **options):
    """Its loop has a thread of its own, so the server's pings are answered while a test waits."""
    opening = client.connect(url, proxy=None, ping_interval=None, open_timeout=PATIENCE, **options)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(opening) as opened:
        yield BlockingSocket(portal, opened)
