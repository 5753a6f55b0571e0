"""Players' own decks. Built-in ones are made by code, and have no rows."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.decks.contents import MAX_TEXT_LENGTH, Deck, Front, Set

CODE_LENGTH = 16


class OwnDeck(models.Model):
    """Its name, `version` and `learning` are the newest version's, so that a list reads no sets."""

    code = models.CharField(_("code"), max_length=CODE_LENGTH, unique=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="decks", verbose_name=_("owner")
    )
    name = models.CharField(_("name"), max_length=MAX_TEXT_LENGTH)
    version = models.PositiveIntegerField(default=1)
    learning = models.BooleanField()
    saved_at = models.DateTimeField(_("saved"), default=timezone.now)

    class Meta:
        ordering = ["-saved_at", "-pk"]
        verbose_name = _("deck")
        verbose_name_plural = _("decks")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("deck", args=[self.code])


class Version(models.Model):
    """A deck as it was saved once. It never changes, so that a match's replay stays true."""

    deck = models.ForeignKey(OwnDeck, models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=MAX_TEXT_LENGTH)
    sets = models.JSONField(help_text='[{"label": "dog", "fronts": ["dog", "cane"]}, …]')
    size = models.PositiveIntegerField(help_text="Of `sets` in bytes, for its owner's allowance.")
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["deck", "number"], name="version_is_unique")]

    def __str__(self) -> str:
        return f"{self.name}, version {self.number}"

    def contents(self) -> Deck:
        sets = tuple(Set(each["label"], tuple(map(Front, each["fronts"]))) for each in self.sets)
        return Deck(self.deck.code, self.number, self.name, sets)
