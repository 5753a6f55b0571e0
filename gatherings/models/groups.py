"""People who play together again and again. Their standings are read from the matches' records."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game


class Group(models.Model):
    MAX_NAME_LENGTH = 40

    code = models.CharField(_("code"), max_length=8, unique=True)
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="owned_groups",
        verbose_name=_("owner"),
    )
    named_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Who answers for its name, even after handing it over.",
    )
    kept_from = models.OneToOneField(
        Game,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The match whose players may join without the link, until that is changed.",
    )
    created_at = models.DateTimeField(_("made"), default=timezone.now)
    revision = models.PositiveIntegerField(default=0, help_text="Rises when its pages are stale.")

    class Meta:
        verbose_name = _("group")
        verbose_name_plural = _("groups")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.code])

    @property
    def members(self) -> "models.QuerySet[Member]":
        return self.memberships.filter(removed=False, player__is_active=True)

    def has_removed(self, player: int | None) -> bool:
        return player is not None and self.memberships.filter(player=player, removed=True).exists()

    def has_member(self, player: int | None) -> bool:
        return player is not None and self.members.filter(player=player).exists()


class Member(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)
    removed = models.BooleanField(default=False, help_text="By the owner, so cannot join again.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="member_is_unique")]

    def __str__(self) -> str:
        return f"{self.player} in {self.group}"


class GroupTable(models.Model):
    """A table that is a group's."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="group_table")
    group = models.ForeignKey(Group, models.CASCADE, related_name="tables")

    def __str__(self) -> str:
        return f"{self.game} of {self.group}"


class Visit(models.Model):
    """A member's open page. The process that holds its socket renews it, or else it runs out."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="visits")
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.member} until {self.until}"
