"""Sleep's cookies have names of its own. Version 1.0.0 used Django's, as any site on the host may.

Those shared names are still read. The session and the CSRF secret are also copied to them, for
1.0.0's servers and programs, but only where the name is free or is known to hold Sleep's value.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.middleware import csrf
from django.utils import timezone

SHARED_SESSION = "sessionid"
SHARED_CSRF = "csrftoken"
SHARED_LANGUAGE = "django_language"
OWN_MASK = "a" * csrf.CSRF_SECRET_LENGTH
"""Marks Sleep's copy of its CSRF secret, which this mask leaves as it is. A Django site takes up
whichever secret it finds, and then saves it unmasked: from then on, Sleep leaves that cookie be."""


class NoticeCookie(cookie.CookieStorage):
    cookie_name = "sleep_messages"


class NoticeStorage(fallback.FallbackStorage):
    storage_classes = (NoticeCookie, session.SessionStorage)


def inherit_language(request: HttpRequest) -> None:
    if SHARED_LANGUAGE in request.COOKIES:
        request.COOKIES.setdefault(settings.LANGUAGE_COOKIE_NAME, request.COOKIES[SHARED_LANGUAGE])


def keep_shared_secret(request: HttpRequest, **kwargs: Any) -> None:
    """A login changes the CSRF secret, but not one that a 1.0.0 server will go on expecting."""
    secret = _secret_in(request.COOKIES.get(settings.CSRF_COOKIE_NAME))
    if secret and secret == request.COOKIES.get(SHARED_CSRF):
        request.META["CSRF_COOKIE"] = secret


class SharedNamesMiddleware:
    """Stands outside Django's session and CSRF middleware, which know only Sleep's own names."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        jar = _Jar(request)
        inherit_language(request)
        jar.inherit()
        response = self.get_response(request)
        jar.keep_inherited(response)
        jar.copy_session(response)
        jar.copy_secret(response)
        jar.show_login(response)
        return response

    def process_view(self, request: HttpRequest, view: Any, *route: Any) -> None:
        """A page or a server of 1.0.0 puts the shared cookie's secret in its forms."""
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return
        sent = request.POST.get("csrfmiddlewaretoken") or request.headers.get("X-CSRFToken", "")
        if (secret := _secret_in(sent)) and secret == _secret_in(request.COOKIES.get(SHARED_CSRF)):
            request.COOKIES[settings.CSRF_COOKIE_NAME] = secret


class _Jar:
    """The cookies that one request came with, and which of the shared ones are Sleep's."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.sent = dict(request.COOKIES)
        self.own_key = self.sent.get(settings.SESSION_COOKIE_NAME, "")
        self.shared_key = self.sent.get(SHARED_SESSION, "")
        self.own_secret = _secret_in(self.sent.get(settings.CSRF_COOKIE_NAME))
        self.shared_secret = _secret_in(self.sent.get(SHARED_CSRF))
        self.owns_session = bool(self.shared_key) and self.shared_key == self.own_key
        self.inherits_session = False

    def inherit(self) -> None:
        cookies = self.request.COOKIES
        if self.shared_key and not self.owns_session:
            try:
                live = _live_sessions(self.own_key, self.shared_key)
            except DatabaseError:
                # The view meets the outage too. Should it not, it must not start a second guest.
                cookies.setdefault(settings.SESSION_COOKIE_NAME, self.shared_key)
            else:
                self.owns_session = self.shared_key in live
                # A login on a 1.0.0 server ends the session that Sleep's own cookie names.
                self.inherits_session = self.owns_session and self.own_key not in live
        if self.inherits_session:
            cookies[settings.SESSION_COOKIE_NAME] = self.shared_key
        if self.shared_secret and (self.inherits_session or not self.own_secret):
            cookies[settings.CSRF_COOKIE_NAME] = self.shared_secret

    def keep_inherited(self, response: HttpResponse) -> None:
        """At the first page, before another site can take the shared names."""
        name = settings.SESSION_COOKIE_NAME
        # A background refresh takes the cookie out of its request, so that none is written.
        is_a_page = self.request.session.accessed and name in self.request.COOKIES
        if not (self.inherits_session and is_a_page):
            return
        if name not in response.cookies:
            _set_session(response, name, self.shared_key)
        if self.shared_secret and settings.CSRF_COOKIE_NAME not in response.cookies:
            _set_secret(response, settings.CSRF_COOKIE_NAME, self.shared_secret)

    def copy_session(self, response: HttpResponse) -> None:
        written = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if written is None:
            return
        is_new = written.value != self.own_key
        if not self.owns_session:
            if written.value and is_new and self._is_free(SHARED_SESSION, response):
                _set_session(response, SHARED_SESSION, written.value)
        elif written.value == self.shared_key:
            _set_session(response, SHARED_SESSION, written.value)
        elif is_new or self.inherits_session:
            # If it was a second session, it must not outlive a logout.
            Session.objects.filter(pk=self.shared_key).delete()
            if written.value:
                _set_session(response, SHARED_SESSION, written.value)
            else:
                response.delete_cookie(SHARED_SESSION, samesite="Lax")

    def copy_secret(self, response: HttpResponse) -> None:
        written = response.cookies.get(settings.CSRF_COOKIE_NAME)
        is_sleeps = self.sent.get(SHARED_CSRF, "").startswith(OWN_MASK)
        if written and (is_sleeps or self._is_free(SHARED_CSRF, response)):
            _set_secret(response, SHARED_CSRF, OWN_MASK + written.value)

    def show_login(self, response: HttpResponse) -> None:
        """Open pages tell a login by a change in this cookie, so a kept secret gets a new mask."""
        name = settings.CSRF_COOKIE_NAME
        if name in response.cookies and response.cookies[name].value == self.own_secret:
            key = self.request.session.session_key
            has_logged_in = key and key != self.own_key
            spelling = csrf.get_token(self.request) if has_logged_in else self.sent[name]
            _set_secret(response, name, spelling)

    def _is_free(self, name: str, response: HttpResponse) -> bool:
        """A browser that comes from another site, or whose form is refused, may withhold some."""
        is_from_afar = self.request.headers.get("Sec-Fetch-Site") == "cross-site"
        return name not in self.sent and not is_from_afar and response.status_code != 403


def _live_sessions(*keys: str) -> set[str]:
    # Django's own keys are letters and digits; a database may choke on anything else.
    plain = [key for key in keys if key.isascii() and key.isalnum()]
    rows = Session.objects.filter(pk__in=plain, expire_date__gt=timezone.now())
    return set(rows.values_list("pk", flat=True))


def _secret_in(token: str | None) -> str:
    """The secret in a CSRF cookie or token, masked or not, or "" if it is neither."""
    if not (token and token.isascii() and token.isalnum()):
        return ""
    if len(token) == csrf.CSRF_TOKEN_LENGTH:
        return str(csrf._unmask_cipher_token(token))  # type: ignore[attr-defined]
    return token if len(token) == csrf.CSRF_SECRET_LENGTH else ""


def _set_session(response: HttpResponse, name: str, key: str) -> None:
    age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, key, age, secure=secure, httponly=True, samesite="Lax")


def _set_secret(response: HttpResponse, name: str, secret: str) -> None:
    age, secure = settings.CSRF_COOKIE_AGE, settings.CSRF_COOKIE_SECURE
    response.set_cookie(name, secret, age, secure=secure, samesite="Lax")
