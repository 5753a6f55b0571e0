"""Who a session cookie belongs to, for code that has no request."""

from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest

from accounts.models import Player


def player_for(session_key: str) -> Player | None:
    """The active player logged in with this session, unless their password has changed since."""
    # Django's own keys are letters and digits; a database may choke on anything else.
    if not (session_key.isascii() and session_key.isalnum()):
        return None
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = get_user(request)
    return user if isinstance(user, Player) else None
