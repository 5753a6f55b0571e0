"""Tells the staff by mail that reports are waiting, at most once an hour."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta
from typing import Any, cast

from django.conf import settings
from django.core.cache import cache
from django.core.mail import send_mail
from django.db import DatabaseError
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import mail
from accounts.models import NameReport, Player
from games.process.runtime import Runtime
from games.process.tasks import Chore

logger = logging.getLogger(__name__)

PAUSE = timedelta(hours=1)


def note_language(request: HttpRequest) -> None:
    reader, language = cast(Player, request.user), translation.get_language()
    if reader.mail_language != language:
        with suppress(DatabaseError):  # The page must open on a full disk, to say so.
            Player.objects.filter(pk=reader.pk).update(mail_language=language)


def recipients() -> dict[str, str]:
    """Each address, with its language."""
    staff = Player.objects.filter(is_staff=True, is_active=True).exclude(email="").order_by("email")
    moderators = (each for each in staff if each.has_perm("accounts.change_player"))
    return {each.email: each.mail_language or settings.LANGUAGE_CODE for each in moderators}


def _take_turn() -> tuple[list[int], dict[str, str]]:
    """The new reports and whom to tell, or nothing if it is not this server's moment to do so."""
    new = list(
        NameReport.objects.filter(closed_at=None, mailed_at=None).values_list("pk", flat=True)
    )
    # The database remembers through a restart. The cache picks one server, and spaces failed tries.
    if not new or NameReport.objects.filter(mailed_at__gt=timezone.now() - PAUSE).exists():
        return [], {}
    to = recipients()
    return (new, to) if to and cache.add("report-mail", True, PAUSE.seconds) else ([], {})


def _send(count: int, to: dict[str, str]) -> bool:
    """Whether anybody was told. It has no name in it, since a mail cannot be taken back."""
    page = settings.SLEEP_PUBLIC_URL + reverse("admin:index")
    sent = 0
    for address, language in to.items():
        with translation.override(language):
            subject = _("Sleep: a report is waiting")
            text = _("New reports of a name or a deck: %(count)d.") % {"count": count}
        try:
            sent += send_mail(subject, f"{text}\n\n{page}\n", None, [address])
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
