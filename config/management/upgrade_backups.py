"""The backups that an upgrade takes by itself, in the data folder.

Nobody asked for them, and they hold the data of players who are later deleted. So they expire.
"""

import asyncio
import logging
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
    backup.clear_unfinished(folder)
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
        if backup.are_alike(other, file):
            other.unlink(missing_ok=True)
    return file


def delete_old() -> None:
    for file in settings.DATA_DIR.glob(NAME.format("*")):
        with suppress(FileNotFoundError):  # Another server on this folder was first.
            if backup.has_expired(file):
                file.unlink()
                logger.info("deleted %s, the backup from an old upgrade", file)


def chores(live: Runtime, **kwargs: Any) -> list[Chore]:
    return [Chore("upgrade backups", partial(asyncio.to_thread, delete_old), live.pace.expire)]
