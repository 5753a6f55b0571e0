"""Forms that ask for a password, or set one."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url
from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.forms.fields import EmailField, PasswordField
from accounts.models import Player
from accounts.passwords import Guess, reset_link

PASSWORD_ADVICE = _("At least 8 characters, and hard to guess.")


def confirm_password(player: Player, password: str, address: str) -> str:
    """Somebody at a logged-in device gets no more guesses than somebody at the login page."""
    guess = Guess(player.name, address)
    guess.spend()
    if not player.check_password(password):
        raise ValidationError(_("That is not your password."), code="wrong_password")
    guess.refund()
    return password


def _reword(form: forms.Form) -> None:
    form.fields["password1"].label = _("New password")
    form.fields["password1"].help_text = PASSWORD_ADVICE
    del form.fields["password1"].widget.attrs["placeholder"]
    form.fields["password2"] = PasswordField(label=_("New password again"), new=True)


def _ask_about_tokens(form: forms.Form, player: Player, field: str) -> None:
    """Only those who have tokens are asked."""
    if not player.tokens.exists():
        del form.fields[field]


class ChangePasswordForm(allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    """Tokens stay unless their owner says otherwise, so that their programs play on."""

    oldpassword = PasswordField(label=_("Current password"))
    revoke_tokens = forms.BooleanField(
        label=_("Revoke my tokens too"),
        required=False,
        help_text=_(
            "Otherwise, programs that have one can still play as you. "
            "Tick this if somebody else may have used your account."
        ),
    )

    def __init__(self, *args: Any, address: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.address = address
        _reword(self)
        _ask_about_tokens(self, self.user, "revoke_tokens")

    def clean_oldpassword(self) -> str:
        return confirm_password(self.user, self.cleaned_data["oldpassword"], self.address)

    @transaction.atomic
    def save(self) -> None:
        super().save()
        if self.cleaned_data.get("revoke_tokens"):
            self.user.tokens.all().delete()


class NewPasswordForm(allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    """A reset is how an owner takes an account back, so tokens go unless they say otherwise."""

    keep_tokens = forms.BooleanField(
        label=_("Keep my tokens"),
        required=False,
        help_text=_(
            "Otherwise they are revoked, and programs that have one can no longer play as you. "
            "Tick this only if nobody else has used your account."
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self)
        if self.user:  # A dead link has none.
            _ask_about_tokens(self, self.user, "keep_tokens")

    @transaction.atomic
    def save(self) -> None:
        super().save()
        if not self.cleaned_data.get("keep_tokens"):
            self.user.tokens.all().delete()


class ResetByMailForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    email = EmailField()

    def save(self, request: HttpRequest) -> None:
        """One mail, however many accounts share the address."""
        next_path = get_next_redirect_url(request)
        links = sorted((player.name, reset_link(player, next_path)) for player in self.users)
        if links:
            email = self.cleaned_data["email"]
            get_adapter().send_mail("account/email/password_reset_key", email, {"links": links})
