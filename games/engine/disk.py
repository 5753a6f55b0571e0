"""Recognises a full disk, which SQLite may report only as an I/O error or a file it cannot open."""

import errno
import tempfile
from collections.abc import Iterator
from pathlib import Path

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
"""The disk is full, or the user's quota is, or a file may grow no larger."""
TRIAL_BYTES = 128 * 1024
"""About what SQLite writes for one finished match."""


def is_full(folder: Path) -> bool:
    """Tries to write, because the free space that a disk reports leaves out quotas."""
    try:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(bytes(TRIAL_BYTES))
    except OSError as error:
        return error.errno in NO_ROOM
    return False


def says_full(error: BaseException) -> bool:
    """Whether the system, SQLite or PostgreSQL named a full disk, in this error or its causes."""
    return any(
        getattr(each, "errno", None) in NO_ROOM
        or getattr(each, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(each, "sqlstate", None) == "53100"
        for each in causes(error)
    )


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error, then the one that was being handled when it was raised, and so on."""
    while error:
        yield error
        error = error.__context__
