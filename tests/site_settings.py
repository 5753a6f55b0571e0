"""Settings for the `site` that tests share. A server of a test's own has the real password hash."""

from config.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
