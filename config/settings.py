"""All settings. What a host can change comes from the environment: see docs/hosting.md."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.utils.crypto import salted_hmac

from config import VERSION, assets, data_folder
from config import environment as env
from games.engine import redis_clients

# A wheel has templates, static files and translations inside this package; a checkout, beside it.
PACKAGE_DIR = Path(__file__).resolve().parent
SOURCES_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = data_folder.open_folder(env.verbatim("SLEEP_DATA_DIR"))
SLEEP_BACKUP_DIR = data_folder.backup_folder(env.verbatim("SLEEP_BACKUP_DIR"), DATA_DIR)
BACKUP_LIFETIME = timedelta(days=30)

SECRET_KEY = env.secret("SLEEP_SECRET_KEY") or data_folder.secret_key(DATA_DIR)
DEBUG = env.switch("SLEEP_DEBUG", default=False)

SLEEP_VERSION = VERSION
REDIS_URL = env.redis_url("REDIS_URL")
SLEEP_PUBLIC_URL = env.origin("SLEEP_PUBLIC_URL")
SLEEP_LAN_URL = env.lan_origin("SLEEP_LAN_URL")  # If unset, `serve --host 0.0.0.0` finds it.
SLEEP_RATE_LIMITS = env.switch("SLEEP_RATE_LIMITS", default=True)
SLEEP_METRICS = env.switch("SLEEP_METRICS", default=False)
SLEEP_CONTACT = env.text("SLEEP_CONTACT")
SLEEP_BLOCKED_WORDS = env.words("SLEEP_BLOCKED_WORDS")
# Waits in milliseconds, by the field names of games.rules.table.Timing and games.process.pace.Pace.
SLEEP_TIMING = env.milliseconds("SLEEP_TIMING")

# A home network has many names for one machine, and a proxy may send a name of its own.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [SLEEP_PUBLIC_URL] if SLEEP_PUBLIC_URL else []
CSRF_FAILURE_VIEW = "games.views.site.csrf_failure"
if SLEEP_PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(SLEEP_PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind sites that are not ours to speak for.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    # Over plain HTTP, browsers ignore this header and log an error.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

INSTALLED_APPS = [
    "accounts",
    "games",
    "games.decks",
    "gatherings",
    "gatherings.classes",
    "config",
    "allauth",
    "allauth.account",
    "channels",
    "django_htmx",
    "servestatic",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "config.redirects.PathRedirectMiddleware",
    "games.views.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "games.web.stale_pages.StalePagesMiddleware",
    "games.views.middleware.ViewerTimezoneMiddleware",
    "games.views.middleware.UnavailableMiddleware",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
AUTH_USER_MODEL = "accounts.Player"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [SOURCES_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "config.forms.SiteFormRenderer"

DATABASES: dict[str, dict[str, Any]]
if postgres := env.postgres("DATABASE_URL"):
    # Left to itself, the pool would back off for minutes after an outage.
    pool = {"min_size": 1, "max_size": 20, "timeout": 3, "reconnect_timeout": 2}
    defaults = {"pool": pool, "connect_timeout": 3}
    options = defaults | postgres.get("OPTIONS", {})
    # A server-side cursor outlives its transaction, after which PgBouncer may lend its connection.
    switches = {"CONN_HEALTH_CHECKS": True, "DISABLE_SERVER_SIDE_CURSORS": True}
    DATABASES = {"default": postgres | switches | {"OPTIONS": options}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / data_folder.DATABASE,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 10,
                # Without secure_delete, an erased name could still be read in the file.
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON"
                ),
            },
        }
    }

if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {
                "hosts": [{"address": redis_clients.address(REDIS_URL), **redis_clients.OPTIONS}],
                "prefix": redis_clients.LAYER_PREFIX,
            },
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": [REDIS_URL],  # Django would split a string at a password's , or ;
            "KEY_PREFIX": "sleep:cache",
            "OPTIONS": {"pool_class": redis_clients.SharedPool},
        }
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }

LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
# A guest's cookie is the only key to their matches.
SESSION_COOKIE_AGE = 365 * 24 * 3600
# Browsers share cookies between a host's ports, where even another Sleep may be.
SITE_MARK = salted_hmac("cookie", "", SECRET_KEY, algorithm="sha256").hexdigest()[:8]
SESSION_COOKIE_NAME = f"sleep_session_{SITE_MARK}"
CSRF_COOKIE_NAME = "sleep_csrf"
LANGUAGE_COOKIE_NAME = "sleep_language"
MESSAGE_STORAGE = "accounts.cookies.NoticeStorage"
PASSWORD_HASHERS = ["accounts.hashers.QueueingHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.validators.MinimumLengthValidator"},
    {"NAME": "accounts.validators.NotBlankValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["name", "email"]},
    },
]

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = "name"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
# A guest is logged in, and must still reach sign-up and login.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
# accounts.limits does this: allauth counts by Host header, and by each spelling of a name.
ACCOUNT_RATE_LIMITS = False
# An address serves only to reset a password, and a family may share one.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.passwords.ResetKeys"

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("it", "Italiano"),
    ("pt", "Português"),
]
TIME_ZONE = "UTC"

ASSETS_VERSION = assets.fingerprint(SOURCES_DIR / "static", SOURCES_DIR / "locale")
ASSETS_DIR = DATA_DIR / "assets" / ASSETS_VERSION
LOCALE_PATHS = [ASSETS_DIR / "locale"]
STATIC_ROOT = ASSETS_DIR / "static"
STATIC_URL = f"/static/{ASSETS_VERSION}/"
# In a wheel, Django finds them by itself, as this app's.
STATICFILES_DIRS = [] if SOURCES_DIR == PACKAGE_DIR else [SOURCES_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.static_storage.Storage"},
}
SERVESTATIC_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

mail = env.mail("EMAIL_URL")
SLEEP_SENDS_MAIL = bool(mail)
EMAIL_BACKEND = mail.get("EMAIL_BACKEND", "django.core.mail.backends.dummy.EmailBackend")
EMAIL_HOST = mail.get("EMAIL_HOST") or "localhost"
EMAIL_HOST_USER = mail.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = mail.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_USE_TLS = mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = mail.get("EMAIL_USE_SSL", False)
EMAIL_PORT = mail.get("EMAIL_PORT") or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_FILE_PATH = mail.get("EMAIL_FILE_PATH") or DATA_DIR / "mail"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = (
    env.sender("SLEEP_EMAIL_FROM", site=SLEEP_PUBLIC_URL) if mail else "sleep@localhost"
)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "config.logs.OneLineFormatter"}},
    "filters": {
        "outages": {"()": "config.logs.OutageFilter"},
        "repeats": {"()": "config.logs.RepeatFilter"},
        "unavailable": {"()": "config.logs.UnavailableFilter"},
        "visitor left": {"()": "config.logs.VisitorLeftFilter"},
        "same lines": {"()": "config.logs.SameLineFilter"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "accounts": {"level": "INFO"},
        "config": {"level": "INFO"},
        "games": {"level": "INFO"},
        "gatherings": {"level": "INFO"},
        "accounts.limits": {"filters": ["same lines"]},
        "config.server.connections": {"filters": ["same lines"]},
        "games.live.socket_limits": {"filters": ["same lines"]},
        "games.engine.service": {"filters": ["repeats"]},
        "games.views.middleware": {"filters": ["same lines"]},
        "games.views.monitoring": {"filters": ["same lines"]},
        "asyncio": {"filters": ["visitor left"]},
        "daphne.server": {"filters": ["repeats"]},
        "channels_redis.pubsub": {"filters": ["outages"]},
        "django": {"handlers": [], "level": "WARNING"},
        # Its warnings are every 404, whose path may be a mistyped secret link.
        "django.request": {"level": "ERROR", "filters": ["unavailable"]},
    },
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
