import os
import tempfile

os.environ["SLEEP_DATA_DIR"] = tempfile.mkdtemp(prefix="sleep-tests-")

from config.settings import *  # noqa: F403

DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
