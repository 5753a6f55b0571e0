"""Starting a new release on an old site, with nothing done to prepare."""

import re
import sqlite3
import zipfile
from contextlib import closing
from io import StringIO

import pytest
from django.core.management import call_command

from config.management.commands import migrate
from games.records import upgrade
from harness.processes import free_port, wait_until
from harness.server import UVICORN, run_command
from tests.config.keep_release import RELEASES

UNPLACED = "SELECT count(*) FROM games_seat WHERE won AND place IS NULL"


def unpack(backup, folder):
    with zipfile.ZipFile(backup) as archive:
        archive.extractall(folder)
    return folder


def ask(folder, question):
    with closing(sqlite3.connect(folder / "sleep.sqlite3", isolation_level=None)) as database:
        return database.execute(question).fetchall() if question else sorted(database.iterdump())


@pytest.fixture
def old_site(new_data_dir):
    return unpack(RELEASES / "1.0.0.zip", new_data_dir())


def test_it_backs_up_says_each_step_and_finishes_an_interrupted_one_before_it_is_ready(
    start_server, old_site, tmp_path
):
    before = ask(old_site, None)
    server = start_server(SLEEP_DATA_DIR=old_site)
    (backup,) = old_site.glob("before-upgrade-*.zip")
    steps = f"{backup}.*Applying games.0002.*places and ratings.*Sleep is ready"
    assert re.search(steps, server.log_text(), re.DOTALL)
    assert ask(unpack(backup, tmp_path), None) == before
    server.stop()

    uvicorn = {"command": [*UVICORN, "--port", "{port}"]}
    for how, ready in (({}, "Sleep is ready"), (uvicorn, "startup complete")):
        ask(old_site, "UPDATE games_seat SET place = NULL")  # As if stopped after the migrations.
        assert ask(old_site, UNPLACED) != [(0,)]
        server = start_server(SLEEP_DATA_DIR=old_site, **how)
        assert ask(old_site, UNPLACED) == [(0,)]
        assert re.search(f"places and ratings.*{ready}", server.log_text(), re.DOTALL)
        server.kill()
    assert list(old_site.glob("before-upgrade-*")) == [backup]


def test_another_server_refuses_a_database_that_is_not_migrated(old_site):
    result = run_command("--port", free_port(), program=UVICORN, SLEEP_DATA_DIR=old_site)
    assert result.returncode
    assert "Run `sleep-game migrate`" in result.stderr


def test_a_new_site_and_a_rehearsal_need_no_backup(new_data_dir, old_site):
    assert run_command("migrate", "--plan", forked=True, SLEEP_DATA_DIR=old_site).returncode == 0
    assert not [*old_site.glob("*.zip"), *new_data_dir().glob("*.zip")]


@pytest.mark.django_db(transaction=True)
def test_a_long_step_is_not_silent(monkeypatch):
    said = StringIO()
    monkeypatch.setattr(migrate, "SECONDS_PER_DOT", 0.01)
    monkeypatch.setattr(upgrade, "is_unfinished", lambda: True)
    monkeypatch.setattr(
        upgrade, "finish", lambda: wait_until(lambda: "again......" in said.getvalue())
    )
    call_command("migrate", stdout=said)
    assert re.search(r"ratings again\.{6,} OK", said.getvalue())
