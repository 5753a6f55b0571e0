"""Opening a class game, and showing its pupils' names as the class's list has them."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.names import MAX_LENGTH
from accounts.refusals import invalid
from gatherings.classes.models import ClassGame, Entry, Pupil, SchoolClass
from gatherings.models import Entrant, Tournament
from gatherings.tournaments import changes, naming, organising

FIXED_CHOICES = {"game": "pig", "has_final": False, "generated_names": False, "group": None}
JOINER = " & "


@transaction.atomic
def open_game(school_class: SchoolClass, **choices: Any) -> Tournament:
    """`choices` are a tournament's. The class remembers the deck and the minutes."""
    if any(choices.get(name, fixed) != fixed for name, fixed in FIXED_CHOICES.items()):
        raise invalid(_("A class game is Pig, with no final, no made-up names and no group."))
    if not choices.keys() & {"minutes", "heats", "rounds"}:
        choices["minutes"] = school_class.minutes
    choices |= FIXED_CHOICES
    tournament = organising.create(school_class.teacher, has_name_list=True, **choices)
    school_class.games.create(tournament=tournament)
    SchoolClass.objects.filter(pk=school_class.pk).update(
        deck_code=tournament.deck_code, minutes=tournament.minutes or school_class.minutes
    )
    return tournament


def open_games(school_class: SchoolClass) -> QuerySet[Tournament]:
    return Tournament.objects.open().filter(class_game__school_class=school_class).order_by("pk")


def free_pupils(game: ClassGame) -> QuerySet[Pupil]:
    taken = game.entries.filter(entrant__state__in=Entrant.STAYING)
    return game.school_class.pupils_in(game).exclude(pk__in=taken.values("pupil"))


def seat_name(names: Sequence[str]) -> str:
    """Such as "Ada & Bo". Where that is too long for a seat, the longer name gives way first."""
    if len(names) < 2:
        return "".join(names)
    first, second = names
    room = MAX_LENGTH - len(JOINER)
    first = _cut(first, max(room - len(second), room // 2))
    return first + JOINER + _cut(second, room - len(first))


def _cut(name: str, most: int) -> str:
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"


def name_after_pupils(entrant: Entrant) -> None:
    """And save, in a locked tournament. Its seats follow once that is committed."""
    entries = Entry.objects.filter(entrant=entrant).exclude(pupil__name="").order_by("pupil")
    naming.give_name(entrant, seat_name(list(entries.values_list("pupil__name", flat=True))))


def announce_list(school_class: SchoolClass) -> None:
    """Open pages show the free names, so a change to the list is a change to its games."""
    for key in open_games(school_class).values_list("pk", flat=True):
        with changes.locked(key) as tournament:
            changes.publish(tournament)
