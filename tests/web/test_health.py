"""What `/healthz` and the log make of a write that fails."""

import pytest
from django.db import connection, transaction

from games.engine.errors import Unavailable
from games.engine.recorder import RETRY_AFTER_MS
from games.live import tables
from games.records import writing
from games.rules.actions import Start
from games.rules.table import Level
from tests.web.visitors import guest


def test_a_table_that_cannot_be_recorded_is_unhealthy_until_it_is(runtime, client, monkeypatch):
    ada = guest("Ada")
    tables.act(ada.open_table(), Start(ada.id, Level.EASY))
    with monkeypatch.context() as patch:
        patch.setattr(writing, "record", lambda table, version: 1 / 0)
        runtime.advance()
    assert client.get("/healthz").status_code == 503
    runtime.advance(RETRY_AFTER_MS)
    assert client.get("/healthz").status_code == 200


def test_sqlites_own_words_outlive_a_rollback_that_fails(runtime):
    def write_too_much():
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA max_page_count = 1")  # No more pages than it has now.
            try:
                with transaction.atomic(), transaction.atomic():
                    cursor.execute("INSERT INTO django_session VALUES ('a', zeroblob(9e7), 0)")
            finally:
                connection.cursor().execute("PRAGMA max_page_count = 1000000000")

    with pytest.raises(Unavailable, match="database or disk is full"):
        runtime.call(runtime.database.run(write_too_much))
