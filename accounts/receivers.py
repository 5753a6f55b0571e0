"""Turns Django's and allauth's signals into `credentials_changed`."""

from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_out
from django.http import HttpRequest
from django.middleware.csrf import rotate_token

from accounts import moderation, players, signals
from accounts.models import Player


def connect() -> None:
    signals.player_succeeded.connect(moderation.hand_on_given_names)
    signals.data_requested.connect(moderation.export_given_names)
    user_logged_out.connect(announce_logout)
    password_changed.connect(announce_new_password)
    password_reset.connect(announce_new_password)


def announce_logout(request: HttpRequest, user: Player | None, **kwargs: Any) -> None:
    if user:
        # Django ends the session only after this signal, too late for those who check it.
        request.session.flush()
        # Forms that are still open in other tabs must not go on as if nobody had left.
        rotate_token(request)
        players.announce_credentials(user.pk)


def announce_new_password(user: Player, **kwargs: Any) -> None:
    players.announce_credentials(user.pk)
