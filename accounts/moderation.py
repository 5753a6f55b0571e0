"""Names that players report, and what an operator does about them."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import players
from accounts.guests import made_up_name
from accounts.limits import Limit, spending
from accounts.models import NameReport, Player

REPORT_LIFETIME = timedelta(days=90)
NAME_ATTEMPTS = 200

_TOO_MANY = _("That is a lot of reports in one hour. Try again later.")
REPORTS_BY_NETWORK = Limit("reports-by-network", 30, 3600, _TOO_MANY)
REPORTS_BY_PLAYER = Limit("reports-by-player", 10, 3600, _TOO_MANY)


def report(player: Player, name: str, reporter: Player | None, address: str, table: str) -> None:
    """Raises RateLimited. Saying it again adds nothing while the first report waits."""
    charges = [(REPORTS_BY_NETWORK, address)]
    if reporter:
        charges.append((REPORTS_BY_PLAYER, str(reporter.pk)))
    with spending(*charges):
        if not player.reports.filter(name=name, reporter=reporter, closed_at=None).exists():
            player.reports.create(name=name, reporter=reporter, table=table)


def reset_name(player: Player) -> None:
    """Give them a made-up name that they cannot change. They can still log in with the old one."""
    if not player.is_guest:
        player.former_username = player.former_username or player.username
    player.name_locked = True
    player.save(update_fields=["former_username", "name_locked"])
    players.impose_name(player, _free_name(player))
    close_reports(player)


def ban(player: Player) -> None:
    player.is_active = False
    player.save(update_fields=["is_active"])
    players.announce_credentials(player.pk)
    close_reports(player)


def close_reports(player: Player) -> None:
    player.reports.filter(closed_at=None).update(closed_at=timezone.now())


def expire_reports(now: datetime) -> None:
    NameReport.objects.filter(created_at__lt=now - REPORT_LIFETIME).delete()


def _free_name(player: Player) -> str:
    for _attempt in range(NAME_ATTEMPTS):
        with suppress(ValidationError):
            player.check_name_is_free(name := made_up_name())
            return name
    return f"{made_up_name()}-{player.pk}"
