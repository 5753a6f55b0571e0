"""Names that players report, and what an operator does about them."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from django.contrib import messages
from django.contrib.auth import SESSION_KEY
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import players, signals
from accounts.guests import made_up_name
from accounts.limits import Limit, spending
from accounts.models import NameReport, Player

logger = logging.getLogger(__name__)

Kind = NameReport.Kind

REPORT_LIFETIME = timedelta(days=90)
NAME_ATTEMPTS = 200
TOLD_OF_BAN = "told_of_ban"

_TOO_MANY = _("That is a lot of reports in one hour. Try again later.")
REPORTS_BY_NETWORK = Limit("reports-by-network", 30, 3600, _TOO_MANY)
REPORTS_BY_PLAYER = Limit("reports-by-player", 10, 3600, _TOO_MANY)


def report(
    player: Player | None,
    name: str,
    reporter: Player | None,
    address: str,
    code: str,
    kind: Kind = Kind.OWN,
) -> None:
    """Report the name that `player` is shown under, or gave to a group or a deck.

    Raises RateLimited. Saying it again adds nothing while the first report waits.
    """
    about: dict[str, object] = {"kind": kind, "player": player}
    if player and kind == Kind.GIVEN:  # It counts against its giver.
        gift = player.names_received.filter(name=name).last()
        about |= {"player": gift and gift.giver, "bearer": player}
    if kind == Kind.DECK:  # Two decks may have one name.
        about["table"] = code
    charges = [(REPORTS_BY_NETWORK, address)]
    if reporter:
        charges.append((REPORTS_BY_PLAYER, str(reporter.pk)))
    with spending(*charges):
        waiting = NameReport.objects.filter(closed_at=None)
        if not waiting.filter(name=name, reporter=reporter, **about).exists():
            NameReport.objects.create(name=name, reporter=reporter, **(about | {"table": code}))
            logger.warning("a new report is waiting in /admin/")


def reset_given_name(report: NameReport) -> None:
    """Take back a name that was given to somebody else or to a group. The giver keeps their own."""
    if report.kind == Kind.GROUP:
        signals.group_name_reset.send(Player, giver_id=report.player_id, name=report.name)
    else:
        signals.given_name_reset.send(Player, bearer=report.bearer, name=report.name)
    alike = NameReport.objects.filter(
        kind=report.kind, name=report.name, player=report.player_id, bearer=report.bearer_id
    )
    alike.filter(closed_at=None).update(closed_at=timezone.now())


def reset_name(player: Player) -> None:
    """Give them a made-up name that they cannot change. They can still log in with the old one."""
    if not player.is_guest:
        player.former_username = player.former_username or player.username
    player.name_locked = True
    player.save(update_fields=["former_username", "name_locked"])
    players.impose_name(player, _free_name(player))
    signals.given_name_reset.send(Player, bearer=player, name=None)
    names = player.reports.filter(closed_at=None).exclude(kind=Kind.DECK)
    for each in names.exclude(kind=Kind.OWN):
        reset_given_name(each)
    names.update(closed_at=timezone.now())


def ban(player: Player) -> None:
    """For a companion, ban whoever added them, who could otherwise just add another."""
    if player.owner:
        close_reports(player)
        player = player.owner
    player.is_active = False
    player.save(update_fields=["is_active"])
    players.announce_credentials(player.pk)
    close_reports(player)


def tell_if_banned(request: HttpRequest) -> None:
    """Say, once, why this browser is logged out. Its session stays, as a ban can be lifted."""
    player = request.session.get(SESSION_KEY)
    if player is None or request.user.is_authenticated or TOLD_OF_BAN in request.session:
        return
    if Player.objects.filter(pk=player, is_active=False).exists():
        request.session[TOLD_OF_BAN] = True
        messages.error(request, _("Whoever runs this site has blocked you."))


def close_reports(player: Player) -> None:
    player.reports.filter(closed_at=None).update(closed_at=timezone.now())


def forget_deck(code: str) -> None:
    """A deck has been deleted, so its reports lose its name and have nothing to wait for."""
    reports = NameReport.objects.filter(kind=Kind.DECK, table=code)
    reports.filter(closed_at=None).update(closed_at=timezone.now())
    reports.update(name="—", table="")


def hand_on_given_names(predecessor: Player, successor: Player, **kwargs: object) -> None:
    """A guest who logs in still answers for the names that they gave, and bears those they got."""
    predecessor.names_given.update(giver=successor)
    predecessor.names_received.update(bearer=successor)
    NameReport.objects.filter(bearer=predecessor).update(bearer=successor)


def export_given_names(player: Player, **kwargs: object) -> dict[str, list[str]]:
    kinds = {"names_given": player.names_given, "names_received": player.names_received}
    names = {key: list(rows.values_list("name", flat=True)) for key, rows in kinds.items()}
    return {key: found for key, found in names.items() if found}


def expire_reports(now: datetime) -> None:
    NameReport.objects.filter(created_at__lt=now - REPORT_LIFETIME).delete()


def _free_name(player: Player) -> str:
    for _attempt in range(NAME_ATTEMPTS):
        with suppress(ValidationError):
            player.check_name_is_free(name := made_up_name())
            return name
    return f"{made_up_name()}-{player.pk}"
