"""Which names strangers may see. The list is short, and only whole words count."""

import re
from functools import cache, lru_cache
from pathlib import Path
from unicodedata import combining, normalize

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from accounts.likeness import fold, skeleton

_LIST = Path(__file__).with_name("blocked_words.txt")
_WORD = re.compile(r"[^\W\d_]+|\d+")

# Names from the night sky need no translation.
STARS = (
    "Altair", "Andromeda", "Antares", "Aurora", "Callisto", "Capella", "Cassiopeia", "Deneb",
    "Electra", "Luna", "Lyra", "Maia", "Mira", "Nova", "Oberon", "Orion", "Polaris", "Rigel",
    "Sirius", "Titania", "Vega",
)  # fmt: skip


def is_fit(name: str) -> bool:
    return _is_fit(name, tuple(settings.SLEEP_BLOCKED_WORDS))


def require_fit(name: str) -> None:
    """For a name that is given to others, and so cannot simply be covered."""
    if not is_fit(name):
        problem = gettext("That name has a word that is not allowed here. Choose a kinder one.")
        raise ValidationError(problem, code="unfit")


def cover_for(name: str, key: int) -> str:
    """What strangers see in place of this name, or "" if it needs none. It follows from `key`."""
    return "" if is_fit(name) else f"{STARS[key % len(STARS)]} {10 + key % 89}"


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
    # An entry without letters, such as an emoji, would otherwise match every name without any.
    return frozenset(filter(str.strip, map(_words, (*ours, *added))))


@cache
def _look_alikes(added: tuple[str, ...]) -> frozenset[str]:
    cases = (str, str.upper)
    return frozenset(f" {skeleton(case(entry))} " for entry in _entries(added) for case in cases)
