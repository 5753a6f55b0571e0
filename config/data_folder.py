"""The one folder that Sleep writes to: its secret key, and the locks that guard it.

The locks are the operating system's, so each ends with its process, however that ends.
"""

import functools
import os
import secrets
import tempfile
from pathlib import Path

import filelock
import platformdirs
from django.core.exceptions import ImproperlyConfigured

DATABASE = "sleep.sqlite3"
SECRET_KEY = "secret-key"


def open_folder(chosen: str) -> Path:
    folder = Path(chosen or platformdirs.user_data_dir("sleep-game", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Set SLEEP_DATA_DIR to a folder of yours."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """The site's key, which whoever asks first generates."""
    path = folder / SECRET_KEY
    if not path.exists():
        with preparing(folder):
            if not path.exists():
                write_secret_key(folder, secrets.token_urlsafe(50))
    if not (key := path.read_text(encoding="utf-8").strip()):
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
