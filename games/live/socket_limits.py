"""Every limit on open sockets, and this process's count of them."""

import logging
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.limits import RateLimited

from .capacity import Capacity

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

logger = logging.getLogger(__name__)


class SocketLimit(NamedTuple):
    name: str
    """For the log."""
    most: int
    message: "StrOrPromise"
    always: bool = False
    """It guards the process's files, so SLEEP_RATE_LIMITS=off does not lift it."""

    def check(self, already_open: int) -> None:
        """Raise RateLimited if there is no room for one more."""
        if already_open >= self.most and (self.always or settings.SLEEP_RATE_LIMITS):
            logger.warning("refused a socket: reached the limit of %d %s", self.most, self.name)
            raise RateLimited(self.message)


# A table's own state lists its sockets on every server, so these two are checked against that.
AT_A_SEAT = SocketLimit(
    "sockets at a seat", 8, _("This seat has its limit of 8 connections. Close another tab.")
)
WATCHING_A_TABLE = SocketLimit(
    "watchers at a table", 200, _("This table has its limit of 200 watchers.")
)

SITE_IS_FULL = _("The site is full right now. Try again soon.")
NETWORK_IS_FULL = _("Your network has too many pages of this site open. Close some tabs.")


class SocketCounts:
    """Consumers use it through `SleepConsumer.count`, which gives back what they took."""

    def __init__(self, capacity: Capacity) -> None:
        self.in_all = SocketLimit("sockets on this server", capacity.sockets, SITE_IS_FULL, True)
        self.onlookers = SocketLimit(
            "sockets of people who are not playing", capacity.onlookers, SITE_IS_FULL, True
        )
        self.from_an_address = SocketLimit(
            "sockets from one address", capacity.sockets_an_address, NETWORK_IS_FULL
        )
        self.onlookers_from_an_address = SocketLimit(
            "sockets from one address that are not playing",
            capacity.onlookers_an_address,
            NETWORK_IS_FULL,
        )
        self._open: Counter[tuple[str, Hashable]] = Counter()

    @contextmanager
    def counting(self, limit: SocketLimit, whose: Hashable) -> Iterator[None]:
        key = limit.name, whose
        limit.check(self._open[key])
        self._open[key] += 1
        try:
            yield
        finally:
            self._open[key] -= 1
            if not self._open[key]:
                del self._open[key]
