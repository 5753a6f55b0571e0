"""The backups that an upgrade takes by itself, in the data folder.

Nobody asked for them, and they hold the data of players who are later deleted. So they expire.
"""

import asyncio
import logging
import shutil
import time
import zipfile
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from config.management import backup
from games.process.runtime import Runtime
from games.process.tasks import Chore

logger = logging.getLogger(__name__)

NAME = "before-upgrade-{}.zip"


def save() -> Path:
    """Raises CommandError if it cannot, so that nothing is migrated."""
    folder: Path = settings.DATA_DIR
    for left_by_a_kill in folder.glob(f"{backup.UNFINISHED}*"):
        shutil.rmtree(left_by_a_kill, ignore_errors=True)
    earlier = list(folder.glob(NAME.format("*")))
    file = folder / NAME.format(f"{datetime.now(UTC):%Y-%m-%d-%H%M%S}")
    try:
        backup.save(file)
    except CommandError as error:
        raise CommandError(
            f"{error} The upgrade needs that backup, so it did not begin."
        ) from error
    # Or an upgrade that fails, and is restarted again and again, would fill the disk.
    for other in earlier:
        with suppress(OSError, zipfile.BadZipFile):
            if _checksums(other) == _checksums(file):
                other.unlink()
    return file


def _checksums(file: Path) -> list[tuple[int, int]]:
    with zipfile.ZipFile(file) as archive:
        return [(each.file_size, each.CRC) for each in archive.infolist()]


def delete_old() -> None:
    oldest_kept = time.time() - settings.UPGRADE_BACKUP_LIFETIME.total_seconds()
    for file in settings.DATA_DIR.glob(NAME.format("*")):
        with suppress(FileNotFoundError):  # Another server on this folder was first.
            if file.stat().st_mtime < oldest_kept:
                file.unlink()
                logger.info("deleted %s, the backup from an old upgrade", file)


def chores(live: Runtime, **kwargs: Any) -> list[Chore]:
    return [Chore("upgrade backups", partial(asyncio.to_thread, delete_old), live.pace.expire)]
