from itertools import count

import pytest

from games import codes
from tests.games.conftest import runtime as runtime


@pytest.fixture(autouse=True)
def _seeded_deals(monkeypatch):
    secrets = map(str, count())
    monkeypatch.setattr(codes, "new_secret", lambda: next(secrets))
