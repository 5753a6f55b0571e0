import time
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client

from accounts import guests, signals
from accounts.models import Player
from tests.accounts.support import PASSWORD


@pytest.fixture(autouse=True)
def _fresh_limits():
    cache.clear()
    yield
    cache.clear()


@pytest.fixture
def ada(db):
    return Player.objects.create_user("Ada", PASSWORD, email="ada@example.org")


@pytest.fixture
def guest(db):
    return guests.create_guest("Bo", "127.0.0.1")


@pytest.fixture
def client_of():
    def logged_in(player):
        client = Client()
        client.force_login(player)
        return client

    return logged_in


@pytest.fixture
def clock(monkeypatch):
    """Stops `time.time`, which limits and the cache go by, until `now` is moved."""
    clock = SimpleNamespace(now=time.time())
    monkeypatch.setattr(time, "time", lambda: clock.now)
    return clock


@pytest.fixture
def listen():
    """Collect what `note(**arguments)` returns each time that a signal is sent."""
    connected = []

    def start(signal, note):
        notes = []

        def receiver(signal, sender, **arguments):
            # The transaction that wraps a test does not count.
            assert all(block._from_testcase for block in connection.atomic_blocks)
            notes.append(note(**arguments))

        signal.connect(receiver)
        connected.append((signal, receiver))
        return notes

    yield start
    for signal, receiver in connected:
        signal.disconnect(receiver)


@pytest.fixture
def credentials_changed(listen):
    return listen(signals.credentials_changed, lambda player_id: player_id)


@pytest.fixture
def successions(listen):
    def note(predecessor, successor):
        return predecessor.pk, successor.pk, successor.name

    return listen(signals.player_succeeded, note)
