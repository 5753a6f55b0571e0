from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import faces
from accounts.forms.fields import NameField


def face_field() -> forms.TypedChoiceField:
    """It gives 0 if none is chosen. templates/accounts/face_choices.html draws it."""
    return forms.TypedChoiceField(
        label=_("Face"),
        choices=faces.NAMES.items(),
        coerce=int,
        required=False,
        empty_value=0,  # type: ignore[arg-type]
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("Choose one of the faces below.")},
    )


class CompanionForm(forms.Form):
    name = NameField(autocomplete="off")
    face = face_field()
