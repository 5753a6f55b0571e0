"""Who plays round this screen, and what."""

from typing import Any, NamedTuple, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import companions
from accounts.forms.companions import face_field
from accounts.forms.fields import NameField
from accounts.likeness import fold
from accounts.models import Player
from games.decks.fields import DeckField
from games.forms import GameForm, whatever_is_wrong
from games.models import BotLevel
from games.rules.refusals import Refusal
from games.rules.screens import MOST_ON_A_SCREEN
from games.rules.setup import Setup, setup_for
from games.rules.table import Level
from games.wording import explain

MOST_ON_A_PHONE = 2
NO_BOT = "none"


class Sitter(NamedTuple):
    name: str
    face: int = 0


class OneScreenForm(GameForm):
    """The first player is whoever the browser is. The others are ticked, or typed if new."""

    NEW_PLAYERS = range(2, MOST_ON_A_SCREEN + 1)

    face = face_field()
    known = forms.TypedMultipleChoiceField(
        label=_("Who is playing with you?"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages=whatever_is_wrong(_("One of those players is gone. Choose again.")),
    )
    deck = DeckField()
    bot = forms.ChoiceField(
        label=_("A bot, if only two of you play"),
        choices=[*BotLevel.choices, (NO_BOT, _("No bot"))],
        initial=Level.MEDIUM,
        required=False,
        error_messages=whatever_is_wrong(_("A bot is Easy, Medium, Hard, Expert or Master.")),
    )
    on_a_phone = forms.BooleanField(required=False, widget=forms.HiddenInput)
    """Set by static/site/one-screen.js."""

    def __init__(self, *args: Any, owner: Player | None, **kwargs: Any) -> None:
        super().__init__(*args, ask_name=owner is None, **kwargs)
        self.owner = owner
        cast(DeckField, self.fields["deck"]).offer(owner, self["deck"].value())
        saved = owner.companions.filter(is_active=True).order_by("pk") if owner else ()
        self.saved = {each.pk: each for each in saved}
        self.fields["known"].choices = [(pk, each.name) for pk, each in self.saved.items()]  # type: ignore[attr-defined]
        for number in self.NEW_PLAYERS:
            label = gettext("Player %(number)d") % {"number": number}
            self.fields[f"name_{number}"] = NameField(
                label=gettext("New player") if self.saved else label,
                autocomplete="off",
                required=False,
            )
            self.fields[f"face_{number}"] = face_field()

    def known_players(self) -> list[tuple[Any, Player]]:
        """Each saved companion's tick box, with who it stands for."""
        return list(zip(self["known"], self.saved.values(), strict=True))

    def new_players(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name_{n}"], self[f"face_{n}"]) for n in self.NEW_PLAYERS]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        self.others = [Sitter(self.saved[pk].name) for pk in dict.fromkeys(data["known"])]
        for number in self.NEW_PLAYERS:
            name = data[f"name_{number}"]
            if name and fold(name) in (fold(each.name) for each in self.others):
                self.add_error(f"name_{number}", gettext("Somebody already has that name."))
            elif name:
                self.others.append(Sitter(name, data[f"face_{number}"]))
        if not self.others:
            self.add_error("name_2", gettext("It takes two. Who is playing with you?"))
        elif data["on_a_phone"] and len(self.others) >= MOST_ON_A_PHONE:
            self.add_error(None, gettext("A phone has room for two. For more, use a tablet."))
        elif len(self.others) >= MOST_ON_A_SCREEN:
            self.add_error(None, explain(Refusal.SCREEN_FULL))

    def require_room(self) -> None:
        """Raises Declined if some of the new players could not be kept."""
        if owner := self.owner:
            new = [each for each in self.others if owner.companion_called(each.name) is None]
            companions.require_room(owner, len(new))

    @property
    def bots(self) -> list[Level]:
        """With two, the first to call always wins. A bot makes it a race."""
        level = self.cleaned_data["bot"] or self.fields["bot"].initial
        return [Level(level)] if len(self.others) == 1 and level != NO_BOT else []

    @property
    def setup(self) -> Setup:
        # Nobody can keep the others waiting unseen, so small children need no clock.
        return setup_for(self.cleaned_data["game"], deck=self.cleaned_data["deck"], turn_seconds=0)
