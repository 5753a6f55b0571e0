"""What all clients of Redis have in common: their options, and how their errors are told."""

import re
from functools import cache
from typing import Any
from urllib.parse import unquote_plus

from redis import BlockingConnectionPool
from redis.backoff import NoBackoff
from redis.exceptions import MasterDownError, ReadOnlyError
from redis.retry import Retry

LAYER_PREFIX = "sleep"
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
    "retry",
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


class SharedPool:
    """The cache's `pool_class`. Django makes a cache, and with it a pool, for every request."""

    @staticmethod
    def from_url(url: str, **_: object) -> BlockingConnectionPool:
        return _pool_for_threads(url)


@cache
def _pool_for_threads(url: str) -> BlockingConnectionPool:
    return BlockingConnectionPool.from_url(
        address(url),
        max_connections=8,
        timeout=TIMEOUT_SECONDS,
        # Only what Redis has refused is sent again, so nothing is counted twice.
        retry=Retry(NoBackoff(), 1, DEMOTED),
        **OPTIONS,
    )


def explain(error: BaseException) -> str:
    """The error in Redis's own words, on one line that is fit for a log."""
    words = QUOTATIONS.sub("", " ".join(str(error).split())).rstrip(".")
    code = getattr(error, "status_code", None) or type(error).__name__
    return words if words.startswith(code) else f"{code} {words}".strip()
