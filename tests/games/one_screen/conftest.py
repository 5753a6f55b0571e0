import pytest


@pytest.fixture(autouse=True)
def _live_tables(runtime):
    pass
