"""The backups that a site on SQLite makes by itself: one for each day that something changed."""

import asyncio
import logging
import shutil
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import filelock
from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from accounts.models import Player
from config.data_folder import BACKUPS
from config.management import backup
from games.process.runtime import Runtime
from games.process.tasks import Chore

logger = logging.getLogger(__name__)

KEPT = 7
SPARE_BYTES = 200_000_000
"""What is left free for play, even while a backup is written and checked."""
TROUBLE = "backup-trouble"
"""In the cache: why the last try failed."""


def made() -> list[Path]:
    """Oldest first. They have the site's mark, so a new site never deletes those of a lost one."""
    return _own_in(settings.SLEEP_BACKUP_DIR)


def _own_in(folder: Path) -> list[Path]:
    with suppress(OSError):  # The next try at a backup will say what is wrong with the folder.
        return sorted(folder.glob(f"sleep-{settings.SITE_MARK}-*.zip"))
    return []


def _keep_up() -> None:
    name = f"sleep-{settings.SITE_MARK}-{datetime.now(UTC).date()}.zip"
    today = settings.SLEEP_BACKUP_DIR / name
    # Servers that share Redis may share this folder too.
    with suppress(filelock.Timeout), filelock.FileLock(settings.DATA_DIR / "backup.lock", 0):
        try:
            if not today.exists():
                _save(today)
            cache.delete(TROUBLE)
        except (CommandError, ImproperlyConfigured, OSError) as error:
            logger.error("today's backup was not made: %s", error)
            cache.set(TROUBLE, str(error), None)


def _save(file: Path) -> None:
    folder, earlier = file.parent, made()
    # Not its parents, which are missing when a drive is unplugged.
    folder.mkdir(mode=0o700, exist_ok=True)
    backup.clear_unfinished(folder, older_than_seconds=3600)
    parts = [settings.DATA_DIR / name for name in backup.DATABASE_FILES]
    size = sum(part.stat().st_size for part in parts if part.exists())
    if shutil.disk_usage(folder).free < 2 * size + SPARE_BYTES:
        raise CommandError(f"The disk that holds {folder} has too little room.")
    with tempfile.TemporaryDirectory(prefix=backup.UNFINISHED, dir=folder) as scratch:
        backup.save(draft := Path(scratch, file.name))
        if not (earlier and backup.are_alike(earlier[-1], draft)):
            backup.check(draft)
            draft.rename(file)
            logger.info("saved a backup in %s", file)


def _delete_old() -> None:
    """They hold the data of players who have since been deleted. The newest in use always stays."""
    # The usual folder may have some from before SLEEP_BACKUP_DIR was set.
    files = sorted({*made(), *_own_in(settings.DATA_DIR / BACKUPS)}, key=lambda file: file.name)
    for file in files[:-1] if backup.is_possible() else files:
        with suppress(FileNotFoundError):  # Another server on this folder was first.
            if file in files[:-KEPT] or backup.has_expired(file):
                file.unlink()


def chores(live: Runtime, **kwargs: Any) -> list[Chore]:
    async def run() -> None:
        await asyncio.to_thread(look_after, await live.database.run(Player.objects.exists))

    return [Chore("daily backups", run, live.pace.expire)]


def look_after(has_players: bool) -> None:
    """An empty site gets none: its database may be lost, and the newest backup is then needed."""
    if backup.is_possible() and has_players:
        _keep_up()
    _delete_old()
