"""Rate limits, counted in Django's cache so that all processes share them."""

import contextlib
import hashlib
import ipaddress
import logging
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.refusals import Declined

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

logger = logging.getLogger(__name__)

CLOCKS_DIFFER_SECONDS = 5
"""How far apart the clocks of two servers may be."""


class RateLimited(Declined):
    def __init__(self, message: "StrOrPromise", retry_after: int = 60) -> None:
        super().__init__(429, "rate_limited", message, retry_after)


@dataclass(frozen=True)
class Limit:
    """At most `count` uses in the `seconds` that follow the first, for each address.

    Any other text that says whose uses they are can stand in for the address.
    """

    name: str
    count: int
    seconds: int
    message: "StrOrPromise"

    def spend(self, address: str) -> None:
        """Count one use. Raises RateLimited, and counts nothing, if it is one too many."""
        if not settings.SLEEP_RATE_LIMITS:
            return
        window = self._window(address)
        cache.add(window, time.time() + self.seconds, self.seconds)
        ends = cache.get(window, 0)
        if self._is_too_far_off(ends):
            ends = time.time() + self.seconds
            cache.set(window, ends, self.seconds)
        counter = f"{window}:{ends}"
        cache.add(counter, 0, self.seconds)
        if _add(counter, 1) > self.count:
            _add(counter, -1)
            raise self._refusal(ends)

    def spend_on_wrong(self, guess: str, address: str) -> None:
        """Count a wrong guess, unless it is one again. Past the limit, raise RateLimited anyway."""
        if not settings.SLEEP_RATE_LIMITS:
            return
        self.check(address)
        digest = salted_hmac("guess", ascii(guess), algorithm="sha256").hexdigest()
        if cache.add(f"{self._window(address)}:tried:{digest[:32]}", True, self.seconds):
            self.spend(address)

    def check(self, address: str) -> None:
        """Raise RateLimited if no use is left."""
        if not settings.SLEEP_RATE_LIMITS:
            return
        window = self._window(address)
        ends = cache.get(window)
        is_open = ends and not self._is_too_far_off(ends)
        if is_open and cache.get(f"{window}:{ends}", 0) >= self.count:
            raise self._refusal(ends)

    def refund(self, address: str) -> None:
        """Take back a use that turned out not to count."""
        if settings.SLEEP_RATE_LIMITS:
            window = self._window(address)
            _add(f"{window}:{cache.get(window)}", -1)

    def _window(self, address: str) -> str:
        """The cache key that holds when the present window ends."""
        digest = hashlib.sha256(network_of(address).encode()).hexdigest()
        return f"limit:{self.name}:{digest[:32]}"

    def _is_too_far_off(self, ends: float) -> bool:
        """The clock was set back after this window began, so it would last that much longer."""
        return ends > time.time() + self.seconds + CLOCKS_DIFFER_SECONDS

    def _refusal(self, ends: float) -> RateLimited:
        logger.warning("reached the limit of %d %s in %d s", self.count, self.name, self.seconds)
        return RateLimited(str(self.message), max(1, math.ceil(ends - time.time())))


@contextlib.contextmanager
def spending(*charges: tuple[Limit, str]) -> Iterator[None]:
    """Count a use of each limit, for its address, unless one of them refuses or the work fails."""
    with contextlib.ExitStack() as refunds:
        for limit, address in charges:
            limit.spend(address)
            refunds.callback(limit.refund, address)
        yield
        refunds.pop_all()


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def network_of(address: str) -> str:
    """An IPv6 household has a whole /64 to pick addresses from, so that counts as one."""
    with contextlib.suppress(ValueError):
        parsed = ipaddress.IPv6Address(address)
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return address


def _add(counter: str, amount: int) -> int:
    try:
        return cache.incr(counter, amount)
    except ValueError:  # The window has just ended.
        return 0
