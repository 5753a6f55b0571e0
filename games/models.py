"""The record of every table. Live play is in the engine's store; `records` keeps these in step."""

from collections.abc import Iterable
from itertools import cycle

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import bot_names
from games.catalogue import GAME_NAMES
from games.rules.cards import Card
from games.rules.decks import Deck
from games.rules.round import ring_of, split_cards
from games.rules.setup import Setup
from games.rules.table import Reason, label_for, reason_for

SETUP_COLUMNS = ["preset" if name == "game" else name for name in Setup._fields]


class BotLevel(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")
    EXPERT = "expert", _("Expert")
    MASTER = "master", _("Master")


class GameQuerySet(models.QuerySet["Game"]):
    def held_by(self, player: int, **seat: bool) -> "GameQuerySet":
        """Those that a player presents, or where they have a seat like `seat`."""
        seats = Seat.objects.filter(player=player, **seat).values("game")
        return self.filter(models.Q(presenter=player) | models.Q(pk__in=seats))

    def open(self) -> "GameQuerySet":
        return self.filter(status__in=[Game.Status.LOBBY, Game.Status.PLAYING])


class WithDeck(models.Model):
    """One version of a deck, as the rules know it."""

    deck_code = models.CharField(
        max_length=64, blank=True, default="", help_text="Empty for the ordinary cards."
    )
    deck_version = models.PositiveIntegerField(null=True, blank=True)
    deck_fronts = models.JSONField(
        null=True, blank=True, help_text="How many each set has. They outlive the deck."
    )

    class Meta:
        abstract = True

    @property
    def deck(self) -> Deck | None:
        if self.deck_version is None or self.deck_fronts is None:
            return None
        return Deck(self.deck_code, self.deck_version, tuple(self.deck_fronts))

    @deck.setter
    def deck(self, deck: Deck | None) -> None:
        self.deck_code = deck.code if deck else ""
        self.deck_version = deck.version if deck else None
        self.deck_fronts = list(deck.fronts) if deck else None


class Game(WithDeck):
    """One table, and the one match that is played at it."""

    class Status(models.TextChoices):
        LOBBY = "lobby", _("Waiting")
        PLAYING = "playing", _("In play")
        FINISHED = "finished", _("Finished")
        ABANDONED = "abandoned", _("Abandoned")

    code = models.CharField(_("code"), max_length=6, unique=True)
    status = models.CharField(
        _("status"), max_length=9, choices=Status, default=Status.LOBBY, db_index=True
    )
    size = models.PositiveSmallIntegerField(_("seats"))
    limit = models.PositiveSmallIntegerField(_("match length"))
    turn_seconds = models.PositiveSmallIntegerField()
    public = models.BooleanField(_("public"), default=False)
    no_drumming = models.BooleanField(default=False)
    rated = models.BooleanField(_("rated"), default=False)
    preset = models.CharField(_("game"), max_length=16, default="sleep")
    passing = models.CharField(max_length=16, default="turns")
    signal = models.CharField(max_length=16, default="loud")
    false_call = models.CharField(max_length=16, default="free")
    ending = models.CharField(max_length=16, default="limit")
    quick = models.BooleanField(default=False)
    stage = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Of the ladder.")
    day = models.DateField(null=True, blank=True, help_text="Of the daily game.")
    practice = models.BooleanField(default=False, help_text="Not the try that counts for its day.")
    deals_seen = models.PositiveSmallIntegerField(
        default=0, help_text="Of a daily game's unfinished round. A rebuilt table deals the next."
    )
    spare_deals = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Left for a lost connection. Empty for no limit."
    )
    listed = models.BooleanField(default=False, help_text="Public, open and not deserted.")
    paused = models.BooleanField(default=False, help_text="By the host.")
    host = models.PositiveSmallIntegerField(
        default=0, null=True, blank=True, help_text="The host's seat, if there is one."
    )
    presenter = models.BigIntegerField(
        null=True, blank=True, help_text="The player who hosts it without a seat."
    )
    reserved_by = models.CharField(
        max_length=40,
        blank=True,
        default="",
        help_text="The path of the page that gave out its seats.",
    )
    members_only = models.BooleanField(
        default=False, help_text="Only those in its event see it, and it is in nobody's history."
    )
    removed = models.JSONField(default=list, blank=True, help_text="Players sent away by the host.")
    locked = models.BooleanField(default=False, help_text="By the host.")
    renamed = models.JSONField(
        null=True, blank=True, help_text="Players and the host's names for them, while it is open."
    )
    on_big_screen = models.BooleanField(default=False, help_text="It has been shown on one.")
    screened = models.BooleanField(
        default=False, help_text="Private, but its people met as strangers."
    )
    voided = models.BooleanField(_("voided"), default=False)
    """By an operator: it counts for no rating."""
    first_dealer = models.PositiveSmallIntegerField(null=True, blank=True)
    previous = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch"
    )
    created_at = models.DateTimeField(_("made"), default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(_("started"), null=True, blank=True)
    ends_at = models.DateTimeField(
        null=True, blank=True, help_text="If it is played for a time. Its limit is then 0."
    )
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)
    version = models.BigIntegerField(
        default=0, help_text="Live states up to this version are recorded, or void."
    )

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            models.Index(
                fields=["created_at"], condition=models.Q(listed=True), name="listed_games"
            ),
            models.Index(
                fields=["presenter"],
                condition=models.Q(presenter__isnull=False),
                name="presented_games",
            ),
            models.Index(fields=["day"], condition=models.Q(day__isnull=False), name="daily_games"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["quick"],
                condition=models.Q(quick=True, status="lobby"),
                name="one_quick_match_waiting",
            )
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def among_strangers(self) -> bool:
        return self.public or self.quick or self.screened

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.ABANDONED)

    @property
    def title(self) -> str:
        """The name of what is played."""
        return str(GAME_NAMES[self.setup.game])

    @property
    def setup(self) -> Setup:
        return Setup(*(getattr(self, column) for column in SETUP_COLUMNS))

    @setup.setter
    def setup(self, setup: Setup) -> None:
        for column, value in zip(SETUP_COLUMNS, setup, strict=True):
            setattr(self, column, value)


class Seat(models.Model):
    """A taken seat. A free one has no row.

    The figures from `outcome` down are summed up by `outcomes.settle` when the match ends. They
    belong to the seat, not to the player, so they follow a guest who logs in to an account.
    """

    class Outcome(models.TextChoices):
        WON = "won", _("Won")
        SHARED = "shared", _("Shared win")
        LOST = "lost", _("Lost")
        ABANDONED = "abandoned", _("Abandoned")

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="seats",
        db_index=False,
        verbose_name=_("player"),
    )
    name = models.CharField(_("name"), max_length=24, blank=True)
    """Empty once deleted."""
    twin = models.PositiveSmallIntegerField(default=0, help_text="Tells equal names apart.")
    alias = models.BooleanField(default=False, help_text="The name does not follow the player's.")
    bot = models.CharField(_("bot"), max_length=6, choices=BotLevel, blank=True)
    by_token = models.BooleanField(_("by token"), default=False)
    left = models.BooleanField(default=False)
    awaited = models.BooleanField(default=False, help_text="Has yet to come to this table.")
    kept_for = models.BigIntegerField(
        null=True, blank=True, help_text="The player who may take the seat from this bot."
    )
    screen = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="For a companion, the seat whose screen they shared."
    )
    caught = models.PositiveSmallIntegerField(default=0)
    won = models.BooleanField(default=False)
    earlier_wins = models.PositiveIntegerField(default=0, help_text="The evening's tally so far.")
    face = models.PositiveSmallIntegerField(default=0)
    head_start_ms = models.PositiveSmallIntegerField(default=0)
    fours = models.PositiveSmallIntegerField(default=0)
    points = models.SmallIntegerField(default=0)
    quickest_ms = models.PositiveIntegerField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(_("position"), null=True, blank=True)
    """From 1, and shared by level seats. Empty until settled."""
    same_person_as = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The seat of the account that its guest logged in to."
    )
    former_rating = models.ForeignKey(
        "Rating",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        help_text="Of an account that was deleted during the match.",
    )

    outcome = models.CharField(_("result"), max_length=9, choices=Outcome, blank=True)
    played_at = models.DateTimeField(null=True, blank=True, help_text="When the match started.")
    absent = models.BooleanField(_("absent at the end"), default=False)
    """Not there when the match ended."""
    bots_met = models.CharField(max_length=32, blank=True, help_text="Their levels, with spaces.")
    own_rounds = models.PositiveSmallIntegerField(default=0, help_text="Without a stand-in.")
    own_caught = models.PositiveSmallIntegerField(default=0, help_text="In those rounds.")
    expected_caught = models.FloatField(default=0, help_text="In those rounds, by chance alone.")
    opened = models.PositiveSmallIntegerField(default=0)
    false_calls = models.PositiveIntegerField(default=0)
    times = models.TextField(blank=True, help_text="The reactions that count, with spaces.")
    quiet_times = models.TextField(
        blank=True, default="", help_text="Those to a quiet sign, kept apart."
    )
    preset = models.CharField("game", max_length=16, default="sleep")

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        ordering = ["number"]
        # One player's seats lie scattered among everybody's. These hold all that history and stats
        # read of them and of their opponents, so that neither page has to visit the rows.
        indexes = [
            models.Index(
                fields=[
                    *("player", "played_at", "game", "id", "preset", "outcome", "place"),
                    *("own_rounds", "own_caught", "expected_caught", "opened", "false_calls"),
                    *("bots_met", "times", "quiet_times"),
                ],
                name="seats_of_a_player",
            ),
            models.Index(
                fields=["game", "player", "place", "name", "twin", "bot", "alias", "awaited", "id"],
                name="seats_at_a_table",
            ),
        ]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="seat_is_unique")]

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        name = bot_names.translated(self.name) if self.bot else self.name
        return label_for(name, self.twin) or gettext("Former player")


class Round(models.Model):
    """A finished round. Its table's way of passing plays it again from its seed and its moves."""

    class Format(models.IntegerChoices):
        CARDS = 1, "Only the cards, passed by turns"
        MOVES = 2, "The seat and the card of each move"

    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    dealer = models.PositiveSmallIntegerField()
    seed = models.CharField(max_length=32)
    given = models.TextField(blank=True, help_text="The cards passed, in order, run together.")
    opener = models.PositiveSmallIntegerField(null=True, blank=True)
    caught = models.PositiveSmallIntegerField()
    by_lot = models.BooleanField(default=False)
    ended_at = models.DateTimeField()
    format = models.PositiveSmallIntegerField(choices=Format, default=1)
    movers = models.TextField(blank=True, default="", help_text="A digit a move.")
    sat_out = models.CharField(max_length=8, blank=True, default="", help_text="A digit a seat.")
    opened_after = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The moves made before the race. Empty for all of them."
    )
    false_call = models.BooleanField(default=False)
    automatic = models.JSONField(
        null=True, blank=True, help_text="With a deck: the moves of a clock or a stand-in, from 0."
    )
    forfeits = models.JSONField(
        null=True, blank=True, help_text="Each as its seat, the odd card and the moves before it."
    )
    chances = models.JSONField(
        null=True, blank=True, help_text="With a learning deck: each as seat, set and whether kept."
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="round_is_unique")]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def passes(self) -> int:
        return len(self.given) // 2

    @property
    def out(self) -> tuple[int, ...]:
        return tuple(map(int, self.sat_out))

    @property
    def moves(self) -> list[tuple[int, Card]]:
        seats: Iterable[int] = map(int, self.movers)
        if self.format == self.Format.CARDS:
            seats = cycle(ring_of(self.dealer, self.game.size))
        return list(zip(seats, split_cards(self.given), strict=False))

    @property
    def reason(self) -> Reason:
        return reason_for(self.by_lot, self.false_call)


class Reaction(models.Model):
    """How one seat in play did in one round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="reactions")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="reactions")
    milliseconds = models.PositiveIntegerField(
        null=True, blank=True, help_text="Credited. Empty for the opener and for no call."
    )
    arrival = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The place of its call, from 0. Empty for no call."
    )
    false_calls = models.PositiveIntegerField(default=0)
    stood_in = models.BooleanField(default=False, help_text="A bot ran the race for a person.")
    had_four = models.BooleanField(default=False, help_text="As the race opened.")
    late_ms = models.PositiveIntegerField(
        null=True, blank=True, help_text="Credited to a call that came just after the result."
    )
    penalised = models.BooleanField(
        default=False, help_text="Its time is the penalty for button mashing, and was not measured."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "seat"], name="reaction_is_unique")]

    def __str__(self) -> str:
        return f"{self.seat} in {self.round}"

    @property
    def time(self) -> int | None:
        """How long the seat took, whether or not the round waited for it."""
        return self.late_ms if self.milliseconds is None else self.milliseconds


class Rating(models.Model):
    """One player's strength. It outlives them, nameless, so that others' ratings can be rebuilt."""

    SETTLED_AFTER = 5

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="rating",
        verbose_name=_("player"),
    )
    mu = models.FloatField(help_text="The estimate of skill.")
    sigma = models.FloatField(help_text="How uncertain that estimate is.")
    points = models.IntegerField(_("points"), db_index=True)
    """What players see."""
    matches = models.PositiveIntegerField(_("matches"), default=0)
    wins = models.PositiveIntegerField(_("wins"), default=0)

    class Meta:
        verbose_name = _("rating")
        verbose_name_plural = _("ratings")

    def __str__(self) -> str:
        return str(self.points)

    @property
    def matches_to_go(self) -> int:
        """While there are any, the rating is provisional and has no rank."""
        return max(0, self.SETTLED_AFTER - self.matches)


class RatingChange(models.Model):
    """What one match did to one rating. Keys rise in the order in which matches were rated."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="rating_change")
    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes")
    points = models.IntegerField(help_text="After the match.")
    gain = models.IntegerField()
    by_places = models.BooleanField(
        default=True, help_text="Off if 1.0.0 rated it: it is then rated again."
    )

    def __str__(self) -> str:
        return f"{self.gain:+}".replace("-", "\N{MINUS SIGN}") if self.gain else "±0"
