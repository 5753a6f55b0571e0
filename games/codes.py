"""Making and finding the codes of tables, tournaments and groups.

Codes are short enough to read aloud, so they could be guessed. Each network may therefore try
only so many wrong ones.
"""

import re
import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

from django.conf import settings
from django.core.cache import cache
from django.db import IntegrityError, transaction
from django.db.models import Model
from django.http import Http404
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts import decency
from accounts.keys import ALPHABET
from accounts.limits import Limit, RateLimited, network_of
from games import days, hooks
from games.models import Game
from games.wording import NO_SUCH_TABLE

LENGTH = 6
LONGEST = 8  # A group's code.
MAX_GUESSES = 3
MAX_TYPED_LENGTH = 2000
OPENED_SECONDS = 24 * 3600
"""How long a network is remembered to have opened a code."""

UNKNOWN_CODES = Limit(
    "unknown-codes",
    100,
    600,
    _("Too many wrong codes from this network: 100 in ten minutes. Wait a little."),
)

STILL_SECRET = _("This is somebody’s daily game. It stays secret until the day is over everywhere.")

M = TypeVar("M", bound=Model)
T = TypeVar("T")


def new_code(length: int = LENGTH) -> str:
    """It goes up on the classroom's wall, so it must not spell anything rude."""
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(length))
        if decency.is_fit_code(code):
            return code


def new_secret() -> str:
    return secrets.token_hex(32)


def secret_of(day: date) -> str:
    """Alike for every table of that day's game. It cannot be found without the site's own key."""
    return salted_hmac("daily game", day.isoformat(), algorithm="sha256").hexdigest()


def normalize(text: str, length: int = LENGTH, folders: str = "T|MATCHES") -> str | None:
    """The code in what somebody typed or pasted, which may be a whole link."""
    text = unicodedata.normalize("NFKC", text[:MAX_TYPED_LENGTH]).upper()
    in_link = re.search(rf"/(?:{folders})/([A-Z0-9]{{{length}}})(?![A-Z0-9])", text)
    code = in_link[1] if in_link else "".join(filter(str.isalnum, text))
    return code if len(code) == length and code.isascii() else None


def likely_codes(text: str) -> list[str]:
    """What to look up for a pasted message such as "Table B2CH6E", the likeliest first.

    Each wrong guess counts against the network's limit, so only a few words are tried.
    """
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text))
    possible = [
        word
        for word in dict.fromkeys(words)
        if LENGTH <= len(word) <= LONGEST and set(word.upper()) <= set(ALPHABET)
    ]
    # An ordinary word can be spelled like a code, but has no digit and is seldom in capitals.
    possible.sort(key=lambda word: (word.isalpha(), not word.isupper()))
    guesses = possible[:MAX_GUESSES]
    return [text, *guesses] if "/" in text else [*guesses, text]


@dataclass(frozen=True)
class Codes(Generic[M]):
    """One kind of code. Each has a length of its own, so that none is mistaken for another."""

    model: type[M]
    length: int
    folders: str
    """What comes before the code in a link."""
    missing: object

    def new(self) -> str:
        return new_code(self.length)

    def read(self, text: str) -> str | None:
        return normalize(text, self.length, self.folders)

    def save_with_new(self, save: Callable[[str], T]) -> T:
        """Call `save` in a transaction with a new code, and again if that one was taken."""
        while True:
            code = self.new()
            try:
                with transaction.atomic():
                    return save(code)
            except IntegrityError:
                if self._row(code) is None:
                    raise

    def find(self, text: str, address: str, is_insider: Callable[[M], bool]) -> M:
        """Raises Http404 or RateLimited. `is_insider` says whether the asker belongs there."""
        code = self.read(text)
        if code is None or (found := self._row(code)) is None:
            UNKNOWN_CODES.spend_on_wrong(code or text, address)
            raise Http404(str(self.missing))
        try:
            admit(code, address)
        except RateLimited:
            if not is_insider(found):
                raise
        return found

    def _row(self, code: str) -> M | None:
        return self.model._default_manager.filter(code=code).first()


def admit(code: str, address: str) -> None:
    """For a right code. Past the limit, raise RateLimited unless this network has opened it before.

    Refusing only the wrong codes would still tell a guesser which ones are right.
    """
    if not settings.SLEEP_RATE_LIMITS:
        return
    digest = salted_hmac("opened", ascii((network_of(address), code)), algorithm="sha256")
    opened = f"code:{digest.hexdigest()[:32]}"
    if not cache.touch(opened, OPENED_SECONDS):
        UNKNOWN_CODES.check(address)
        cache.set(opened, True, OPENED_SECONDS)


TABLE_CODES = Codes(Game, LENGTH, "T|MATCHES", NO_SUCH_TABLE)


def find_game(text: str, address: str, player: int | None = None) -> Game:
    def is_insider(game: Game) -> bool:
        return player is not None and Game.objects.held_by(player).filter(pk=game.pk).exists()

    game = TABLE_CODES.find(text, address, is_insider)
    # Every page, route and socket of a table comes through here.
    if days.is_still_played(game.day) and not is_insider(game):
        raise Http404(str(STILL_SECRET))
    if game.members_only and not is_in_its_event(game, player):
        raise Http404(str(NO_SUCH_TABLE))
    return game


def is_in_its_event(game: Game, player: int | None) -> bool:
    answers = hooks.took_part.send(Game, game=game, player=player) if player else []
    return any(yes for _receiver, yes in answers)
