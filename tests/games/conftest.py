import pytest

from harness.manual_runtime import manual_runtime


@pytest.fixture
def runtime(transactional_db):
    with manual_runtime() as live:
        yield live
