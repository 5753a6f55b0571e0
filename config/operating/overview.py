"""The head of /admin/: is it healthy, who is playing, what is waiting, and is there a backup?"""

import shutil
from datetime import UTC, datetime

from django.conf import settings
from django.contrib import admin
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts import mail
from accounts.models import NameReport
from config.management import backup, daily_backups
from config.operating import activity, report_mail
from games.stats.charts import line_chart
from games.views.monitoring import trouble_now

LITTLE_ROOM_BYTES = 2**30


def page(request: HttpRequest) -> HttpResponse:
    report_mail.note_language(request)
    matches, people = activity.by_day()
    is_played = any(day.value for day in matches)
    room = shutil.disk_usage(settings.DATA_DIR).free
    trouble = trouble_now()
    context = {
        "title": _("How the site is doing"),
        "trouble": trouble,
        "version": settings.SLEEP_VERSION,
        "room": room,
        "has_little_room": room < LITTLE_ROOM_BYTES,
        "now": activity.now(),
        "reports": NameReport.objects.filter(closed_at=None).count(),
        "makes_backups": backup.is_possible(),
        "backup_folder": settings.SLEEP_BACKUP_DIR,
        "last_backup": _last_backup(),
        "backup_trouble": None if trouble else cache.get(daily_backups.TROUBLE),
        "advice": _advice(),
        "matches": is_played and line_chart(matches),
        "people": is_played and line_chart(people),
    }
    return admin.site.index(request, context)


def _last_backup() -> datetime | None:
    files = daily_backups.made()
    return datetime.fromtimestamp(files[-1].stat().st_mtime, UTC) if files else None


def _advice() -> list[tuple[str, str]]:
    """Each setting that needs attention, and why."""
    public_url = settings.SLEEP_PUBLIC_URL
    is_beside_the_data = settings.SLEEP_BACKUP_DIR.is_relative_to(settings.DATA_DIR)
    checks = [
        (
            settings.DEBUG,
            "SLEEP_DEBUG",
            _("Error pages show visitors the site’s inner workings. Switch it off."),
        ),
        (
            not settings.SLEEP_RATE_LIMITS,
            "SLEEP_RATE_LIMITS",
            _("Nothing stops floods or password guessing. Switch it on."),
        ),
        (
            public_url.startswith("http:"),
            "SLEEP_PUBLIC_URL",
            _("Without HTTPS, passwords can be read on their way."),
        ),
        (
            settings.SLEEP_SENDS_MAIL and not public_url,
            "SLEEP_PUBLIC_URL",
            _("No mail is sent until this is set."),
        ),
        (
            mail.is_set_up() and not report_mail.recipients(),
            "EMAIL_URL",
            _("Nobody is told of reports. Add an e-mail to your account."),
        ),
        (
            not settings.SLEEP_CONTACT,
            "SLEEP_CONTACT",
            _("The privacy page does not say who runs this site."),
        ),
        (
            backup.is_possible() and is_beside_the_data,
            "SLEEP_BACKUP_DIR",
            _("Backups are on the same disk as the site. Choose a folder on another."),
        ),
    ]
    return [(setting, why) for applies, setting, why in checks if applies]
