"""What every page of the game needs around it."""

from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.http import HttpRequest
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

TIMEZONE_COOKIE = "timezone"


class ViewerTimezoneMiddleware(MiddlewareMixin):
    """Dates are shown in the zone that the viewer's browser wrote into a cookie."""

    def process_request(self, request: HttpRequest) -> None:
        try:
            timezone.activate(ZoneInfo(request.COOKIES.get(TIMEZONE_COOKIE, "UTC")))
        except (ZoneInfoNotFoundError, ValueError, OSError):
            timezone.deactivate()


class UnavailableMiddleware(MiddlewareMixin):
    pass
