from django.contrib.auth import password_validation
from django.utils.translation import ngettext


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    """Django 5.2's own message no longer matches its catalogs, so it is never translated."""

    def get_error_message(self) -> str:
        return ngettext(
            "This password is too short. It needs at least %(limit)d character.",
            "This password is too short. It needs at least %(limit)d characters.",
            self.min_length,
        ) % {"limit": self.min_length}
