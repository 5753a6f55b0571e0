"""What every page of the game needs around it."""

import logging
from datetime import tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from accounts import cookies
from accounts.limits import RateLimited
from accounts.refusals import Declined
from games.engine import disk
from games.engine.errors import Unavailable
from games.process.database import is_disk_full, outage_behind
from games.web import refusals
from games.wording import UNAVAILABLE

logger = logging.getLogger(__name__)

TIMEZONE_COOKIE = "sleep_timezone"
LONGEST_ZONE = 64
DISK_FULL = _("The server’s disk is full, so nothing can be saved. Tell whoever runs this site.")


class ViewerTimezoneMiddleware(MiddlewareMixin):
    """Dates are shown in the zone that the viewer's browser wrote into a cookie."""

    def process_request(self, request: HttpRequest) -> None:
        timezone.activate(zone_of(request))


def zone_of(request: HttpRequest) -> tzinfo:
    zone = request.COOKIES.get(TIMEZONE_COOKIE)
    try:
        return ZoneInfo((zone or "UTC")[:LONGEST_ZONE])
    except (ZoneInfoNotFoundError, ValueError, OSError, TypeError):
        return timezone.get_default_timezone()


class UnavailableMiddleware(MiddlewareMixin):
    """A limit that was reached, or storage that is away, is an answer and not a crash."""

    # With the innermost middleware synchronous, Django runs them all on the view's thread instead
    # of hopping between it and the event loop twice for each.
    async_capable = False

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RateLimited):
            return refusals.answer(request, error)
        return _answer_to_outage(request, error)


class SessionMiddleware(cookies.SessionMiddleware):
    """A session is saved after the view. If storage fails then, Django answers a bare 400."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except Exception as error:
            if answer := _answer_to_outage(request, error):
                return answer
            raise


def _answer_to_outage(request: HttpRequest, error: Exception) -> HttpResponse | None:
    reason = str(error) if isinstance(error, Unavailable) else outage_behind(error)
    if reason is None:
        return None
    logger.warning("storage is out of reach: %s", reason)
    is_full = disk.says_full(error) or is_disk_full()
    message = DISK_FULL if is_full else UNAVAILABLE
    return refusals.answer(request, Declined(503, "unavailable", message, retry_after=2))
