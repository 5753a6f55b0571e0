"""Tells the staff by mail that reports are waiting, at most once an hour."""

import asyncio
import logging
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.core.mail import send_mail
from django.urls import reverse
from django.utils import timezone

from accounts import mail
from accounts.models import NameReport, Player
from games.process.runtime import Runtime
from games.process.tasks import Chore

logger = logging.getLogger(__name__)

PAUSE = timedelta(hours=1)


def recipients() -> list[str]:
    staff = Player.objects.filter(is_staff=True, is_active=True).exclude(email="")
    return sorted({each.email for each in staff if each.has_perm("accounts.change_player")})


def _take_turn() -> tuple[list[int], list[str]]:
    """The new reports and whom to tell, or nothing if it is not this server's moment to do so."""
    new = list(
        NameReport.objects.filter(closed_at=None, mailed_at=None).values_list("pk", flat=True)
    )
    # The database remembers through a restart. The cache picks one server, and spaces failed tries.
    if not new or NameReport.objects.filter(mailed_at__gt=timezone.now() - PAUSE).exists():
        return [], []
    to = recipients()
    return (new, to) if to and cache.add("report-mail", True, PAUSE.seconds) else ([], [])


def _send(count: int, to: list[str]) -> bool:
    """Whether anybody was told. It has no name in it, since a mail cannot be taken back."""
    page = settings.SLEEP_PUBLIC_URL + reverse("admin:index")
    text, sent = f"New reports of a name or a deck: {count}.\n\n{page}\n", 0
    for address in to:
        try:
            sent += send_mail("Sleep: a report is waiting", text, None, [address])
        except OSError as error:  # smtplib's errors are among these.
            logger.error("word of a report could not be mailed: %r", error)
    return sent > 0


async def tell_staff(live: Runtime) -> None:
    new, to = await live.database.run(_take_turn)
    if not new:
        return
    if await asyncio.to_thread(_send, len(new), to):
        told = NameReport.objects.filter(pk__in=new)
        await live.database.run(lambda: told.update(mailed_at=timezone.now()))


def chores(live: Runtime, **kwargs: Any) -> list[Chore]:
    chore = Chore("report mail", lambda: tell_staff(live), live.pace.upkeep)
    return [chore] if mail.is_set_up() else []
