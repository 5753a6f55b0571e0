"""Bearer tokens, for programs."""

import hashlib
import secrets
from collections.abc import Iterable
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Player, Token
from accounts.signals import credentials_changed

MAX_TOKENS = 10
# Lets a person, or a secret scanner, tell what a stray token is for.
_PREFIX = "sleep_"


class AlreadyIssued(Exception):
    """The same form has been sent again, by a reload or a second press."""


def issue(player: Player, label: str = "", form_id: UUID | None = None) -> str:
    """A new token, which cannot be read again. Raises ValidationError past MAX_TOKENS."""
    secret = _PREFIX + secrets.token_hex(24)
    with transaction.atomic():
        # The lock keeps two requests from both taking the last place, or serving one form.
        owner = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        if form_id and owner.tokens.filter(form_id=form_id).exists():
            raise AlreadyIssued
        if owner.tokens.count() >= MAX_TOKENS:
            raise ValidationError(
                _("You can have at most %(limit)d tokens. Revoke one first."),
                code="too_many",
                params={"limit": MAX_TOKENS},
            )
        owner.tokens.create(digest=_digest(secret), label=label, form_id=form_id)
    return secret


def player_for(token: str) -> Player | None:
    return Player.objects.filter(tokens__digest=_digest(token), is_active=True).first()


def players_of(tokens: Iterable[str]) -> dict[str, Player]:
    """Of many tokens at once, those that are good."""
    by_digest = {_digest(token): token for token in tokens}
    good = Token.objects.filter(digest__in=by_digest, player__is_active=True)
    return {by_digest[each.digest]: each.player for each in good.select_related("player")}


def revoke(token: Token) -> None:
    token.delete()
    credentials_changed.send(Player, player_id=token.player_id)


def _digest(secret: str) -> str:
    # 192 random bits cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def bearer_token(request: HttpRequest) -> str | None:
    """`None` without an Authorization header. One of another scheme is an empty, so bad, token."""
    header = request.headers.get("Authorization")
    if header is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""
