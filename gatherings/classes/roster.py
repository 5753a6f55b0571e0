"""Making, finding and changing a class. A change raises Declined or ValidationError."""

from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import clean_name, isolated
from accounts.refusals import Declined, invalid
from games.codes import Codes
from games.models import Game, Seat
from games.rules.namesakes import free_number
from games.tables import renaming
from gatherings.classes import class_games, devices
from gatherings.classes.models import ClassGame, Pupil, SchoolClass
from gatherings.models import Tournament
from gatherings.tournaments import changes, organising

NO_SUCH_CLASS = _("There is no such class. If it is yours, log in first.")
ACCOUNTS_ONLY = _("A class needs an account, so that only you can see it. Pupils need none.")
NAME_TAKEN = _("The class already has %(name)s. Add a letter of the family name.")
CLASS_CODES = Codes(SchoolClass, SchoolClass.CODE_LENGTH, "CLASSES", NO_SUCH_CLASS)


def find(code: str, teacher_id: int | None) -> SchoolClass:
    """Somebody else's class is not found. So a code is no secret, and guesses need no limit."""
    found = SchoolClass.objects.filter(code=CLASS_CODES.read(code)).first()
    if found is None or found.teacher_id != teacher_id:
        raise Http404(str(NO_SUCH_CLASS))
    return found


def require_account(player: Player) -> None:
    if player.is_guest:
        raise Declined(403, "accounts_only", ACCOUNTS_ONLY)


def create(teacher: Player, name: str, pupils: Sequence[str]) -> SchoolClass:
    require_account(teacher)
    name, pupils = clean_name(name, SchoolClass.MAX_NAME_LENGTH), checked_names(pupils)

    def save(code: str) -> SchoolClass:
        Player.objects.select_for_update().get(pk=teacher.pk)  # So that two cannot both be last.
        if teacher.classes.count() >= SchoolClass.MAX_PER_TEACHER:
            message = _("You have %(most)d classes, which is the most. Delete one first.")
            raise invalid(message % {"most": SchoolClass.MAX_PER_TEACHER})
        made = teacher.classes.create(code=code, name=name)
        Pupil.objects.bulk_create(Pupil(school_class=made, name=each) for each in pupils)
        return made

    return CLASS_CODES.save_with_new(save)


def checked_names(written: Sequence[str]) -> list[str]:
    """The names of a whole class, as they are stored."""
    require_size(len(written))
    names: list[str] = []
    for number, each in enumerate(written, start=1):
        try:
            names.append(_free_name(each, names))
        except ValidationError as problem:
            message = _("Pupil %(number)d: %(problem)s")
            raise invalid(message % {"number": number, "problem": problem.messages[0]}) from None
    return names


def require_size(count: int) -> None:
    if not 1 <= count <= SchoolClass.MAX_PUPILS:
        message = _("A class has 1 to %(most)d pupils. This would make %(count)d.")
        raise invalid(message % {"most": SchoolClass.MAX_PUPILS, "count": count})


def rename(school_class: SchoolClass, name: str) -> None:
    name = clean_name(name, SchoolClass.MAX_NAME_LENGTH)
    SchoolClass.objects.filter(pk=school_class.pk).update(name=name)


def add_pupil(school_class: SchoolClass, name: str, visit: ClassGame | None = None) -> Pupil:
    """A visitor is offered only in the game that they `visit`."""
    with transaction.atomic():
        others = _locked_names(school_class, visit)
        require_size(len(others) + 1)
        pupil = school_class.pupils.create(name=_free_name(name, others.values()), visit=visit)
    class_games.announce_list(school_class)
    return pupil


def rename_pupil(pupil: Pupil, name: str) -> None:
    with transaction.atomic():
        others = _locked_names(pupil.school_class, pupil.visit)
        others.pop(pupil.pk, None)
        Pupil.objects.filter(pk=pupil.pk).update(name=_free_name(name, others.values()))
    _show_in_games(pupil)


def remove_pupil(pupil: Pupil) -> None:
    """Erases all that is known of a pupil. After a fault half-way, it can be done again."""
    Pupil.objects.filter(pk=pupil.pk).update(name="")  # Now nobody can pick it or be seated as it.
    _show_in_games(pupil)
    pupil.delete()


def _show_in_games(pupil: Pupil) -> None:
    class_games.announce_list(pupil.school_class)  # Which also waits for whoever is picking it.
    for key in list(pupil.entries.values_list("game", flat=True)):
        with changes.locked(key) as tournament:
            for entrant in tournament.entrants.filter(pupil_entries__pupil=pupil):
                if tournament.is_over or entrant.pupil_entries.exclude(pupil__name=""):
                    class_games.name_after_pupils(entrant)
                else:
                    devices.retire(entrant)
            changes.publish(tournament)


def delete(school_class: SchoolClass) -> None:
    """With its games and their records. Deleting an account comes here too."""
    school_class.pupils.update(name="")
    for key in class_games.open_games(school_class).values_list("pk", flat=True):
        organising.call_off(key)
    played = Tournament.objects.filter(class_game__school_class=school_class)
    for tournament in played:
        heats = Game.objects.filter(seatings__entrant__tournament=tournament)
        renaming.label_seats(Seat.objects.filter(game__in=heats), "", 0)  # In the store too.
        with transaction.atomic():
            Game.objects.filter(pk__in=list(heats.values_list("pk", flat=True))).delete()
            tournament.delete()
    school_class.delete()


def _locked_names(school_class: SchoolClass, visit: ClassGame | None) -> dict[int, str]:
    """By pupil. Other changes to the class wait until this transaction ends."""
    if not SchoolClass.objects.select_for_update(no_key=True).filter(pk=school_class.pk).first():
        raise Http404(str(NO_SUCH_CLASS))
    playing = ClassGame.objects.filter(school_class=school_class, tournament__ended_at=None)
    return dict(school_class.pupils_in(visit or playing.last()).values_list("pk", "name"))


def _free_name(written: str, others: Iterable[str]) -> str:
    """Pupils will pick their own name from the list, so no two may look alike."""
    name = clean_name(written)
    if free_number(name, others):
        raise ValidationError(NAME_TAKEN % {"name": isolated(name)})
    return name
