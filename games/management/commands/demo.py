import secrets
from argparse import ArgumentParser
from random import Random
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from accounts.models import Player
from games import demo

MOST_MATCHES = 10_000


class Command(BaseCommand):
    help = "Add made-up accounts and their matches, to show history, stats and the leaderboard."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--matches", type=int, default=80, help="how many (default: 80)")
        parser.add_argument("--seed", type=int, help="play the same matches every time")

    def handle(self, *args: Any, matches: int, seed: int | None, **options: Any) -> None:
        if not 1 <= matches <= MOST_MATCHES:
            raise CommandError(f"--matches must be from 1 to {MOST_MATCHES}.")
        password = secrets.token_urlsafe(9)
        first, *others = demo.NAMES
        players = [_new_account(first, password), *map(_new_account, others)]
        played = len(list(demo.play_season(players, matches, Random(seed))))
        self.stdout.write(f"Matches played: {played}.")
        self.stdout.write(f'Log in as "{players[0].name}" with the password {password}')


def _new_account(name: str, password: str | None = None) -> Player:
    """Always a new one: an account that has the name already may be a real person's."""
    number = 1
    while True:
        try:
            return Player.objects.create_user(f"{name} {number}" if number > 1 else name, password)
        except ValidationError:
            number += 1
