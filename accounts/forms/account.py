"""The forms behind the account page."""

import unicodedata
from typing import Any
from uuid import uuid4

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts import faces
from accounts.forms.fields import EmailField, NameField, PasswordField
from accounts.forms.passwords import confirm_password
from accounts.models import Player, Token


class RenameForm(forms.Form):
    name = NameField()

    def __init__(self, player: Player, data: Any) -> None:
        super().__init__(data, initial={"name": player.name})
        self.player = player

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not self.player.is_guest:
            self.player.check_name_is_free(name)
        return name


class FaceForm(forms.Form):
    face = forms.TypedChoiceField(
        choices=faces.NAMES.items(),
        coerce=int,
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), _("Choose one of the faces below.")
        ),
    )


class ConfirmationForm(forms.Form):
    """Asks for the password, of those who have one."""

    password = PasswordField()

    def __init__(self, player: Player, address: str, data: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.player = player
        self.address = address
        if player.is_guest:
            del self.fields["password"]

    def clean_password(self) -> str:
        return confirm_password(self.player, self.cleaned_data["password"], self.address)


class EmailForm(ConfirmationForm):
    """Whoever sets the address can reset the password, hence the confirmation."""

    email = EmailField(required=False, help_text=_("Leave it empty to remove it."))

    field_order = ["email", "password"]


class TokenForm(forms.Form):
    label = forms.CharField(
        label=_("What is it for? (optional)"), max_length=Token.MAX_LABEL_LENGTH, required=False
    )
    form_id = forms.UUIDField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["form_id"] = uuid4()

    def clean_label(self) -> str:
        label: str = self.cleaned_data["label"]
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in label):
            raise ValidationError(_("A label cannot contain control characters."), code="control")
        return label
