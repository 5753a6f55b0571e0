"""No model's `str` has a name in it, since that reaches logs and the site's staff."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts import names
from gatherings.models import Entrant, Seating, Tournament


class SchoolClass(models.Model):
    CODE_LENGTH = 10
    MAX_NAME_LENGTH = 40
    MAX_PUPILS = 120
    MAX_PER_TEACHER = 30

    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="classes")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    deck_code = models.CharField(
        max_length=64, blank=True, help_text="As last played. Empty for the ordinary cards."
    )
    minutes = models.PositiveSmallIntegerField(
        default=Tournament.DEFAULT_MINUTES, help_text="As last played."
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return f"Class {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("class", args=[self.code])


class ClassGame(models.Model):
    """A tournament that a class played, or is playing."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="class_game"
    )
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="games")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Class game {self.pk}"


class Pupil(models.Model):
    """Remove one only with `roster.remove_pupil`."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="pupils")
    name = models.CharField(max_length=names.MAX_LENGTH)
    visit = models.ForeignKey(
        ClassGame,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="visitors",
        help_text="For a visitor, the only game that offers their name.",
    )

    class Meta:
        ordering = ["pk"]  # As in the teacher's list.

    def __str__(self) -> str:
        return f"Pupil {self.pk}"


class Entry(models.Model):
    """The entrant that a pupil is in one game. A pair has one each, to the same entrant.

    An entrant and its seats bear the names of its entries, and no others.
    """

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="entries", db_index=False)
    game = models.ForeignKey(ClassGame, models.CASCADE, related_name="entries")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="pupil_entries")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pupil", "game"], name="entered_once")]

    def __str__(self) -> str:
        return f"Pupil {self.pupil_id} in game {self.game_id}"


class PupilSeat(models.Model):
    """Where a pupil sat in one heat. Their figures are read from here, as pairs can change."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="seats", db_index=False)
    seating = models.ForeignKey(Seating, models.CASCADE, related_name="pupil_seats")
    shared = models.BooleanField(default=False, help_text="With another pupil.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pupil", "seating"], name="pupil_sat_once")]

    def __str__(self) -> str:
        return f"Pupil {self.pupil_id} at seating {self.seating_id}"
