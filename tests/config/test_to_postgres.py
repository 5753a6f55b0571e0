"""`sleep-game copy-to-postgres`."""

from harness.server import manage
from tests.config import snapshot
from tests.config.client import QUICK_MATCH, Visitor


def test_a_site_moves_row_for_row_and_plays_on(start_server, postgres_server, refusal):
    old = start_server(**QUICK_MATCH)
    old.manage("demo", "--matches=4", "--seed=1")
    visitor = Visitor(old.url)
    record = visitor.play_match()
    moved = {"SLEEP_DATA_DIR": old.data_dir, "DATABASE_URL": postgres_server.url}
    assert "Stop it" in refusal("copy-to-postgres", **moved)
    old.stop()

    manage("copy-to-postgres", **moved)

    assert snapshot.take("rows", **moved) == snapshot.take("rows", SLEEP_DATA_DIR=old.data_dir)
    assert "already has players" in refusal("copy-to-postgres", **moved)
    visitor.http.base_url = visitor.url = start_server(**moved, **QUICK_MATCH).url
    assert visitor.record(record["code"]) == record
    assert visitor.api("tables", seats=2)["code"], "the old token still counts"
    assert visitor.play_match()["winners"]


def test_a_copy_needs_somewhere_to_go(refusal):
    assert "Set DATABASE_URL" in refusal("copy-to-postgres")
