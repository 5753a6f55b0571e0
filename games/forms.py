"""The small forms of the lobby pages. A table's setup is in `setup_forms`."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts import decency
from accounts.forms.fields import NameField
from games import occupants
from games.catalogue import GAME_NAMES, GAMES, Entry
from games.decks.fields import DeckField
from games.decks.table_setup import game_to_offer
from games.models import BotLevel
from games.rules.setup import Setup, setup_for
from games.rules.table import MAX_HEAD_START_MS, Level, Table

NO_SUCH_PLAYER = _("There is no such player.")


def whatever_is_wrong(message: Any) -> dict[str, Any]:
    kinds = ("required", "invalid", "invalid_choice", "min_value", "max_value", "max_length")
    return dict.fromkeys(kinds, message)


class VisitorForm(forms.Form):
    """Asks for a name, if whoever fills it in has none yet."""

    name = NameField(label=_("Your name"))

    def __init__(self, *args: Any, ask_name: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not ask_name:
            del self.fields["name"]


class SeatForm(VisitorForm):
    """Names one seat of a table."""

    seat = forms.IntegerField(
        widget=forms.HiddenInput,
        error_messages=whatever_is_wrong(_("This table has no such seat.")),
    )


def _level_field(required: bool = True) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        choices=BotLevel.choices,
        coerce=Level,
        required=required,
        empty_value=None,
        error_messages=whatever_is_wrong(_("A bot is Easy, Medium, Hard, Expert or Master.")),
    )


class BotForm(SeatForm):
    level = _level_field()


class LevelForm(forms.Form):
    level = _level_field()


class OccupiedSeatForm(SeatForm):
    """Also says who was seen in the seat. Without that, it means whoever is there."""

    occupant = forms.IntegerField(required=False, error_messages=whatever_is_wrong(NO_SUCH_PLAYER))

    def __init__(self, *args: Any, table: Table, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.table = table

    def clean_occupant(self) -> int | None:
        tag = self.cleaned_data["occupant"]
        return None if tag is None else occupants.player_tagged(self.table, tag)


class GuestNameForm(OccupiedSeatForm):
    name = NameField(label=_("New name"), autocomplete="off", validators=[decency.require_fit])

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, ask_name=True, **kwargs)


class ReadmitForm(forms.Form):
    removed = forms.IntegerField(error_messages=whatever_is_wrong(NO_SUCH_PLAYER))


class HeadStartForm(OccupiedSeatForm):
    ms = forms.IntegerField(
        min_value=0,
        max_value=MAX_HEAD_START_MS,
        error_messages=whatever_is_wrong(
            format_lazy(_("A head start is from 0 to {most} milliseconds."), most=MAX_HEAD_START_MS)
        ),
    )


class GameForm(VisitorForm):
    """Names one of the games. Whoever names none gets the default."""

    game = forms.ChoiceField(
        label=_("Game"),
        choices=GAME_NAMES,
        initial=Setup().game,
        required=False,
        widget=forms.RadioSelect,
        error_messages=whatever_is_wrong(_("There is no such game. Choose one of those shown.")),
    )

    def clean_game(self) -> str:
        return str(self.cleaned_data["game"] or self.fields["game"].initial)

    def games(self) -> Iterator[tuple[Any, Entry]]:
        """Each game's radio button, with what is shown on it."""
        return zip(self["game"], GAMES.values(), strict=True)


class PlayNowForm(GameForm):
    level = _level_field(required=False)
    deck = DeckField()

    @property
    def setup(self) -> Setup:
        deck = self.cleaned_data["deck"]
        return setup_for(self.data.get("game") or game_to_offer(deck), deck=deck)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Table code"),
        max_length=800,
        error_messages=whatever_is_wrong(_("Type a table's code, or paste its link.")),
        widget=forms.TextInput(
            {
                "placeholder": _("Got a code?"),
                "autocapitalize": "characters",
                "autocomplete": "off",
                "spellcheck": "false",
                "enterkeyhint": "go",
            }
        ),
    )
