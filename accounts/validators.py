import unicodedata

from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, ngettext


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    """Django 5.2's own message no longer matches its catalogs, so it is never translated."""

    def get_error_message(self) -> str:
        return ngettext(
            "This password is too short. It needs at least %(limit)d character.",
            "This password is too short. It needs at least %(limit)d characters.",
            self.min_length,
        ) % {"limit": self.min_length}


class NotBlankValidator:
    """Spaces may part a password's words, but must not be what makes it long enough."""

    def validate(self, password: str, user: object = None) -> None:
        blanks = sum(unicodedata.category(character)[0] in "ZC" for character in password)
        if 2 * blanks > len(password):
            raise ValidationError(self.get_help_text(), code="password_blank")

    def get_help_text(self) -> str:
        return gettext("A password cannot be mostly spaces.")
