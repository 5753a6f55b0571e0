"""Settings for the `site` that tests share. A server of a test's own has the real password hash."""

from django.apps import AppConfig

from config.settings import *  # noqa: F403
from config.settings import DATA_DIR, INSTALLED_APPS

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
INSTALLED_APPS = [*INSTALLED_APPS, f"{__name__}.ChosenSecret"]


class ChosenSecret(AppConfig):
    """While the `short_rounds` fixture keeps a secret in the data folder, new tables have it."""

    name = "tests"

    def ready(self):
        from games import codes

        file, at_random = DATA_DIR / "chosen-secret", codes.new_secret
        codes.new_secret = lambda: file.read_text() if file.exists() else at_random()
