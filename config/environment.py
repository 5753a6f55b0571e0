"""Readers for environment variables. A bad value raises one line that says what is wanted."""

import os
import re
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

ON = ("on", "true", "yes", "1")
OFF = ("off", "false", "no", "0")
DEFAULT_PORTS = {"http": 80, "https": 443}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in ON + OFF:
        raise ImproperlyConfigured(f"{name} must be on or off, not {text(name)!r}.")
    return value in ON if value else default


def words(name: str) -> list[str]:
    entries = [entry.strip() for entry in text(name).split(",") if entry.strip()]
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
    try:
        host = (url.hostname or "").encode("idna").decode()
    except UnicodeError:
        host = ""
    extras = url.path.strip("/") or url.query or url.fragment or url.username
    if extras or not re.fullmatch(r"[\w.:-]+", host):
        raise ImproperlyConfigured(f"{name} must look like {example}.")
    port = "" if url.port in (None, DEFAULT_PORTS[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://[{host}]{port}" if ":" in host else f"{url.scheme}://{host}{port}"


def redis_url(name: str) -> str:
    url = _url(name, ("redis", "rediss", "unix"), "redis://HOST:6379/0")
    return f"{url.scheme}{text(name)[len(url.scheme) :]}" if url else ""


def postgres(name: str) -> dict[str, Any]:
    """An entry for DATABASES, or {} if unset."""
    example = "postgres://USER:PASSWORD@HOST:5432/DATABASE"
    if _url(name, ("postgres", "postgresql"), example) is None:
        return {}
    database: dict[str, Any] = environ.Env.db_url_config(text(name))
    if not database.get("NAME"):
        raise ImproperlyConfigured(f"{name} must name a database, as in {example}.")
    return database


def mail(name: str) -> dict[str, Any]:
    """Django's EMAIL_ settings, or {} if unset."""
    schemes = ("smtp", "smtp+tls", "smtp+ssl", "consolemail", "filemail")
    if _url(name, schemes, "smtp+tls://USER:PASSWORD@HOST:587") is None:
        return {}
    return dict(environ.Env.email_url_config(text(name)))


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        url = urlsplit(text(name))
        if url.scheme in schemes and url.port != 0:
            return url
    except ValueError:
        pass
    # The value is not repeated, because it may hold a password.
    raise ImproperlyConfigured(f"{name} must look like {example}.")
