"""allauth's sign-up and login, in our words and with our names, and a guest's key."""

from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import players
from accounts.forms.fields import EmailField, LoginNameField, NameField, PasswordField
from accounts.forms.passwords import PASSWORD_ADVICE
from accounts.limits import Limit, address_of, spending
from accounts.models import Player

NEW_ACCOUNTS = Limit(
    "new-accounts",
    count=200,
    seconds=3600,
    message=_("Your network has reached the limit of 200 sign-ups an hour. Try again later."),
)


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    password = PasswordField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = LoginNameField(autocomplete="username")


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update(
            username=NameField(
                autocomplete="username",
                help_text=_("Other players see it, and you log in with it."),
            ),
            password1=PasswordField(new=True, help_text=PASSWORD_ADVICE),
            password2=PasswordField(new=True, label=_("Password again")),
            email=EmailField(
                label=_("E-mail (optional)"),
                required=False,
                help_text=_("Only for when you forget your password. Other players never see it."),
            ),
        )

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        Player().check_name_is_free(name)
        return name

    def save(self, request: HttpRequest) -> Player:
        guest = request.user if isinstance(request.user, Player) else None
        data = self.cleaned_data
        with spending((NEW_ACCOUNTS, address_of(request))):
            return players.sign_up(guest, data["username"], data["password1"], data["email"])


class KeyForm(forms.Form):
    key = forms.CharField(
        label=_("Your key"),
        max_length=100,
        widget=forms.TextInput(
            {"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}
        ),
    )
