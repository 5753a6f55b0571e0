"""Starting a new release on an old site, with nothing done to prepare."""

import os
import re
import sqlite3
import time
import zipfile
from contextlib import closing

import httpx
import pytest

from harness.processes import free_port, wait_until
from harness.server import UVICORN, Server, run_command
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


class StartingServer(Server):
    def is_ready(self):
        return "The backup is" in self.log_text()


def test_a_long_step_is_not_silent_and_being_killed_in_it_costs_nothing(
    start_server, old_site, tmp_path
):
    (old_site / "unfinished-backup-of-an-earlier-try").mkdir()
    stuck = StartingServer(tmp_path / "stuck.log", forked=True, SLEEP_DATA_DIR=old_site)
    with closing(sqlite3.connect(old_site / "sleep.sqlite3", isolation_level=None)) as writer:
        writer.execute("PRAGMA journal_mode=WAL")
        writer.execute("BEGIN IMMEDIATE")  # The first migration has to wait for this.
        try:
            stuck.start()
            wait_until(lambda: re.search(r"Applying \S+\.{4}", stuck.log_text()))
        finally:
            stuck.kill()

    start_server(SLEEP_DATA_DIR=old_site)
    assert ask(old_site, UNPLACED) == [(0,)]
    assert len([*old_site.glob("before-upgrade-*"), *old_site.glob("unfinished-*")]) == 1


def test_the_backup_is_deleted_when_the_privacy_page_says_and_no_other_file_is(
    start_server, new_data_dir
):
    folder = new_data_dir()
    days_old = {"before-upgrade-1.zip": 31, "before-upgrade-2.zip": 29, "my-own.zip": 31}
    for name, days in days_old.items():
        (folder / name).touch()
        os.utime(folder / name, (time.time() - days * 24 * 3600,) * 2)
    server = start_server(SLEEP_DATA_DIR=folder)
    wait_until(lambda: not (folder / "before-upgrade-1.zip").exists())
    assert {file.name for file in folder.glob("*.zip")} == {"before-upgrade-2.zip", "my-own.zip"}
    assert "in them for 30 days at most" in httpx.get(f"{server.url}/privacy/").text
