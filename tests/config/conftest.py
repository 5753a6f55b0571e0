import contextlib

import pytest

from harness.server import run_command
from tests.config.proxy import Proxy


@pytest.fixture
def new_proxy(tmp_path_factory):
    """A proxy whose `url` is known at once, and which starts when it is given servers."""
    with contextlib.ExitStack() as cleanup:

        def make(scheme="http"):
            proxy = Proxy(tmp_path_factory.mktemp("proxy"), scheme)
            cleanup.callback(proxy.stop)
            return proxy

        yield make


@pytest.fixture
def refusal(tmp_path, forked):
    """Run a command that must fail with a single line, and return that line."""

    def run(*args, **settings):
        result = run_command(
            *args, forked=forked, **{"SLEEP_DATA_DIR": tmp_path / "data", **settings}
        )
        assert result.returncode == 1, result
        assert len(result.stderr.splitlines()) == 1, result.stderr
        return result.stderr

    return run
