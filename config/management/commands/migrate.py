from typing import Any

from django.core.management.commands import migrate

from config.server import startup


class Command(migrate.Command):
    """Django's own takes a database that is ahead of it for one that is up to date."""

    def handle(self, *args: Any, **options: Any) -> None:
        startup.refuse_later_release(options["database"])
        super().handle(*args, **options)
