"""Limits on guessing a password, and links for choosing a new one."""

from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.likeness import fold
from accounts.limits import Limit, RateLimited, network_of, spending
from accounts.models import Player

# Stands where allauth expects a reset link's key, which we carry in the query instead.
KEY_PLACEHOLDER = "password"

# One address cannot use up a name's hour, so it cannot lock the owner out from afar.
GUESSES_AT_NAME_FROM_ADDRESS = Limit(
    "guesses-at-name-from-address",
    count=10,
    seconds=600,
    message=_("This name has reached the limit of 10 wrong passwords. Try again in ten minutes."),
)
GUESSES_FROM_ADDRESS = Limit(
    "guesses-from-address",
    count=200,
    seconds=600,
    message=_(
        "Your network has reached the limit of 200 wrong passwords. Try again in ten minutes."
    ),
)
GUESSES_AT_NAME = Limit(
    "guesses-at-name",
    count=100,
    seconds=3600,
    message=_("This name has reached the limit of 100 wrong passwords. Try again in an hour."),
)


class Guess:
    """One try at a password. It is counted before the check, so that a burst cannot slip by."""

    def __init__(self, name: str, address: str) -> None:
        # Guesses count against the password itself, so a new one ends a lockout at every address
        # and a new name does not. A name without an account counts alike, so as to tell nothing.
        account = Player.objects.filter(username=fold(name)).values_list("pk", "password").first()
        target = f"account {account}" if account else f"name {fold(name)}"
        self._charges = [
            (GUESSES_AT_NAME_FROM_ADDRESS, f"{network_of(address)} {target}"),
            (GUESSES_FROM_ADDRESS, address),
            (GUESSES_AT_NAME, target),
        ]

    def spend(self) -> None:
        """Raises ValidationError, for the form to show, after too many wrong ones."""
        try:
            with spending(*self._charges):
                pass
        except RateLimited as refusal:
            raise ValidationError(refusal.message, code="rate_limited") from None

    def refund(self) -> None:
        for limit, key in self._charges:
            limit.refund(key)


class ResetKeys(PasswordResetTokenGenerator):
    def check_token(self, user: Player | None, token: str | None) -> bool:
        return user is not None and user.is_active and super().check_token(user, token)


def reset_link(player: Player, next_path: str | None = None) -> str:
    """Works once. Only a path without SLEEP_PUBLIC_URL, since a Host header can be forged."""
    onward = {"next": next_path} if next_path else {}
    path = reverse(
        "account_reset_password_from_key",
        kwargs={"uidb36": user_pk_to_url_str(player), "key": KEY_PLACEHOLDER},
        # Django logs the path of a request that fails, but never its query.
        query=onward | {"key": ResetKeys().make_token(player)},
    )
    return f"{settings.SLEEP_PUBLIC_URL}{path}"
