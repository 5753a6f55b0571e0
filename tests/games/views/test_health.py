"""What `/healthz` makes of a write that fails."""

from games.engine.recorder import RETRY_AFTER_MS
from games.records import writing
from games.rules.actions import Start
from games.rules.table import Level
from tests.games.visitors import guest


def test_a_table_that_cannot_be_recorded_is_unhealthy_until_it_is(runtime, client, monkeypatch):
    ada = guest("Ada")
    runtime.call(runtime.service.act(ada.open_table(), Start(ada.id, Level.EASY)))
    with monkeypatch.context() as patch:
        patch.setattr(writing, "record", lambda table, version: 1 / 0)
        runtime.advance()
    assert client.get("/healthz").status_code == 503
    runtime.advance(RETRY_AFTER_MS)
    assert client.get("/healthz").status_code == 200
