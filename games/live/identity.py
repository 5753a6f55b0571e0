"""Who is on the other end of a socket."""

import logging
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from django.conf import settings
from django.http import HttpRequest

from accounts import cookies, sessions, tokens
from accounts.models import Player

logger = logging.getLogger(__name__)

_DEFAULT_PORTS = {"http": 80, "https": 443}


class BadToken(Exception):
    pass


class Credentials(NamedTuple):
    token: str | None = None
    session_key: str | None = None

    def __repr__(self) -> str:
        return "Credentials(…)"

    def player(self) -> int | None:
        found = self.holder()
        return found.pk if found else None

    def holder(self) -> Player | None:
        """Looked up afresh each time, since a token can be revoked and a session ended."""
        if self.token is None:
            return sessions.player_for(self.session_key) if self.session_key else None
        found = tokens.player_for(self.token)
        if found is None:
            raise BadToken
        return found


def plainly_valid(many: Sequence[Credentials]) -> dict[Credentials, Player]:
    """The holders of most, in three queries. Ask each of the rest for its own."""
    by_token = tokens.players_of(each.token for each in many if each.token)
    by_session = sessions.players_of(each.session_key for each in many if each.session_key)
    return {Credentials(token=token): player for token, player in by_token.items()} | {
        each: by_session[each.session_key] for each in many if each.session_key in by_session
    }


def socket_credentials(request: HttpRequest) -> Credentials:
    token = tokens.bearer_token(request)
    session_key = cookies.session_key_of(request)
    origin = request.headers.get("Origin", "")
    # Behind a proxy that asks for a password, browsers send an Authorization header of their own.
    if token or (token is not None and not origin):
        return Credentials(token=token)
    if not session_key or has_flag(request, "watch"):
        return Credentials()
    if not is_this_site(origin, request.headers.get("Host", "")):
        logger.warning(
            "ignored the cookie of a socket from origin %.100r; if that is this site's address,"
            " set SLEEP_PUBLIC_URL to it",
            origin,
        )
        return Credentials()
    return Credentials(session_key=session_key)


def has_flag(request: HttpRequest, name: str) -> bool:
    return name in (field.partition("=")[0] for field in request.META["QUERY_STRING"].split("&"))


def value_of(request: HttpRequest, name: str) -> str | None:
    return dict(parse_qsl(request.META["QUERY_STRING"], keep_blank_values=True)).get(name)


def is_this_site(origin: str, host: str) -> bool:
    """Any page can open a socket with a visitor's cookie, and only Origin tells which page did."""
    try:
        claimed = _origin_of(origin)
        if settings.SLEEP_PUBLIC_URL:
            public = _origin_of(settings.SLEEP_PUBLIC_URL)
            if claimed == public or public[0] == "https":
                return claimed == public
        return claimed == _origin_of(f"{claimed[0]}://{host}")
    except (ValueError, KeyError):
        return False


def _origin_of(url: str) -> tuple[str, str | None, int]:
    parts = urlsplit(url)
    default_port = _DEFAULT_PORTS[parts.scheme]
    return parts.scheme, parts.hostname, parts.port or default_port
