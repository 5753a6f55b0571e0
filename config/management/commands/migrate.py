from typing import Any

from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS

from config.server import startup
from games.records import upgrade


class Command(migrate.Command):
    """Django's own takes a database that is ahead of it for one that is up to date."""

    def handle(self, *args: Any, **options: Any) -> None:
        startup.refuse_later_release(options["database"])
        super().handle(*args, **options)
        is_rehearsal = options["plan"] or options["check_unapplied"]
        if options["database"] == DEFAULT_DB_ALIAS and not (
            is_rehearsal or startup.needs_migration()
        ):
            upgrade.finish()
