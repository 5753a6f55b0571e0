"""Which names a room may be shown. The list is short, and only whole words count."""

import re
from functools import cache, lru_cache
from pathlib import Path
from unicodedata import combining, normalize

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext, gettext_noop, override

from accounts.likeness import fold, skeleton

_LIST = Path(__file__).with_name("blocked_words.txt")
_WORD = re.compile(r"[^\W\d_]+|\d+")

# Names from the night sky need no translation.
STARS = (
    "Altair", "Andromeda", "Antares", "Aurora", "Callisto", "Atlas", "Cassiopeia", "Deneb",
    "Electra", "Luna", "Lyra", "Maia", "Mira", "Nova", "Oberon", "Orion", "Polaris", "Rigel",
    "Sirius", "Phoenix", "Vega",
)  # fmt: skip
# Each is a rude joke, a playground chant or a hate sign, in English or Italian.
_AVOIDED_NUMBERS = {13, 14, 18, 28, 34, 67, 69, 88, 90}
_NUMBERS = 89
_STRIDE = 901
STAR_NAMES = len(STARS) * _NUMBERS

_RUDE_IN_CODES = ("ass", "cum", "fck", "fuk", "kkk", "ngr", "sex", "wtf", "xxx")
_DIGITS_AS_LETTERS = str.maketrans("3457", "east")

# What the site itself shows in place of a name.
_RESERVED = (gettext_noop("Former player"), gettext_noop("Free seat"))


def is_fit(name: str) -> bool:
    return _is_fit(name, tuple(settings.SLEEP_BLOCKED_WORDS))


def is_fit_code(code: str) -> bool:
    """A code has no spaces, so here a word counts wherever it is, with digits read as letters."""
    letters = code.lower().translate(_DIGITS_AS_LETTERS)
    listed = (entry.strip() for entry in _entries(tuple(settings.SLEEP_BLOCKED_WORDS)))
    # An operator's single letters could otherwise rule out nearly every code.
    return not any(word in letters for word in (*listed, *_RUDE_IN_CODES) if len(word) > 2)


def require_fit(name: str) -> None:
    """For a name that is given to others, and so cannot simply be covered."""
    if not is_fit(name):
        problem = gettext("That name has a word that is not allowed here. Choose a kinder one.")
        raise ValidationError(problem, code="unfit")


def require_unreserved(name: str) -> None:
    """Nobody may pass for a deleted player or an empty seat, in any language of the site."""
    if not _likenesses(name).isdisjoint(_reserved()):
        problem = gettext("The site uses that name itself. Choose another one.")
        raise ValidationError(problem, code="reserved")


def replacement_name(name: str, key: int) -> str:
    """The made-up name that is shown in place of this one, or "" if it needs none."""
    if is_fit(name):
        return ""
    # The key is a player's id, which must not be worked out from the name.
    return star_name(int(salted_hmac("cover", str(key), algorithm="sha256").hexdigest(), 16))


def star_name(key: int) -> str:
    """A name such as "Vega 42". The same key always gives the same one."""
    # A long stride, so that a skipped name is not swapped for that of the next player to join.
    keys = range(key, key + STAR_NAMES * _STRIDE, _STRIDE)
    pairs = ((STARS[n % len(STARS)], 10 + n % _NUMBERS) for n in keys)
    names = (f"{star} {number}" for star, number in pairs if number not in _AVOIDED_NUMBERS)
    return next(filter(is_fit, names), "?")


@cache
def _reserved() -> set[str]:
    found: set[str] = set()
    for language, _name in settings.LANGUAGES:
        with override(language):
            found.update(*(_likenesses(gettext(name)) for name in _RESERVED))
    return found


def _likenesses(name: str) -> set[str]:
    """What its letters pass for, as capitals or not. Spaces, digits and signs are left out."""
    letters = "".join(filter(str.isalpha, _words(name)))
    return {skeleton(letters), skeleton(letters.upper())}


@lru_cache(maxsize=4096)
def _is_fit(name: str, added: tuple[str, ...]) -> bool:
    words = _words(name)
    if any(entry in words for entry in _entries(added)):
        return False
    if words.isascii():
        return True
    # Letters of another alphabet may pass for those of a listed word, as capitals or not.
    looks = [f" {skeleton(case(words))} " for case in (str, str.upper)]
    return not any(entry in look for entry in _look_alikes(added) for look in looks)


def _words(text: str) -> str:
    """Folded and without accents, with a space on both sides of each word."""
    letters = "".join(each for each in normalize("NFD", fold(text)) if not combining(each))
    return f" {' '.join(_WORD.findall(letters))} "


@cache
def _entries(added: tuple[str, ...]) -> frozenset[str]:
    ours = [line for line in _LIST.read_text("utf-8").splitlines() if not line.startswith("#")]
    # Earlier releases made these up, and some are still stored.
    ours += [f"{star} {number}" for star in STARS for number in (69, 88)]
    # An entry without letters, such as an emoji, would otherwise match every name without any.
    return frozenset(filter(str.strip, map(_words, (*ours, *added))))


@cache
def _look_alikes(added: tuple[str, ...]) -> frozenset[str]:
    cases = (str, str.upper)
    return frozenset(f" {skeleton(case(entry))} " for entry in _entries(added) for case in cases)
