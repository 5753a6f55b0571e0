"""Forms that ask for a password, or set one."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from django import forms
from django.core.exceptions import ValidationError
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


class ChangePasswordForm(allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    oldpassword = PasswordField(label=_("Current password"))

    def __init__(self, *args: Any, address: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.address = address
        _reword(self)

    def clean_oldpassword(self) -> str:
        return confirm_password(self.user, self.cleaned_data["oldpassword"], self.address)


class NewPasswordForm(allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self)


class ResetByMailForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    email = EmailField()

    def save(self, request: HttpRequest) -> None:
        """One mail, however many accounts share the address."""
        links = sorted((player.name, reset_link(player)) for player in self.users)
        if links:
            email = self.cleaned_data["email"]
            get_adapter().send_mail("account/email/password_reset_key", email, {"links": links})
