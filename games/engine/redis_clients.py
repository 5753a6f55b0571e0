"""What all clients of Redis have in common: their options, and how their errors are told."""

import re
from typing import Any
from urllib.parse import unquote_plus

from redis.exceptions import MasterDownError, ReadOnlyError

TIMEOUT_SECONDS = 2
OPTIONS: dict[str, Any] = {
    "protocol": 2,
    "socket_timeout": TIMEOUT_SECONDS,
    "socket_connect_timeout": TIMEOUT_SECONDS,
}
DEMOTED = (ReadOnlyError, MasterDownError)
"""A primary's refusals after a failover. A new connection finds its successor."""

NOT_FROM_THE_URL = {
    "decode_responses",
    "encoding",
    "encoding_errors",
    "legacy_responses",
    "max_connections",
    "protocol",
    "retry_on_error",
    "retry_on_timeout",
    "timeout",
}
"""In redis-py a URL's options beat the program's, and a URL may be written for another program."""

QUOTATIONS = re.compile(
    r",? with args beginning with.*"
    r"|Command # \d+ \(.*\) of pipeline caused error: "
    r"|(?<=User ).* (?=has no permissions)"
)
"""Where an error repeats what was sent, which may be a password, a user's name or a hand."""


def address(url: str) -> str:
    """The URL without the options that the site must choose for itself."""
    place, _, query = url.partition("?")
    kept = "&".join(
        option
        for option in query.split("&")
        if unquote_plus(option.partition("=")[0]) not in NOT_FROM_THE_URL
    )
    return f"{place}?{kept}" if kept else place


def explain(error: BaseException) -> str:
    """The error in Redis's own words, on one line that is fit for a log."""
    words = QUOTATIONS.sub("", " ".join(str(error).split())).rstrip(".")
    code = getattr(error, "status_code", None) or type(error).__name__
    return words if words.startswith(code) else f"{code} {words}".strip()
