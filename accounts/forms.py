"""The name field that all apps share, and the forms of the account page."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names


class NameField(forms.CharField):
    default_error_messages = {"required": _("Type a name.")}

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", _("Name"))
        super().__init__(**kwargs)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        return names.clean_name(text) if text else ""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # No maxlength: browsers count an emoji twice, and cut a pasted name without a word.
        return {"autocomplete": "nickname", "dir": "auto", "spellcheck": "false", **widget.attrs}
