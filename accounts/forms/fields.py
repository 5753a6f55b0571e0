from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import decency, names


class NameField(forms.CharField):
    default_error_messages = {"required": _("Type a name.")}
    default_validators = [decency.require_unreserved]
    limit = names.MAX_LENGTH

    def __init__(self, *, autocomplete: str = "nickname", **kwargs: Any) -> None:
        self.autocomplete = autocomplete
        kwargs.setdefault("label", _("Name"))
        super().__init__(**kwargs)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        return names.clean_name(text, self.limit) if text else ""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # No maxlength: browsers count an emoji twice, and cut a pasted name without a word.
        ours = {"autocomplete": self.autocomplete, "dir": "auto", "spellcheck": "false"}
        return ours | widget.attrs


class LoginNameField(NameField):
    """An account may be older than a rule about names."""

    default_validators = []


class EmailField(forms.EmailField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", _("E-mail"))
        super().__init__(max_length=254, **kwargs)
        self.widget.attrs["autocomplete"] = "email"

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class PasswordField(forms.CharField):
    def __init__(self, *, new: bool = False, **kwargs: Any) -> None:
        kwargs.setdefault("label", _("Password"))
        autocomplete = "new-password" if new else "current-password"
        widget = forms.PasswordInput({"autocomplete": autocomplete})
        super().__init__(strip=False, widget=widget, **kwargs)
