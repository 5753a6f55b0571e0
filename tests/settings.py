"""Settings for tests in this process. Nothing here can reach a developer's own site."""

import atexit
import os
import shutil
import tempfile

from config import assets
from harness.server import SETTING_PREFIXES

for name in [name for name in os.environ if name.startswith(SETTING_PREFIXES)]:
    del os.environ[name]
os.environ["SLEEP_DATA_DIR"] = tempfile.mkdtemp(prefix="sleep-tests-")
atexit.register(shutil.rmtree, os.environ["SLEEP_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES, LOCALE_PATHS, MIDDLEWARE, SOURCES_DIR  # noqa: E402

DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Each test client would index the static files anew, and give each request an event loop and a
# thread. So none is served in this process: ask `site` for them.
MIDDLEWARE = [name for name in MIDDLEWARE if not name.startswith("servestatic.")]

assets.compile_translations(SOURCES_DIR / "locale", LOCALE_PATHS[0])
