from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import Player
from accounts.names import clean_name
from accounts.passwords import reset_link


class Command(BaseCommand):
    help = "Print a link with which a player can choose a new password. It works once, for 3 days."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="+", help="the name that the player logs in with")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            name = clean_name(" ".join(options["name"]))
            player = Player.objects.get_by_natural_key(name)
        except ValidationError as error:
            raise CommandError(error.messages[0]) from None
        except Player.DoesNotExist:
            raise CommandError(f"No account is named {name}. Guests have no password.") from None
        if not player.is_active:
            raise CommandError(f"{player} is deactivated. Make them active in the admin first.")
        self.stdout.write(reset_link(player))
        if not settings.SLEEP_PUBLIC_URL:
            self.stderr.write(
                "Put the site's address in front of this, or set SLEEP_PUBLIC_URL.",
                self.style.WARNING,
            )
