import contextlib
import threading
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connection

from config.management import upgrade_backups
from config.server import startup
from games.records import upgrade

SECONDS_PER_DOT = 2


class Command(migrate.Command):
    """Django's own, but it refuses a later release's database, and upgrades a site safely."""

    def handle(self, *args: Any, **options: Any) -> None:
        startup.refuse_later_release(options["database"])
        is_rehearsal = options["plan"] or options["check_unapplied"]
        if is_rehearsal or options["database"] != DEFAULT_DB_ALIAS:
            super().handle(*args, **options)
            return
        self.verbosity = options["verbosity"]
        with self._dots():
            if connection.vendor == "sqlite" and not startup.is_empty():
                self._back_up()
            super().handle(*args, **options)
            if not startup.needs_migration() and upgrade.is_unfinished():
                self._say("Working out places and ratings again...", ending="")
                upgrade.finish()
                self._say(" OK")

    def _back_up(self) -> None:
        if startup.needs_migration():
            self._say("Backing up the site before upgrading it...", ending="")
            file = upgrade_backups.save()
            days = settings.BACKUP_LIFETIME.days
            self._say(
                f" OK\nThe backup is {file}\nIt is deleted in {days} days, unless you move it."
            )

    def _say(self, text: str, ending: str = "\n") -> None:
        if self.verbosity:
            self.stdout.write(text, ending=ending)
            self.stdout.flush()

    @contextlib.contextmanager
    def _dots(self) -> Iterator[None]:
        """One step can take a minute on a large site, and silence looks like a hang."""
        is_done = threading.Event()

        def print_dots() -> None:
            while not is_done.wait(SECONDS_PER_DOT):
                self._say(".", ending="")

        threading.Thread(target=print_dots, daemon=True).start()
        try:
            yield
        finally:
            is_done.set()
