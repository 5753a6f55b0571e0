"""Who may read the names in a private match or tournament that ended over a day ago.

Its short code could be guessed one day, so after that the code alone gives made-up names. Those
who took part still get the real ones. So does anybody with the long link, whose key is a signature
of the page's path.
"""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import parse_qsl
from zlib import crc32

from django.core.signing import BadSignature, Signer
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from accounts.decency import star_name
from games.codes import is_in_its_event
from games.models import Game, Seat
from games.rules.table import Table

OPEN_FOR = timedelta(days=1)
_SALT = "long link"


class Access(NamedTuple):
    """What one reader gets of one match or tournament."""

    hides_names: bool = False
    key: str = ""
    """The right key that they came with, for the page's links to pass on."""
    long_path: str = ""
    """For somebody who took part to share."""

    @property
    def query(self) -> str:
        return _query(self.key) if self.key else ""


def key_in(request: HttpRequest) -> str:
    # Not request.GET, which raises at too many fields: a socket has no 400 to answer with.
    query: str = request.META.get("QUERY_STRING", "")
    return dict(parse_qsl(query)).get("key", "")


def access_to(
    path: str, ended_at: datetime | None, took_part: Callable[[], bool], key: str, part_of: str = ""
) -> Access:
    """The key of the page that it is `part_of` opens it too, as a tournament's opens its heats."""
    if ended_at is None:
        return Access()
    if not any(_opens(key, each) for each in (path, part_of) if each):
        key = ""
    if took_part():
        return Access(key=key, long_path=path + _query(Signer(salt=_SALT).signature(path)))
    return Access(hides_names=not key and is_long_over(ended_at), key=key)


def access_to_match(game: Game, player: int | None, key: str = "") -> Access:
    def took_part() -> bool:
        if player is None:
            return False
        if Game.objects.held_by(player).filter(pk=game.pk).exists():
            return True
        return is_in_its_event(game, player)

    if game.public or game.members_only:  # No outsider gets this far with the second.
        return Access()
    path = reverse("match", args=[game.code])
    return access_to(path, game.ended_at, took_part, key, game.reserved_by)


def is_long_over(ended_at: datetime | None) -> bool:
    return ended_at is not None and timezone.now() >= ended_at + OPEN_FOR


def made_up_name(code: str, number: int) -> str:
    """It depends on the place in a list, not on the person."""
    # `star_name` moves on from a name that is unfit, so keys that are neighbours can share one.
    return star_name(crc32(code.encode()) + 4 * number)


def disguise_seats(code: str, seats: Iterable[Seat]) -> None:
    """Change these copies, which must not be saved afterwards."""
    for seat in seats:
        if not seat.bot:
            seat.name = seat.name and made_up_name(code, seat.number)
            seat.player, seat.twin, seat.face = None, 0, 0


def disguise_table(table: Table) -> Table:
    """Also forget its rematch, where the same people may still be playing."""
    for number, seat in table.people().items():
        name = seat.name and made_up_name(table.code, number)
        table = table.with_seat(number, seat._replace(name=name, twin=0, face=0, guest=False))
    return table._replace(next_code=None, claims=(), claim_news=())


def _query(key: str) -> str:
    return f"?key={key}"


def _opens(key: str, path: str) -> bool:
    try:
        return Signer(salt=_SALT).unsign(f"{path}:{key}") == path
    except BadSignature:
        return False
