"""Who needs help with what: the share of chances kept, by pupil and by set."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, TypeVar

from games.decks import library
from games.decks.contents import Deck
from games.rules.decks import Deck as Shape
from games.rules.namesakes import numbers_for
from games.rules.table import label_for
from gatherings.classes.models import ClassGame, Figures, Pupil, SchoolClass, Total

FEWEST_TO_JUDGE = 10
"""Chances. Under this there is a count, and no percentage or verdict."""
FEWEST_SLIPS = 3
"""A pupil who passed away fewer is not pointed out, even if all the others passed away none."""
HARDEST_SHOWN, PUPILS_SHOWN, SETS_TO_PRACTISE = 3, 5, 8

K = TypeVar("K")


@dataclass(slots=True)
class Count:
    chances: int = 0
    kept: int = 0

    @property
    def missed(self) -> int:
        return self.chances - self.kept

    @property
    def share(self) -> float:
        return self.kept / self.chances

    @property
    def percent(self) -> int | None:
        return round(100 * self.share) if self.chances >= FEWEST_TO_JUDGE else None


class SetName(NamedTuple):
    """A set is the same in each version of its deck that gives it the same label."""

    deck: str
    label: str


def set_names(deck: Deck) -> list[SetName]:
    """Sets that have one label are told apart as namesakes are."""
    labels = [each.label for each in deck.sets]
    return [SetName(deck.code, label) for label in map(label_for, labels, numbers_for(labels))]


def _counts() -> defaultdict[SetName, Count]:
    return defaultdict(Count)


@dataclass
class Line:
    pupil: Pupil
    total: Count = field(default_factory=Count)
    sets: defaultdict[SetName, Count] = field(default_factory=_counts)
    in_a_pair: bool = False

    @property
    def most_missed(self) -> list[tuple[SetName, Count]]:
        missed = [(name, count) for name, count in self.sets.items() if count.missed]
        return sorted(missed, key=lambda each: (-each[1].missed, each[1].kept))[:HARDEST_SHOWN]


@dataclass
class Report:
    lines: list[Line]
    sets: dict[SetName, Count]
    """In their decks' order. A deleted deck's are left out, but still count for their pupils."""
    total: Count

    @property
    def hardest(self) -> list[tuple[SetName, Count]]:
        judged = {name: n for name, n in self.sets.items() if n.percent is not None and n.missed}
        return [(name, judged[name]) for name in _least_kept_first(judged)[:HARDEST_SHOWN]]

    @property
    def to_look_at(self) -> list[Line]:
        """The lowest of those who kept less than the class did, or less than half."""
        low = [
            line
            for line in self.lines
            if line.total.percent is not None
            and line.total.missed >= FEWEST_SLIPS
            and line.total.share < max(self.total.share, 0.5)
        ]
        return sorted(low, key=lambda line: line.total.share)[:PUPILS_SHOWN]

    def hardest_of(self, deck: Deck) -> Shape:
        """The deck with only the sets that were kept least. Those never met fill any gap."""
        names = set_names(deck)
        met = {number: self.sets[name] for number, name in enumerate(names) if name in self.sets}
        # "0 of 1" says less than "3 of 30" does.
        surest_first = sorted(
            _least_kept_first(met), key=lambda n: (not met[n].missed, met[n].percent is None)
        )
        order = [*surest_first, *(n for n in range(len(names)) if n not in met)]
        chosen, shape = order[:SETS_TO_PRACTISE], deck.shape
        fronts = (count if n in chosen else 0 for n, count in enumerate(shape.fronts))
        return shape._replace(fronts=tuple(fronts))


def _least_kept_first(counts: Mapping[K, Count]) -> list[K]:
    return sorted(counts, key=lambda key: (counts[key].share, -counts[key].chances))


class _Stored(NamedTuple):
    pupil: int
    deck: str
    version: int | None
    figures: Figures


def of_class(school_class: SchoolClass, deck: str | None = None) -> Report:
    """Of all its games, or of those with one deck."""
    totals = Total.objects.filter(pupil__school_class=school_class)
    if deck is not None:
        totals = totals.filter(deck_code=deck)
    stored = (_Stored(each.pupil_id, each.deck_code, each.deck_version, each) for each in totals)
    return _add_up(school_class.pupils_in(), stored)


def of_game(game: ClassGame, pupils: Iterable[Pupil] | None = None) -> Report:
    deck, version = game.tournament.deck_code, game.tournament.deck_version
    stored = (_Stored(each.pupil_id, deck, version, each) for each in game.entries.all())
    return _add_up(game.school_class.pupils_in(game) if pupils is None else pupils, stored)


def decks_played(school_class: SchoolClass) -> list[Deck]:
    """The newest version of each deck that the class has figures for."""
    totals = Total.objects.filter(pupil__school_class=school_class).order_by("deck_code")
    found = map(library.find, totals.values_list("deck_code", flat=True).distinct())
    return [deck for deck in found if deck]


def _add_up(pupils: Iterable[Pupil], stored: Iterable[_Stored]) -> Report:
    @cache
    def names_in(code: str, version: int | None) -> dict[str, SetName]:
        deck = library.find(code, version)
        return {str(n): name for n, name in enumerate(set_names(deck) if deck else ())}

    lines = {pupil.pk: Line(pupil) for pupil in pupils}
    sets, total = _counts(), Count()
    places: dict[SetName, int] = {}
    for pupil, code, version, figures in stored:
        if (line := lines.get(pupil)) is None:
            continue
        line.in_a_pair |= figures.in_a_pair
        names = names_in(code, version)
        for number, (chances, kept) in figures.counts.items():
            counts = [total, line.total]
            if name := names.get(number):
                places[name] = int(number)
                counts += sets[name], line.sets[name]
            for count in counts:
                count.chances += chances
                count.kept += kept
    in_order = sorted(sets, key=lambda name: (name.deck, places[name]))
    return Report(list(lines.values()), {name: sets[name] for name in in_order}, total)
