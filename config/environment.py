"""Readers for environment variables. A bad value raises one line that says what is wanted."""

import os
import re
from configparser import ConfigParser
from contextlib import suppress
from email.policy import default as mail_policy
from typing import Any
from urllib.parse import SplitResult, quote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": 80, "https": 443}
LONGEST_DATABASE_NAME = 63
SMTP_SCHEMES = ("smtp", "smtp+tls", "smtp+ssl")


def verbatim(name: str) -> str:
    """With any quotes that it has."""
    if name not in os.environ:
        for other, value in os.environ.items():
            # Such as one in small letters, or after the byte order mark of a file of settings.
            if value and _letters(other) == _letters(name):
                raise ImproperlyConfigured(f"{name} must be spelled just so, not {other!a}.")
    return os.environ.get(name, "").strip()


def unquoted(value: str) -> str:
    """Windows' `set` and Docker's `--env-file` pass on the quotes that a shell would take off."""
    match = re.fullmatch(r"""'([^']*)'|"([^"]*)"|“([^”]*)”""", value)
    return "".join(match.groups("")).strip() if match else value


def text(name: str) -> str:
    return unquoted(secret(name))


def secret(name: str) -> str:
    """Quotes stay, since a site may already have signed its sessions with them."""
    value = verbatim(name)
    try:
        value.encode()
    except UnicodeError:
        raise ImproperlyConfigured(f"{name} must be text in UTF-8.") from None
    return value


def path(name: str, value: str) -> str:
    """Quotes, ~ and variables are read as by a shell, which a service's settings have not met."""
    meant = os.path.expanduser(os.path.expandvars(unquoted(value)))  # noqa: PTH111
    if re.match(r"""['"~$%]|\w{2,}:/""", meant):
        raise ImproperlyConfigured(
            f"{name} must be a folder's path, such as ~/sleep. "
            "It is a URL, or starts with a stray quote or an unknown user or variable."
        )
    return meant


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in ConfigParser.BOOLEAN_STATES:
        raise ImproperlyConfigured(f"{name} must be on or off, not {text(name)!r}.")
    return ConfigParser.BOOLEAN_STATES.get(value, default)


def words(name: str) -> list[str]:
    entries = [entry.strip() for entry in re.split(r"[,;\n]", text(name)) if entry.strip()]
    for entry in entries:
        if not any(map(str.isalnum, entry)):
            raise ImproperlyConfigured(
                f"{name} must be words with commas between them, but it has {entry!r}."
            )
    return entries


def milliseconds(name: str) -> dict[str, int]:
    waits = {}
    for pair in filter(str.strip, text(name).split(",")):
        match = re.fullmatch(r"\s*(\w+)\s*=\s*(\d{1,12})\s*", pair)
        if match is None:
            raise ImproperlyConfigured(
                f"{name} must look like result=4000,ping=15000, but it has {pair!r}."
            )
        waits[match[1].lower()] = int(match[2])
    return waits


def origin(name: str) -> str:
    """An address as a browser writes it in an Origin header, or "" if unset."""
    example = "https://sleep.example.org, with no path"
    url = _url(name, ("http", "https"), example)
    if url is None:
        return ""
    host = _ascii_host(url)
    if not host or url.path.strip("/") or url.query or url.fragment or url.username:
        raise ImproperlyConfigured(f"{name} must look like {example}.")
    # Python spells these two letters as browsers no longer do.
    if {"ß", "ς"} & set(url.netloc):
        raise ImproperlyConfigured(f"{name} must have this host name in its xn-- form.")
    port = "" if url.port in (None, DEFAULT_PORTS[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://[{host}]{port}" if ":" in host else f"{url.scheme}://{host}{port}"


def lan_origin(name: str) -> str:
    address = origin(name)
    if urlsplit(address).hostname in ("0.0.0.0", "::"):
        raise ImproperlyConfigured(
            f"{name} must be an address that phones can open, such as http://192.168.1.20:8000."
        )
    return address


def redis_url(name: str) -> str:
    url = _url(name, ("redis", "rediss", "unix"), "redis://HOST:6379/0")
    return f"{url.scheme}{_escaped(text(name))[len(url.scheme) :]}" if url else ""


def postgres(name: str) -> dict[str, Any]:
    """An entry for DATABASES, or {} if unset."""
    example = "postgres://USER:PASSWORD@HOST:5432/DATABASE"
    if text(name).lower().startswith("sqlite"):
        raise ImproperlyConfigured(f"{name} must be unset for SQLite, which is in SLEEP_DATA_DIR.")
    if _url(name, ("postgres", "postgresql"), example) is None:
        return {}
    database: dict[str, Any] = environ.Env.db_url_config(_escaped(text(name)))
    database["NAME"] = database.get("NAME", "").rstrip("/")
    if not 0 < len(database["NAME"]) <= LONGEST_DATABASE_NAME:
        raise ImproperlyConfigured(f"{name} must name a database, as in {example}.")
    pool = database.get("OPTIONS", {}).get("pool")
    if pool or (pool is None and database.get("CONN_MAX_AGE", 0) != 0):
        raise ImproperlyConfigured(f"{name} must not set pool or conn_max_age: Sleep has a pool.")
    return database


def mail(name: str) -> dict[str, Any]:
    """Django's EMAIL_ settings, or {} if unset."""
    example = "smtp+tls://USER:PASSWORD@HOST:587, or smtp+ssl:// for port 465"
    url = _url(name, (*SMTP_SCHEMES, "consolemail", "filemail"), example)
    if url is None:
        return {}
    config = dict(environ.Env.email_url_config(_escaped(text(name))))
    if url.scheme not in SMTP_SCHEMES:
        return config
    starts_in_tls = bool(config.get("EMAIL_USE_SSL"))
    # With the wrong kind of TLS for its port, each side waits for the other to speak.
    is_mismatched = url.port in ((25, 587) if starts_in_tls else (465,))
    has_both = starts_in_tls and config.get("EMAIL_USE_TLS")
    has_bad_host = url.hostname and not _ascii_host(url)
    if is_mismatched or has_both or has_bad_host:
        raise ImproperlyConfigured(f"{name} must look like {example}.")
    return config | {"EMAIL_BACKEND": "accounts.mail.Backend"}


def sender(name: str, *, site: str) -> str:
    """A From header. If unset, it is an address at the host of the origin `site`."""
    value = text(name)
    if not value:
        host = urlsplit(site).hostname or "localhost"
        return f"sleep@{'localhost' if ':' in host else host.rstrip('.')}"
    with suppress(ValueError, IndexError, AttributeError):  # The parser trips on some bad ones.
        header = mail_policy.header_factory("From", value)
        if len(header.addresses) == 1 and not header.defects:
            return value
    raise ImproperlyConfigured(
        f'{name} must look like sleep@example.org or "Oak School" <sleep@example.org>.'
    )


def _letters(name: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", name.upper())


def _ascii_host(url: SplitResult) -> str:
    """Or "" if it is no host name."""
    try:
        host = (url.hostname or "").encode("idna").decode()
    except UnicodeError:
        return ""
    return host if re.fullmatch(r"[\w.:-]+", host) else ""


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not (value := text(name)):
        return None
    try:
        url = urlsplit(_escaped(value))
        if "%" not in (host := url.hostname or ""):  # With one, it is a socket's folder.
            host.encode("idna")  # Raises here what looking it up would raise later.
        if url.scheme in schemes and url.port != 0 and not _has_stray_login(url):
            return url
    except ValueError:
        pass
    # The value is not repeated, because it may hold a password.
    advice = " In a password, write / as %2F, ? as %3F, # as %23 and % as %25."
    raise ImproperlyConfigured(f"{name} must look like {example}.{advice if '@' in value else ''}")


def _escaped(url: str) -> str:
    """The manual asks for four characters of a login to be encoded. This encodes the others."""
    return re.sub(r"(?<=://)[^/?#]*(?=@)", lambda login: quote(login[0], safe="%:"), url, count=1)


def _has_stray_login(url: SplitResult) -> bool:
    """Whether a password would be taken for a host or a database, and so be shown in errors.

    That follows from a / ? or # in it, or from a slash too few or too many before it.
    """
    if url.scheme in ("unix", "filemail"):
        return False
    if not url.netloc:
        return bool(re.search(":.*@", url.path))
    # A database's name may have an @, and so may an option's value.
    in_path = re.search("@.*/" if url.scheme.startswith("postgres") else "@", url.path)
    return bool(in_path or "@" in url.fragment or "@" in url.query.partition("=")[0])
