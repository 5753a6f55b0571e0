from typing import Any

from django.core.management.base import BaseCommand

from games import ratings


class Command(BaseCommand):
    help = "Work out every rating again from the recorded matches."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Ratings rebuilt. Matches counted: {ratings.rebuild()}.")
