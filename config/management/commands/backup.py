from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from config.management import backup


class Command(BaseCommand):
    help = "Save a SQLite site to a file, even while it runs."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the zip file to write")

    def handle(self, *args: Any, file: Path, **options: Any) -> str:
        backup.save(Path(file))
        return f"Saved the site to {file}. It holds the secret key, so keep it private."
