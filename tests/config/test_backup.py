"""`sleep-game backup` and `restore`."""

import sqlite3
import stat
import zipfile
from contextlib import closing
from io import StringIO

import pytest
from django.core.management import call_command

from harness.server import manage
from tests.config.client import QUICK_MATCH, Visitor
from tests.config.keep_release import RELEASES

BACKUP = RELEASES / "1.0.0.zip"


def contents(folder):
    with closing(sqlite3.connect(folder / "sleep.sqlite3")) as database:
        return sorted(database.iterdump()), (folder / "secret-key").read_text()


def test_a_backup_of_a_running_site_restores_to_an_equal_one(start_server, tmp_path):
    original = start_server(**QUICK_MATCH)
    record = Visitor(original.url).play_match()
    file, copy = tmp_path / "backup.zip", tmp_path / "copy"

    original.manage("backup", file)
    manage("restore", file, SLEEP_DATA_DIR=copy)

    assert contents(copy) == contents(original.data_dir)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert Visitor(start_server(SLEEP_DATA_DIR=copy).url).record(record["code"]) == record


def test_a_restore_waits_for_the_server_to_end_and_keeps_what_it_replaces(
    start_server, refusal, tmp_path
):
    server = start_server()
    code = Visitor(server.url).open_table()
    assert "Stop it" in refusal("restore", BACKUP, SLEEP_DATA_DIR=server.data_dir)
    server.kill()  # Leaves the new table in SQLite's write-ahead log.

    server.manage("restore", BACKUP)

    manage("restore", BACKUP, SLEEP_DATA_DIR=tmp_path)
    assert contents(server.data_dir) == contents(tmp_path)
    (kept,) = server.data_dir.glob("before-restore-*")
    assert code in str(contents(kept))


@pytest.mark.parametrize("damage", ["missing", "cut short", "another zip", "not a database"])
def test_a_bad_backup_changes_nothing(new_data_dir, refusal, tmp_path, damage):
    file, folder = tmp_path / "backup.zip", new_data_dir()
    if damage == "cut short":
        file.write_bytes(BACKUP.read_bytes()[:-500])
    elif damage != "missing":
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("secret-key", "key")
            archive.writestr("notes.txt" if damage == "another zip" else "sleep.sqlite3", "x" * 999)
    before = contents(folder)
    assert str(file) in refusal("restore", file, SLEEP_DATA_DIR=folder)
    assert contents(folder) == before


def test_a_restore_is_refused_where_a_server_could_run_unnoticed(refusal):
    assert "without REDIS_URL" in refusal("restore", BACKUP, REDIS_URL="redis://127.0.0.1:1")


def test_a_backup_overwrites_nothing(new_data_dir, refusal, tmp_path):
    file = tmp_path / "backup.zip"
    file.write_text("precious")
    assert "already exists" in refusal("backup", file, SLEEP_DATA_DIR=new_data_dir())
    assert file.read_text() == "precious"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({}, "no site"), ({"DATABASE_URL": "postgres://127.0.0.1:1/sleep"}, "pg_dump")],
)
def test_a_backup_that_would_be_empty_is_refused(refusal, tmp_path, settings, cause):
    assert cause in refusal("backup", tmp_path / "backup.zip", **settings)
    assert not (tmp_path / "backup.zip").exists()


@pytest.mark.parametrize("is_open", [True, False], ids=["running", "stopped"])
def test_a_backup_needs_no_room_in_the_data_folder(settings, new_data_dir, tmp_path, is_open):
    folder = settings.DATA_DIR = new_data_dir()
    with closing(sqlite3.connect(folder / "sleep.sqlite3")) as server:
        if is_open:
            server.execute("PRAGMA schema_version")
        else:
            # SQLite cannot make this file now, just as on a full disk.
            (folder / "sleep.sqlite3-shm").symlink_to(tmp_path / "nowhere" / "shm")
        changed_at = folder.stat().st_mtime_ns
        call_command("backup", tmp_path / "backup.zip", stdout=StringIO())
        assert not is_open or folder.stat().st_mtime_ns == changed_at
    assert [file.name for file in tmp_path.iterdir()] == ["backup.zip"]


def test_a_program_can_back_up_through_django(settings, new_data_dir, tmp_path):
    settings.DATA_DIR, said, file = new_data_dir(), StringIO(), tmp_path / "backup.zip"
    call_command("backup", file, stdout=said)
    assert said.getvalue().startswith(f"Saved the site to {file}.")
    with zipfile.ZipFile(file) as archive:
        assert archive.namelist() == ["sleep.sqlite3", "secret-key"]


def test_a_log_that_has_lost_its_database_is_not_replayed_over_a_restore(start_server, tmp_path):
    server = start_server()
    Visitor(server.url).open_table()
    server.kill()
    (server.data_dir / "sleep.sqlite3").unlink()

    server.manage("restore", BACKUP)

    manage("restore", BACKUP, SLEEP_DATA_DIR=tmp_path)
    assert contents(server.data_dir) == contents(tmp_path)
