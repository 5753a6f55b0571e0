"""When two names count as one: `fold` for those typed alike, `skeleton` for those that look alike.

Both are stored with every account, so a change to either needs a data migration.
"""

import re
from functools import cache
from unicodedata import normalize

from anyascii import anyascii

from accounts.names import JOINERS

# Joiners and variation selectors change how a name is drawn, not which name it is.
_SHAPING = re.compile(f"[{JOINERS}\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Keyboards disagree about these: Turkish has a dotless i, and phones curl an apostrophe.
_KEYBOARD_HABITS = str.maketrans("ı‘’", "i''")
# What the Turkish capital İ folds to.
_DOTTED_I = re.compile("i\u0307+")
# Stands in for the letter while the others are folded. No name has a control character.
_CAPITAL_L = "\0"


def fold(name: str) -> str:
    """The name without its letter case, character width, normal form or spare spaces."""
    text = _plain(_plain(name).casefold()).translate(_KEYBOARD_HABITS)
    return normalize("NFC", " ".join(_DOTTED_I.sub("i", text).split()))


def skeleton(name: str) -> str:
    """The name with each character replaced by the one that it can be mistaken for (UTS 39)."""
    # A capital I passes for a small l. Were L folded too, Ian would pass for Lan.
    text = _to_prototypes(name).replace("L", _CAPITAL_L)
    # Once for each case: a Cyrillic capital En passes for H, but its small form not for h.
    return _to_prototypes(fold(text)).replace(_CAPITAL_L, "L")


def look_alike(one: str, other: str) -> bool:
    """Whether they pass for each other as they are, or when both are put in the same case."""
    cases = (str, str.lower, str.title)
    return any(skeleton(case(one)) == skeleton(case(other)) for case in cases)


def skeletons_near(name: str) -> set[str]:
    """Where to look for this name's look-alikes. Case matters to a skeleton."""
    return {skeleton(form) for form in (name, name.lower(), name.title(), name.upper())}


def search_key(name: str) -> str:
    """In plain small letters and without spaces, as whoever searches may type it. Not stored."""
    return "".join(anyascii(fold(name)).lower().split())


def _plain(text: str) -> str:
    return normalize("NFKD", _SHAPING.sub("", text))


def _to_prototypes(text: str) -> str:
    # Before decomposing as well, or a lunate sigma, which passes for c, would become a sigma.
    text = normalize("NFD", text).translate(_prototypes())
    return normalize("NFD", _plain(text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """Unicode's table of confusables, from the library's list of it in both directions."""
    from confusable_homoglyphs.utils import load

    # The library wraps right-to-left characters in direction marks.
    alike = {
        text.strip("\u200e"): [other["c"].strip("\u200e") for other in others]
        for text, others in load("confusables.json").items()
    }

    def precedence(text: str) -> tuple[int, int, str]:
        return -len(alike[text]), -len(text), text

    return {
        ord(text): min(text, *others, key=precedence)
        for text, others in alike.items()
        if len(text) == 1
    }
