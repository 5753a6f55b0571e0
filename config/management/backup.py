"""Backup and restore of a site on SQLite: one zip file with the database and the secret key."""

import os
import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from config import data_folder
from config.data_folder import DATABASE, SECRET_KEY
from config.server import startup
from games.engine import disk

# In WAL mode a database is these three files, and they only make sense together.
DATABASE_FILES = (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm")
UNFINISHED = "unfinished-backup-"
"""How the name of a backup's folder begins while it is being written."""


def save(file: Path) -> None:
    folder = _folder_of_sqlite_site()
    if not (folder / DATABASE).exists():
        raise CommandError(f"There is no site in {folder}. Is SLEEP_DATA_DIR right?")
    if file.exists():
        raise CommandError(f"{file} already exists. Choose another name.")
    try:
        # Beside the file, because the data folder's disk may be full.
        with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=file.parent) as scratch:
            snapshot, archive = Path(scratch, DATABASE), Path(scratch, "backup.zip")
            with closing(_open_to_read(folder / DATABASE)) as live:
                live.execute("VACUUM INTO ?", [str(snapshot)])
            _write_archive(archive, snapshot)
            archive.rename(file)  # So a backup that was cut short never looks like a whole one.
    except OSError as error:
        raise CommandError(f"Cannot write {file} ({error.strerror}).") from error
    except sqlite3.Error as error:
        raise CommandError(f"Cannot copy {folder / DATABASE} to {file} ({error}).") from error


def check(file: Path) -> None:
    """Raises CommandError unless `restore` would take it."""
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=file.parent) as scratch:
        _read_archive(file, Path(scratch))


def are_alike(one: Path, other: Path) -> bool:
    def checksums(file: Path) -> list[tuple[int, int]]:
        with zipfile.ZipFile(file) as archive:
            return [(each.file_size, each.CRC) for each in archive.infolist()]

    try:
        return checksums(one) == checksums(other)
    except (OSError, zipfile.BadZipFile):
        return False


def has_expired(file: Path) -> bool:
    """For a backup that the site made by itself."""
    return bool(file.stat().st_mtime < time.time() - settings.BACKUP_LIFETIME.total_seconds())


def clear_unfinished(folder: Path, older_than_seconds: int = 0) -> None:
    """What a kill has left. In a folder that others use, a recent one may be theirs."""
    for scratch in folder.glob(f"{UNFINISHED}*"):
        with suppress(FileNotFoundError):
            if not older_than_seconds or scratch.stat().st_mtime < time.time() - older_than_seconds:
                shutil.rmtree(scratch, ignore_errors=True)


def is_possible() -> bool:
    return "sqlite" in str(settings.DATABASES["default"]["ENGINE"])


def restore(file: Path, say: Callable[[str], object]) -> None:
    folder = _folder_of_sqlite_site()
    startup.claim_stopped_site()
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        database, key = _read_archive(file, Path(scratch))
        # Also a log without its database, which SQLite would replay over the restored one.
        if any((folder / name).exists() for name in DATABASE_FILES):
            say(f"The site that was here is kept in {_set_aside(folder)}")
        data_folder.write_secret_key(folder, key)
        database.replace(folder / DATABASE)
    say(f"Restored {file} into {folder}")


def _folder_of_sqlite_site() -> Path:
    if not is_possible():
        raise CommandError("DATABASE_URL is set: use PostgreSQL's pg_dump and pg_restore instead.")
    return settings.DATA_DIR


def _open_to_read(database: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(database)
    try:
        connection.execute("PRAGMA schema_version")
    except sqlite3.OperationalError:
        # The first to open it needs room for the -shm file, unless it keeps everybody else out.
        connection.close()
        connection = sqlite3.connect(database)
        connection.execute("PRAGMA locking_mode=EXCLUSIVE")
    return connection


def _write_archive(file: Path, snapshot: Path) -> None:
    file.touch(0o600)
    with file.open("wb") as output:
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(snapshot, DATABASE)
            archive.writestr(SECRET_KEY, settings.SECRET_KEY)
        output.flush()
        os.fsync(output.fileno())


def _read_archive(file: Path, scratch: Path) -> tuple[Path, str]:
    not_a_backup = CommandError(f"{file} is damaged, or not a backup of Sleep. Nothing changed.")
    try:
        with zipfile.ZipFile(file) as archive:
            key = archive.read(SECRET_KEY).decode().strip()
            database = Path(archive.extract(DATABASE, scratch))
        with closing(sqlite3.connect(database)) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check").fetchone()
            connection.execute("SELECT count(*) FROM django_migrations").fetchone()
    except OSError as error:
        if disk.says_full(error):
            raise
        raise CommandError(f"Cannot read {file} ({error.strerror}).") from error
    except (zipfile.BadZipFile, zlib.error, KeyError, UnicodeError, sqlite3.Error) as error:
        data_folder.require_room(settings.DATA_DIR)  # Or SQLite could not open a sound one.
        raise not_a_backup from error
    if verdict != "ok" or not key:
        raise not_a_backup
    return database, key


def _set_aside(folder: Path) -> Path:
    """Move the files as they are: whoever restores may well have a database that cannot be read."""
    now = datetime.now(UTC)
    aside = Path(tempfile.mkdtemp(prefix=f"before-restore-{now:%Y-%m-%d}-", dir=folder))
    for name in (*DATABASE_FILES, SECRET_KEY):
        if (folder / name).exists():
            shutil.move(folder / name, aside)
    return aside
