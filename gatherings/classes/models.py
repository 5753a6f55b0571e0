"""No model's `str` has a name in it, since that reaches logs and the site's staff."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from gatherings.models import Entrant, Tournament


class SchoolClass(models.Model):
    CODE_LENGTH = 10
    MAX_NAME_LENGTH = 40
    MAX_PUPILS = 120
    MAX_PER_TEACHER = 30

    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    teacher = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="classes", verbose_name=_("teacher")
    )
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    deck_code = models.CharField(
        max_length=64, blank=True, help_text="As last played. Empty for the ordinary cards."
    )
    minutes = models.PositiveSmallIntegerField(
        default=Tournament.DEFAULT_MINUTES, help_text="As last played."
    )
    created_at = models.DateTimeField(_("made"), default=timezone.now)

    class Meta:
        verbose_name = _("class")
        verbose_name_plural = _("classes")
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return f"Class {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("class", args=[self.code])

    def pupils_in(self, game: "ClassGame | None" = None) -> models.QuerySet["Pupil"]:
        """Those on the list, and that game's visitors."""
        belongs = models.Q(visit=None) | models.Q(visit=game)
        return self.pupils.filter(belongs).exclude(name="")


class ClassGame(models.Model):
    """A tournament that a class played, or is playing."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="class_game"
    )
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="games")
    fours = models.PositiveIntegerField(default=0, help_text="Of the whole class.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Class game {self.pk}"


class Pupil(models.Model):
    """Remove one only with `roster.remove_pupil`."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="pupils")
    name = models.CharField(max_length=names.MAX_LENGTH, help_text="Empty while being removed.")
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


class Figures(models.Model):
    """A pupil's chances with one version of a deck, added up as each round is recorded."""

    counts = models.JSONField(
        default=dict, blank=True, help_text="By the number of the set: its chances, and those kept."
    )
    in_a_pair = models.BooleanField(default=False, help_text="Some were had on a shared device.")

    class Meta:
        abstract = True


class Entry(Figures):
    """A pupil in one game. A pair has one each, to the same entrant.

    An entrant and its seats bear the names of its entries, and no others.
    """

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="entries", db_index=False)
    game = models.ForeignKey(ClassGame, models.CASCADE, related_name="entries")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="pupil_entries")
    fours = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pupil", "game"], name="entered_once")]

    def __str__(self) -> str:
        return f"Pupil {self.pupil_id} in game {self.game_id}"


class Total(Figures):
    """Over all of a pupil's games, so that the report takes no longer as they mount up."""

    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="totals", db_index=False)
    deck_code = models.CharField(max_length=64)
    deck_version = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pupil", "deck_code", "deck_version"], name="one_total_a_deck"
            )
        ]

    def __str__(self) -> str:
        return f"Total of pupil {self.pupil_id}"
