"""The one folder that Sleep writes to: its secret key, and the locks that guard it.

The locks are the operating system's, so each ends with its process, however that ends.
"""

import contextlib
import functools
import os
import secrets
import tempfile
from collections.abc import Iterator
from pathlib import Path

import filelock
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from config import environment
from games.engine import disk

DATABASE = "sleep.sqlite3"
SECRET_KEY = "secret-key"
BACKUPS = "backups"


def open_folder(chosen: str) -> Path:
    folder = _meant_by(chosen)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        if disk.says_full(error) and _is_used(folder):
            return folder  # It can still be backed up. Whatever has to write will name the disk.
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Set SLEEP_DATA_DIR to a folder of yours."
        ) from error
    return folder


def backup_folder(chosen: str, data_folder: Path) -> Path:
    return Path(environment.path("SLEEP_BACKUP_DIR", chosen) or data_folder / BACKUPS).resolve()


def _meant_by(chosen: str) -> Path:
    path = os.path.expanduser(chosen)  # noqa: PTH111 (Path's raises for an unknown user)
    # 1.0.0 took quotes and variables for part of the name, so a site may be there.
    if not (chosen and _is_used(Path(path))):
        path = environment.path("SLEEP_DATA_DIR", chosen)
    return Path(os.path.realpath(path or platformdirs.user_data_dir("sleep-game", appauthor=False)))


def _is_used(folder: Path) -> bool:
    return any(os.access(folder / name, os.F_OK) for name in (DATABASE, SECRET_KEY, "assets"))


def require_room(folder: Path) -> None:
    if disk.is_full(folder):
        raise _disk_is_full(folder)


@contextlib.contextmanager
def naming_a_full_disk(folder: Path) -> Iterator[None]:
    """Turns a write that fails for lack of room into one line that says so."""
    try:
        yield
    except (OSError, DatabaseError) as error:
        is_postgres = any(hasattr(each, "sqlstate") for each in disk.causes(error))
        if not is_postgres and (disk.says_full(error) or disk.is_full(folder)):
            raise _disk_is_full(folder) from error
        if getattr(error.__cause__, "sqlite_errorname", None) == "SQLITE_IOERR_WRITE":
            raise ImproperlyConfigured(
                f"The disk that holds {folder} is full or faulty ({error})."
            ) from error
        raise


def _disk_is_full(folder: Path) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"The disk that holds {folder} is full. Make room, and try again.")


def secret_key(folder: Path) -> str:
    """The site's key, which whoever asks first generates."""
    path = folder / SECRET_KEY
    if not path.exists():
        with naming_a_full_disk(folder), preparing(folder):
            if not path.exists():
                write_secret_key(folder, secrets.token_urlsafe(50))
    try:
        key = path.read_text(encoding="utf-8").strip()
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(
            f"Cannot read {path}. It must be UTF-8 text that this user may read."
        ) from error
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Restore it, or delete it to get a new key.")
    return key


def write_secret_key(folder: Path, key: str) -> None:
    """Only its owner can read the file, and nobody sees it half written."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=folder, delete=False) as draft:
        draft.write(f"{key}\n")
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(folder / SECRET_KEY)


def preparing(folder: Path) -> filelock.BaseFileLock:
    """A lock that makes servers which start together take turns."""
    return filelock.FileLock(folder / "prepare.lock")


@functools.cache
def claim(folder: Path) -> filelock.BaseFileLock:
    """Have the folder's site to this process until it ends. Raises TimeoutError if it is taken."""
    lock = filelock.FileLock(folder / "server.lock", thread_local=False)
    lock.acquire(blocking=False)
    return lock
