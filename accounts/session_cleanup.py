"""Keeps the sessions few. Each would last a year, and every login makes one."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing

from accounts.models import Player

MOST_A_PLAYER = 250
"""A whole school may share one account."""
NOBODYS_LIFETIME = timedelta(days=7)
BATCH = 500


def expire(now: datetime) -> None:
    """Delete those that have run out, a player's oldest past the limit, and nobody's old ones."""
    SessionStore.clear_expired()
    players = set(Player.objects.values_list("pk", flat=True))
    year = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    by_player: defaultdict[int, list[tuple[datetime, str]]] = defaultdict(list)
    unwanted = []
    for key, expires, player in _sessions():
        if player in players:
            by_player[player].append((expires, key))
        elif expires - year < now - NOBODYS_LIFETIME:
            unwanted.append(key)
    if settings.SLEEP_RATE_LIMITS:
        for sessions in by_player.values():
            unwanted += [key for _, key in sorted(sessions)[:-MOST_A_PLAYER]]
    for start in range(0, len(unwanted), BATCH):
        Session.objects.filter(pk__in=unwanted[start : start + BATCH]).delete()


def _sessions() -> Iterator[tuple[str, datetime, int]]:
    """The key, the end and the player of each. Nobody is 0."""
    salt, last = SessionStore().key_salt, ""
    rows = Session.objects.order_by("pk").values_list("pk", "expire_date", "session_data")
    while batch := list(rows.filter(pk__gt=last)[:BATCH]):
        for key, expires, data in batch:
            # One that cannot be read is left alone: the secret key may be wrong only for today.
            with suppress(signing.BadSignature):
                yield key, expires, int(signing.loads(data, salt=salt).get(SESSION_KEY, 0))
        last = batch[-1][0]
