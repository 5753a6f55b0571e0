"""What a deck is, and the check that every deck of a player's own must pass."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.names import clean_name, isolated
from accounts.refusals import Declined, invalid
from games.rules.decks import Deck as Shape

MIN_SETS = 6
MAX_SETS = 100
MAX_FRONTS = 12
MAX_TEXT_LENGTH = 40
"""Of a front, a label or a deck's name."""


@dataclass(frozen=True)
class Front:
    """What a card shows. A picture has a text too, for a screen reader."""

    text: str
    picture: str | None = None


@dataclass(frozen=True)
class Set:
    """Fronts that belong together."""

    label: str
    fronts: tuple[Front, ...]


@dataclass(frozen=True)
class Deck:
    code: str
    version: int
    name: str
    sets: tuple[Set, ...]
    built_in: bool = False

    @property
    def learning(self) -> bool:
        return is_learning(self.sets)

    @property
    def shape(self) -> Shape:
        """All that the rules know of it."""
        return Shape(self.code, self.version, tuple(len(each.fronts) for each in self.sets))


class Row(NamedTuple):
    """A set as somebody wrote it, not yet checked. Messages call it by its `number`."""

    number: int
    fronts: Sequence[str]
    label: str | None = None


def is_learning(sets: Iterable[Set]) -> bool:
    """Whether a player has to know something to see which cards match."""
    return any(len(each.fronts) > 1 for each in sets)


def checked_sets(rows: Iterable[Row]) -> tuple[Set, ...]:
    """The sets of a whole deck. Raises Declined, naming the first row that is wrong."""
    numbered = []
    for row in rows:
        try:
            numbered.append((row.number, checked_set(row)))
        except Declined as problem:
            named = _("Row %(row)d: %(problem)s") % {"row": row.number, "problem": problem.message}
            raise invalid(named) from None
    _require_each_front_once(numbered)
    if not MIN_SETS <= len(numbered) <= MAX_SETS:
        message = _("A deck needs %(least)d to %(most)d rows. This one has %(count)d.")
        raise invalid(message % {"least": MIN_SETS, "most": MAX_SETS, "count": len(numbered)})
    return tuple(each for _number, each in numbered)


def checked_set(row: Row) -> Set:
    """One row, with a repeated front kept once. Raises Declined, without naming the row."""
    texts = list(dict.fromkeys(map(checked_text, row.fronts)))
    if not 1 <= len(texts) <= MAX_FRONTS:
        message = _("A row needs 1 to %(most)d cards. This one has %(count)d.")
        raise invalid(message % {"most": MAX_FRONTS, "count": len(texts)})
    label = checked_text(row.label) if row.label and row.label.strip() else texts[0]
    return Set(label, tuple(map(Front, texts)))


def checked_text(written: str) -> str:
    """A front or a label, on one line and without invisible characters. Raises Declined.

    It is cleaned like a name, so two fronts that look the same also compare as the same.
    """
    text = " ".join(written.split())
    try:
        return clean_name(text, MAX_TEXT_LENGTH)
    except ValidationError as problem:
        if problem.code == "too_long":
            message = _("“%(start)s…” is too long. A card holds %(most)d characters.")
            start = isolated("".join(filter(str.isprintable, text[:20])))
            raise invalid(message % {"start": start, "most": MAX_TEXT_LENGTH}) from None
        if problem.code == "nothing_visible":
            raise invalid(_("A card cannot be empty.")) from None
        raise invalid(_("A card has characters that cannot be shown. Type it again.")) from None


def _require_each_front_once(numbered: Iterable[tuple[int, Set]]) -> None:
    first_row: dict[Front, int] = {}
    for number, each in numbered:
        for front in each.fronts:
            if (first := first_row.setdefault(front, number)) != number:
                message = _(
                    "“%(front)s” is in row %(first)d and in row %(second)d. "
                    "A card can be in only one row."
                )
                rows = {"first": first, "second": number}
                raise invalid(message % {"front": isolated(front.text), **rows})
