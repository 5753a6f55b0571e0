import secrets
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import decency, likeness, names

# Folding spells out ligatures, and the longest of them has 18 letters.
_MAX_FOLDED_LENGTH = 18 * names.MAX_LENGTH

NAME_TAKEN = _("That name is taken, or looks too much like one that is.")
NAME_LOCKED = _("Whoever runs this site has set your name, and only they can change it.")


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        """Find an account by its name, however that is typed."""
        folded = likeness.fold(username or "")
        former = models.Q(former_username=folded) & ~models.Q(former_username="")
        return self.filter(username=folded).first() or self.get(former)

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(name=names.clean_name(username), **fields)
        decency.require_unreserved(player.name)
        player.check_name_is_free(player.name)
        player.set_password(password)
        player.save(using=self._db)
        return player

    def create_superuser(
        self, username: str, password: str | None = None, **fields: Any
    ) -> "Player":
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)


class Player(AbstractBaseUser, PermissionsMixin):
    """An account or a guest. A guest has no password, and a name that others may share."""

    name = models.CharField(_("name"), max_length=names.MAX_LENGTH)
    # The next two follow from the name (see `save`), so that no database's collation has a say.
    username = models.CharField(_("name"), max_length=_MAX_FOLDED_LENGTH, unique=True)
    skeleton = models.TextField(unique=True, editable=False)
    email = models.EmailField(_("e-mail"), blank=True, db_index=True)
    is_guest = models.BooleanField(_("guest"), default=False)
    owner = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        editable=False,
        related_name="companions",
        verbose_name=_("added by"),
    )
    """Of a companion: see `accounts.companions`."""
    is_active = models.BooleanField(_("active"), default=True)
    is_staff = models.BooleanField(_("staff"), default=False)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now)
    face = models.PositiveSmallIntegerField(default=0, help_text="0 until chosen.")
    name_locked = models.BooleanField(_("name locked"), default=False)
    public_page = models.BooleanField(
        default=True, help_text="With it, a rated player is on the leaderboard and has a page."
    )
    mail_language = models.CharField(max_length=8, blank=True, default="", editable=False)
    """Of staff: the language in which they last read the operator's page."""
    former_username = models.CharField(
        max_length=_MAX_FOLDED_LENGTH,
        blank=True,
        default="",
        db_index=True,
        editable=False,
        help_text="Still logs in, after an operator has reset the name.",
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.CheckConstraint(
                condition=models.Q(owner=None) | models.Q(is_guest=True),
                name="a_companion_is_a_guest",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.email = self.email.lower()
        if not self.is_guest:
            self.username = likeness.fold(self.name)
            self.skeleton = likeness.skeleton(self.name)
        elif not self.username:
            # Random, so that a guest stands in nobody's way.
            self.username = self.skeleton = secrets.token_hex(16)
        if "name" in (fields := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*fields, "username", "skeleton"}
        super().save(*args, **kwargs)

    def get_short_name(self) -> str:
        return self.name

    @property
    def name_cover(self) -> str:
        """A made-up name for strangers to see, if theirs has a blocked word. Otherwise empty."""
        return decency.replacement_name(self.name, self.pk)

    @property
    def public_name(self) -> str:
        return self.name_cover or self.name

    @property
    def is_listed(self) -> bool:
        """On the leaderboard, and so with a page that anybody can open."""
        return self.is_active and self.public_page and hasattr(self, "rating")

    def companion_called(self, name: str) -> "Player | None":
        """However the name is typed."""
        folded = likeness.fold(name)
        found = self.companions.order_by("pk")
        return next((each for each in found if likeness.fold(each.name) == folded), None)

    def check_may_be_called(self, name: str) -> None:
        if self.name_locked and name != self.name:
            raise ValidationError(NAME_LOCKED, code="locked")

    def check_name_is_free(self, name: str) -> None:
        """Raise ValidationError if another account has this name, or one that passes for it."""
        others = Player.objects.exclude(pk=self.pk)
        near = others.filter(skeleton__in=likeness.skeletons_near(name))
        folded = likeness.fold(name)
        logs_in = models.Q(username=folded) | models.Q(former_username=folded)
        if others.filter(logs_in).exists() or any(
            likeness.look_alike(name, other.name) for other in near
        ):
            raise ValidationError(NAME_TAKEN, code="taken")


class Token(models.Model):
    """Lets a program act as a player. Only the digest of its secret is kept."""

    MAX_LABEL_LENGTH = 40

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    label = models.CharField(_("label"), max_length=MAX_LABEL_LENGTH, blank=True)
    created_at = models.DateTimeField(_("made"), default=timezone.now)
    form_id = models.UUIDField(
        null=True, editable=False, help_text="Of the form that asked for it."
    )

    class Meta:
        ordering = ["created_at", "pk"]
        verbose_name = _("token")
        verbose_name_plural = _("tokens")

    def __str__(self) -> str:
        return self.label or f"Token {self.pk}"


class GuestKey(models.Model):
    """What a guest types in another browser to be themselves there: see `accounts.keys`."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="key")
    # Not a digest, because its guest may ask to see it again. Django keeps session keys so too.
    secret = models.CharField(max_length=12, unique=True)
    session_key = models.CharField(max_length=40, help_text="Of the browser that was shown it.")

    def __str__(self) -> str:
        return f"Key of {self.player}"


class GivenName(models.Model):
    """A host or an organiser has called somebody this, and answers for it if it is reported."""

    giver = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="names_given")
    bearer = models.ForeignKey(Player, models.CASCADE, related_name="names_received")
    name = models.CharField(max_length=names.MAX_LENGTH)

    def __str__(self) -> str:
        return self.name


class NameReport(models.Model):
    """Somebody has asked the operator to look at a name. They write nothing themselves."""

    class Kind(models.TextChoices):
        OWN = "own", _("The player’s own")
        GIVEN = "given", _("Given to somebody else")
        GROUP = "group", _("Of a group")
        DECK = "deck", _("Of a deck")

    player = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="reports", verbose_name=_("chosen by")
    )
    """Who chose the name. Empty if the site did, or if that is not known."""
    name = models.CharField(_("name as seen"), max_length=40)
    kind = models.CharField(_("whose name"), max_length=5, choices=Kind, default=Kind.OWN)
    bearer = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="+", verbose_name=_("given to")
    )
    table = models.CharField(_("code"), max_length=16, blank=True)
    reporter = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="reports_made",
        verbose_name=_("reported by"),
    )
    created_at = models.DateTimeField(_("made"), default=timezone.now, db_index=True)
    closed_at = models.DateTimeField(_("dealt with"), null=True, blank=True)
    mailed_at = models.DateTimeField(null=True, editable=False, help_text="To the staff.")

    class Meta:
        verbose_name = _("reported name")
        verbose_name_plural = _("reported names")

    def __str__(self) -> str:
        return self.name
