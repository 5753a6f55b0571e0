"""What may be a player's name."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 24
# Tibetan and pointed Hebrew put up to four marks on a letter. Unicode's UTS 39 stops there too.
MAX_STACKED_MARKS = 4
# Cleaning shortens a name, but nobody means this much text as one.
_MAX_RAW_LENGTH = 20 * MAX_LENGTH

# Invisible, but they shape their neighbours: in Persian, Indic and Mongolian words, and in emoji.
JOINERS = "\u200c\u200d\u180e"
# Control characters, line and paragraph separators, and lone surrogates.
_REFUSED_CATEGORIES = {"Cc", "Zl", "Zp", "Cs"}
# Drawn as nothing, although Unicode files them as letters, marks, symbols or unassigned.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u2065\u2800\u3164\ufdd0-\ufdef\uffa0\ufff0-\ufff8\ufffc"
    "\ufffe\uffff\U0001d159\U000e0000-\U000e00ff\U000e01f0-\U000e0fff]"
)
# The flag of Wales, say, is a black flag and then invisible letters that spell the place.
_FLAG_OR_CHARACTER = re.compile("\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f|.")


def clean_name(raw: str, limit: int = MAX_LENGTH) -> str:
    """The name as it is stored and shown. Raises ValidationError if there is none to be had."""
    text = raw.strip()
    if len(text) > _MAX_RAW_LENGTH:
        raise _too_long(limit)
    if any(unicodedata.category(character) in _REFUSED_CATEGORIES for character in text):
        raise ValidationError(
            _("A name cannot contain line breaks or other control characters."), code="control"
        )
    text = "".join(filter(_belongs, _FLAG_OR_CHARACTER.findall(text)))
    text = " ".join(filter(None, (word.lstrip(JOINERS) for word in text.split())))
    # Normalising splits a few Indic and Hebrew letters, which must not push a name over the limit.
    name = min(unicodedata.normalize("NFC", text), text, key=len)
    if not any(map(_is_visible, name)):
        raise ValidationError(
            _("A name needs at least one visible character."), code="nothing_visible"
        )
    if len(name) > limit:
        raise _too_long(limit)
    if _tallest_stack(name) > MAX_STACKED_MARKS:
        raise ValidationError(_("That name has too many accents on one letter."), code="stacked")
    return name


def isolated(name: str) -> str:
    """For plain text, what <bdi> is for a page: the name cannot reorder the words around it."""
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def _too_long(limit: int) -> ValidationError:
    return ValidationError(
        _("A name can have at most %(limit)d characters."),
        code="too_long",
        params={"limit": limit},
    )


def _belongs(piece: str) -> bool:
    """False for direction overrides and other invisible characters that join nothing."""
    if len(piece) > 1 or piece in JOINERS:
        return True
    return unicodedata.category(piece) != "Cf" and not _BLANK.match(piece)


def _is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    # An emoji newer than this Python counts as unassigned.
    return category[0] in "LNPS" or category == "Cn"


def _tallest_stack(name: str) -> int:
    tallest = height = 0
    for character in unicodedata.normalize("NFD", name):
        if unicodedata.category(character) in ("Mn", "Me"):
            height += 1
        elif character not in JOINERS:
            height = 0
        tallest = max(tallest, height)
    return tallest
