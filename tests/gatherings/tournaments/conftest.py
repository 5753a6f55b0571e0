import pytest

from games import codes
from tests.games.conftest import runtime as runtime


@pytest.fixture(autouse=True)
def _same_deals(monkeypatch):
    """Under this secret no early deal gives anybody four of a kind, so a first call is false."""
    monkeypatch.setattr(codes, "new_secret", lambda: "secret")
