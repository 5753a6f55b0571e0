"""The backups that a site makes by itself."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.core.cache import cache

from config.management import backup, daily_backups
from harness.client import eventually, guest
from harness.server import manage
from tests.config.client import QUICK_MATCH, Visitor

FIRST_DAY = datetime(2027, 1, 1, tzinfo=UTC)


@pytest.fixture
def on_day(settings, tmp_path, monkeypatch):
    """Runs the chore on that day of January, after a change or none. Gives the backups' days."""
    settings.DATA_DIR, settings.SLEEP_BACKUP_DIR = tmp_path, tmp_path / "backups"

    def run(day, changed=True, has_players=True):
        with closing(sqlite3.connect(tmp_path / "sleep.sqlite3")) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS django_migrations (name)")
            if changed:
                database.execute("INSERT INTO django_migrations VALUES (?)", [day])
        today = SimpleNamespace(now=lambda zone: FIRST_DAY + timedelta(days=day - 1))
        monkeypatch.setattr(daily_backups, "datetime", today)
        daily_backups.look_after(has_players)
        return [int(file.stem[-2:]) for file in daily_backups.made()]

    return run


def test_there_is_one_for_each_day_with_a_change_and_seven_are_kept(on_day):
    assert (on_day(1), on_day(1)) == ([1], [1])
    assert on_day(2, changed=False) == [1, 2]  # The first day's second change.
    assert (on_day(3, changed=False), on_day(4)) == ([1, 2], [1, 2, 4])
    assert [on_day(day) for day in range(5, 10)][-1] == [2, 4, 5, 6, 7, 8, 9]


def make_a_month_old(folder):
    for file in folder.iterdir():
        os.utime(file, (0, time.time() - 31 * 24 * 3600))


def test_on_an_empty_site_old_ones_expire_and_nothing_replaces_the_newest(on_day, settings):
    assert (on_day(1, has_players=False), on_day(2), on_day(3)) == ([], [2], [2, 3])
    make_a_month_old(settings.SLEEP_BACKUP_DIR)
    assert on_day(4, has_players=False) == [3]


@pytest.mark.parametrize("move", ["the folder", "to PostgreSQL"])
def test_those_from_before_a_move_expire_too(on_day, settings, monkeypatch, move):
    on_day(1)
    make_a_month_old(folder := settings.SLEEP_BACKUP_DIR)
    if move == "the folder":
        settings.SLEEP_BACKUP_DIR = folder.with_name("elsewhere")
    else:
        monkeypatch.setattr(backup, "is_possible", lambda: False)
    on_day(2)
    assert list(folder.iterdir()) == []


def test_old_ones_expire_but_never_the_newest_or_another_sites(on_day, settings):
    on_day(1), on_day(2)
    other = settings.SLEEP_BACKUP_DIR / "sleep-0ther000-2020-01-01.zip"
    other.touch()
    make_a_month_old(settings.SLEEP_BACKUP_DIR)
    assert (on_day(3, changed=False), other.exists()) == ([2], True)


@pytest.mark.parametrize("fault", ["too little room", "damaged", "No such file"])
def test_one_that_fails_leaves_nothing_behind_and_says_why(on_day, settings, monkeypatch, fault):
    on_day(1)
    folder = settings.SLEEP_BACKUP_DIR
    before = list(folder.iterdir())
    with monkeypatch.context() as patch:
        if fault == "too little room":
            patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**8))
        elif fault == "damaged":
            patch.setattr(backup, "_write_archive", lambda file, _: file.write_text("PK"))
        else:
            settings.SLEEP_BACKUP_DIR = folder / "unplugged" / "backups"
        on_day(2)
    settings.SLEEP_BACKUP_DIR = folder
    assert fault in cache.get(daily_backups.TROUBLE)
    assert list(folder.iterdir()) == before
    assert (on_day(2), cache.get(daily_backups.TROUBLE)) == ([1, 2], None)


async def test_a_server_makes_one_from_which_the_site_is_restored(start_server, tmp_path):
    first = start_server(**QUICK_MATCH)
    record = Visitor(first.url).play_match()
    first.stop()
    elsewhere, copy = tmp_path / "other disk", tmp_path / "copy"
    guest(start_server(SLEEP_BACKUP_DIR=elsewhere))
    [file] = await eventually(lambda: list(elsewhere.glob("sleep-*.zip")), "a backup")

    manage("restore", file, SLEEP_DATA_DIR=copy)

    assert Visitor(start_server(SLEEP_DATA_DIR=copy).url).record(record["code"]) == record


def test_only_old_leftovers_are_cleared_since_a_new_one_may_be_anothers(on_day, settings):
    old, new = (settings.SLEEP_BACKUP_DIR / f"{backup.UNFINISHED}{n}" for n in range(2))
    old.mkdir(parents=True), new.mkdir()
    os.utime(old, (0, time.time() - 7200))
    assert (on_day(1), old.exists(), new.exists()) == ([1], False, True)
