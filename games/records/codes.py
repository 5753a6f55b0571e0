"""Table codes: short enough to read aloud, and found however they are typed."""

import re
import secrets
import unicodedata

from django.http import Http404
from django.utils.translation import gettext_lazy as _

from accounts.limits import Limit, RateLimited
from games.models import Game
from games.wording import NO_SUCH_TABLE

ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # Without I, L, O, 0 and 1, which are confused.
LENGTH = 6
MAX_TYPED_LENGTH = 2000

UNKNOWN_CODES = Limit(
    "unknown-codes",
    100,
    600,
    _("Too many wrong codes from this network: 100 in ten minutes. Wait a little."),
)


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def new_secret() -> str:
    return secrets.token_hex(32)


def normalize(text: str, length: int = LENGTH, folders: str = "T|MATCHES") -> str | None:
    """The code in what somebody typed or pasted, which may be a whole link."""
    text = unicodedata.normalize("NFKC", text[:MAX_TYPED_LENGTH]).upper()
    in_link = re.search(rf"/(?:{folders})/([A-Z0-9]{{{length}}})(?![A-Z0-9])", text)
    code = in_link[1] if in_link else "".join(filter(str.isalnum, text))
    return code if len(code) == length and code.isascii() else None


def find_game(text: str, address: str, player: int | None = None) -> Game:
    """An address that guesses codes is refused right ones too, except where `player` is seated."""
    code = normalize(text)
    game = Game.objects.filter(code=code).first() if code else None
    if game is None:
        UNKNOWN_CODES.spend(address)
        raise Http404(str(NO_SUCH_TABLE))
    try:
        UNKNOWN_CODES.check(address)
    except RateLimited:
        if player is None or not Game.objects.held_by(player).filter(pk=game.pk).exists():
            raise
    return game
