"""A tournament is these rows and nothing else, so any process can carry it on."""

from datetime import datetime

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Game, Seat, WithDeck
from games.rules.setup import NO_LIMIT, Setup, setup_for
from games.rules.table import label_for


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def open(self) -> "TournamentQuerySet":
        return self.filter(ended_at=None)

    def of(self, player: int) -> "TournamentQuerySet":
        """Those that a player organises, or has entered and not left."""
        entries = Entrant.objects.filter(player=player, state__in=Entrant.STAYING)
        return self.filter(
            models.Q(organiser=player) | models.Q(pk__in=entries.values("tournament"))
        )


class Tournament(WithDeck):
    MAX_HEATS = 8
    DEFAULT_GAME, DEFAULT_HEATS, DEFAULT_ROUNDS = "pig", 4, 8
    DEFAULT_MINUTES = 20

    class Status(models.TextChoices):
        LOBBY = "lobby"
        PLAYING = "playing"
        INTERVAL = "interval"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    code = models.CharField(_("code"), max_length=7, unique=True)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="organised",
        verbose_name=_("organiser"),
    )
    group = models.ForeignKey(
        "gatherings.Group", models.SET_NULL, null=True, blank=True, related_name="tournaments"
    )
    game = models.CharField(max_length=16, default=DEFAULT_GAME)
    heats = models.PositiveSmallIntegerField(default=DEFAULT_HEATS)
    rounds = models.PositiveSmallIntegerField(
        default=DEFAULT_ROUNDS, null=True, blank=True, help_text="Empty if it has minutes."
    )
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    has_final = models.BooleanField(default=True)
    generated_names = models.BooleanField(default=False)
    has_name_list = models.BooleanField(
        default=False, help_text="Entrants pick their names from it, and outsiders see nobody."
    )

    status = models.CharField(max_length=9, choices=Status, default=Status.LOBBY)
    heat = models.PositiveSmallIntegerField(default=0, help_text="The last that was seated.")
    locked = models.BooleanField(default=False)
    held = models.BooleanField(default=False, help_text="A break: the next heat waits for its end.")
    attended_until = models.DateTimeField(
        null=True, blank=True, help_text="When the organiser counts as gone, unless seen again."
    )
    next_at = models.DateTimeField(null=True, blank=True, help_text="The end of the interval.")
    time_left = models.DurationField(
        null=True, blank=True, help_text="Of its minutes, while its clock stands still."
    )
    ends_at = models.DateTimeField(
        null=True, blank=True, help_text="When its minutes are up, while its clock runs."
    )
    heat_ends_at = models.DateTimeField(
        null=True, blank=True, help_text="When the time of the heat in play is up."
    )
    created_at = models.DateTimeField(_("made"), default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)
    version = models.PositiveIntegerField(default=0, help_text="Rises with each change.")

    objects = TournamentQuerySet.as_manager()

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [
            models.Index(
                fields=["active_at"], condition=models.Q(ended_at=None), name="open_tournaments"
            )
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    @property
    def setup(self) -> Setup:
        deck = self.deck
        ending = "fours" if deck and deck.learning else "points"
        return setup_for(self.game, ending=ending, limit=self.rounds or NO_LIMIT, deck=deck)

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None

    @property
    def last_heat(self) -> int:
        """The final counts as one more."""
        return self.heats + self.has_final

    @property
    def has_reached_final(self) -> bool:
        return self.heat > self.heats

    def is_attended(self, now: datetime) -> bool:
        return self.attended_until is not None and now < self.attended_until

    def is_organiser(self, player: int | None) -> bool:
        return player is not None and player == self.organiser_id

    def entry_of(self, player: int | None) -> "Entrant | None":
        return self.entrants.filter(player=player).first() if player else None


class Entrant(models.Model):
    class State(models.TextChoices):
        PRESENT = "present"
        AWAY = "away"
        LEFT = "left"
        REMOVED = "removed"

    STAYING = (State.PRESENT, State.AWAY)

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entries"
    )
    name = models.CharField(max_length=24, blank=True, help_text="Empty once deleted.")
    twin = models.PositiveSmallIntegerField(default=0, help_text="Tells equal names apart.")
    alias = models.BooleanField(default=False, help_text="The name is not the player's own.")
    face = models.PositiveSmallIntegerField()
    by_token = models.BooleanField(default=False)
    lot = models.PositiveIntegerField()
    state = models.CharField(max_length=7, choices=State, default=State.PRESENT)
    heats_missed = models.PositiveSmallIntegerField(default=0, help_text="Before joining.")
    carried_score = models.PositiveIntegerField(default=0, help_text="Won as half of a pair.")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="entrant_is_unique")
        ]

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        return label_for(self.name, self.twin) or gettext("Former player")

    @property
    def seats(self) -> models.QuerySet[Seat]:
        """In the records of their heats, whoever sits there now."""
        number = models.F("game__seatings__number")
        return Seat.objects.filter(game__seatings__entrant=self, number=number)


class Seating(models.Model):
    """One entrant at one heat's table, and then what they gained there."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="seatings", db_index=False)
    heat = models.PositiveSmallIntegerField()
    game = models.ForeignKey(Game, models.CASCADE, related_name="seatings")
    number = models.PositiveSmallIntegerField(help_text="Of the seat.")
    score = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="In parts of scoring.WHOLE. Empty while in play."
    )
    points = models.SmallIntegerField(default=0)
    absent = models.BooleanField(default=False, help_text="Left, or was away throughout.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrant", "heat"], name="seated_once")]
        indexes = [
            models.Index(fields=["entrant"], condition=models.Q(score=None), name="in_play_now")
        ]

    def __str__(self) -> str:
        return f"{self.entrant} in heat {self.heat}"
