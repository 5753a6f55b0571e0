"""Sleep's cookies have names of their own, so that another Django site on the host cannot clash."""

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse

FIRST_SESSION_COOKIE = "sessionid"
"""Version 1.0.0's. It is still read, because it is a guest's only key, but never written."""


class NoticeCookie(cookie.CookieStorage):
    cookie_name = "sleep_messages"


class NoticeStorage(fallback.FallbackStorage):
    storage_classes = (NoticeCookie, session.SessionStorage)


def session_key_of(request: HttpRequest) -> str | None:
    old = request.COOKIES.get(FIRST_SESSION_COOKIE, "")
    # It may be another site's. Ours are letters and digits; a database may choke on anything else.
    is_plain = old.isascii() and old.isalnum()
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME) or (old if is_plain else None)


class SessionMiddleware(middleware.SessionMiddleware):
    """Moves a session from 1.0.0's cookie to our own, at the first page that reads it."""

    def process_request(self, request: HttpRequest) -> None:
        request.session = self.SessionStore(session_key_of(request))
        request.META["SESSION_COOKIE_MISSING"] = settings.SESSION_COOKIE_NAME not in request.COOKIES

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_in_use = request.session.accessed and request.session.session_key
        is_a_page = "HX-Request" not in request.headers  # A refresh may be older than a login.
        if is_in_use and is_a_page and request.META["SESSION_COOKIE_MISSING"]:
            request.session.modified = True
        return super().process_response(request, response)
