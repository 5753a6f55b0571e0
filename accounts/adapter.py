"""Fits allauth to our names, guests and limits."""

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.auth import authenticate, update_session_auth_hash
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts import passwords, players
from accounts.guests import is_named_guest
from accounts.likeness import fold
from accounts.limits import address_of
from accounts.models import Player

_MAX_NEXT_LENGTH = 1000
_DEACTIVATED = _("Your password is right, but this account is blocked. Ask whoever runs this site.")


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": _("That name and password do not match."),
    }

    def authenticate(self, request: HttpRequest, **credentials: str) -> Player | None:
        name = credentials["username"]
        guess = passwords.Guess(name, address_of(request))
        guess.spend()
        # Either way there is one hash, so the wait does not tell a stranger who is deactivated.
        if banned := Player.objects.filter(username=fold(name), is_active=False).first():
            player = banned if banned.check_password(credentials["password"]) else None
        else:
            player = authenticate(request, **credentials)
        if player:
            guess.refund()
            if not player.is_active:
                raise ValidationError(_DEACTIVATED, code="inactive")
        return player

    def login(self, request: HttpRequest, user: Player) -> None:
        previous = request.user
        if previous == user:
            # They have just chosen a password. The session gets a new key and keeps its contents.
            update_session_auth_hash(request, user)
        elif isinstance(previous, Player) and is_named_guest(previous, request.POST.get("guest")):
            # They have answered Yes in accounts/guest_question.html. The merge comes first,
            # so that if it fails the guest is still logged in and can try again.
            players.merge(previous, user)
        elif previous.is_authenticated:
            self.logout(request)
        super().login(request, user)

    def set_password(self, user: Player, password: str) -> None:
        """allauth would save every field, and so undo a ban that came while it was hashing."""
        user.set_password(password)
        user.save(update_fields=["password"])

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def is_safe_url(self, url: str) -> bool:
        """`next` is a path on this site. allauth's own check raises on a malformed address."""
        is_path = url.startswith("/") and len(url) <= _MAX_NEXT_LENGTH
        return is_path and url_has_allowed_host_and_scheme(url, allowed_hosts=None)

    def is_ajax(self, request: HttpRequest) -> bool:
        """These are pages only: programs use tokens."""
        return False
