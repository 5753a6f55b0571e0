"""allauth's forms, in our words and with our names."""

from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import players
from accounts.forms import NameField
from accounts.limits import Limit, address_of
from accounts.models import Player

NEW_ACCOUNTS = Limit(
    "new-accounts",
    count=200,
    seconds=3600,
    message=_("Too many accounts have been made from your network in the last hour. Try later."),
)


def _login_name_field(**kwargs: Any) -> NameField:
    return NameField(widget=forms.TextInput({"autocomplete": "username"}), **kwargs)


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = _login_name_field()


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = _login_name_field()

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        Player().check_name_is_free(name)
        return name

    def save(self, request: HttpRequest) -> Player:
        NEW_ACCOUNTS.spend(address_of(request))
        guest = request.user if isinstance(request.user, Player) else None
        data = self.cleaned_data
        return players.sign_up(guest, data["username"], data["password1"], data["email"])
