from typing import Any

from django.core.management import BaseCommand

from config.management import to_postgres


class Command(BaseCommand):
    help = "Copy a SQLite site into an empty DATABASE_URL."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        to_postgres.copy(say=self.stdout.write)
