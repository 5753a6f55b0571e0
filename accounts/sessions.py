"""Who a session cookie belongs to, for code that has no request."""

from collections.abc import Iterable

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import Player


def player_for(session_key: str) -> Player | None:
    return players_of([session_key]).get(session_key)


def players_of(session_keys: Iterable[str]) -> dict[str, Player]:
    """The active player logged in with each session, unless their password has changed since."""
    # Django's own keys are letters and digits; a database may choke on anything else.
    keys = [key for key in session_keys if key.isascii() and key.isalnum()]
    rows = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    decode = SessionStore().decode
    stored = {key: decode(data) for key, data in rows.values_list("pk", "session_data")}
    logins = {
        key: (int(data[SESSION_KEY]), data.get(HASH_SESSION_KEY, ""))
        for key, data in stored.items()
        if data.get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
    }
    players = Player.objects.filter(is_active=True).in_bulk([pk for pk, _ in logins.values()])
    return {
        key: players[pk]
        for key, (pk, proof) in logins.items()
        if pk in players and constant_time_compare(proof, players[pk].get_session_auth_hash())
    }
