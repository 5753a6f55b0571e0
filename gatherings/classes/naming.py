"""From a pupil's name in a school's list to the least of it that tells them from the others."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import count, dropwhile, takewhile
from typing import NamedTuple

from accounts.names import MAX_LENGTH
from games.rules.namesakes import free_number

# They begin a family name, as in "Del Monte" and "van der Berg".
PARTICLES = {
    *("al", "da", "dal", "dalla", "das", "de", "degli", "dei", "del", "dell", "della", "delle"),
    *("den", "der", "di", "do", "dos", "du", "el", "la", "le", "lo", "mac", "san", "van", "von"),
}
NUMBERING = re.compile(r"^[\W\d_]*[.)\]•*·–-]")


class Name(NamedTuple):
    first: str
    family: str = ""


def name_in(cell: str) -> str:
    """Without a number before it, or a date or an address after it. Empty if there is no name."""
    if ":" in cell:  # Such as "Teacher: Ms Hill".
        return ""
    words = NUMBERING.sub("", unicodedata.normalize("NFC", cell[:200])).split()
    from_name = dropwhile(lambda word: not _is_word(word), words)
    return " ".join(takewhile(_is_word, from_name)).strip(",")


def _is_word(word: str) -> bool:
    return word.lstrip("'’")[:1].isalpha() and "@" not in word


def says_its_order(whole: str) -> Name | None:
    """As "North, Ada" and "NORTH Ada" do."""
    family, comma, first = whole.partition(",")
    if comma:
        return Name(first.strip(), family.strip())
    capitals = [word for word in whole.split() if word.isupper()]
    others = [word for word in whole.split() if not word.isupper()]
    is_more_than_initials = any(len(word) > 2 and "." not in word for word in capitals)
    return Name(" ".join(others), " ".join(capitals)) if others and is_more_than_initials else None


def split(whole: str, family_first: bool) -> Name:
    if name := says_its_order(whole):
        return name
    words = whole.split()
    if not family_first or len(words) < 2:
        return Name(" ".join(words[:1]), " ".join(words[1:]))
    length = 1 + len(list(takewhile(lambda word: word.lower() in PARTICLES, words[:-2])))
    return Name(" ".join(words[length:]), " ".join(words[:length]))


def short_names(names: Sequence[Name]) -> list[str]:
    """Such as "Ada" and "Uma P.". Those whom no family name tells apart get a number."""
    # In a list that is not all in capitals, "AJ" is meant so.
    all_capitals = all(name.first == name.first.upper() for name in names)
    names = [
        Name(_in_usual_case(first) if all_capitals or len(first) > 2 else first, family)
        for first, family in names
    ]
    labels: list[str] = []
    for name in names:
        rivals = [other.family for other in names if free_number(name.first, [other.first])]
        ending = _telling_start(_in_usual_case(name.family), rivals)
        numbered = (_fitted(name.first, each) for each in _with_numbers(ending))
        labels.append(next(label for label in numbered if not free_number(label, labels)))
    return labels


def _with_numbers(ending: str) -> Iterator[str]:
    yield ending
    yield from (f"{ending} ({number})" for number in count(2))


def _in_usual_case(text: str) -> str:
    return text.title() if text.isupper() or text.islower() else text


def _telling_start(family: str, rivals: Sequence[str]) -> str:
    others = {rival.casefold() for rival in rivals} - {family.casefold()}
    if not others:
        return ""
    for length in range(1, min(len(family), MAX_LENGTH // 2)):
        start = family[:length]
        if start[-1].isalpha() and not any(each.startswith(start.casefold()) for each in others):
            return f"{start}."
    return family[: MAX_LENGTH // 2]


def _fitted(first: str, ending: str) -> str:
    """Too long a name loses its later first names, and then its last letters."""
    ending = f" {ending.strip()}".rstrip()
    room = MAX_LENGTH - len(ending)
    if len(first) > room:
        first = first[: room + 1].rsplit(" ", 1)[0][:room]
    return first + ending
