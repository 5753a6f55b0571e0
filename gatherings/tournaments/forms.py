"""The choices of a new tournament, and what the organiser's buttons send."""

from typing import Any, cast

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.utils.choices import CallableChoiceIterator
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.decency import require_fit
from accounts.forms.fields import NameField
from accounts.models import Player
from games.catalogue import GAMES
from games.decks.fields import DeckField
from games.forms import GameForm, whatever_is_wrong
from games.rules.setup import MAX_LIMIT, MIN_LIMIT
from gatherings.models.tournaments import Tournament
from gatherings.tournaments.timetable import MAX_MINUTES, MIN_MINUTES, can_be_timed


def require_short_rounds(game: str) -> None:
    if not can_be_timed(game):
        message = _(
            "A round of %(game)s is too long to play by minutes. "
            "Choose another game, or count rounds."
        )
        raise forms.ValidationError(message % {"game": GAMES[game].name})


def _out_of_range(low: int, high: int) -> dict[str, Any]:
    message = format_lazy(_("Choose a number from {low} to {high}."), low=low, high=high)
    return whatever_is_wrong(message)


def minutes_field(required: bool) -> forms.IntegerField:
    def lengths() -> list[tuple[int | str, Any]]:
        steps = range(MIN_MINUTES, MAX_MINUTES + 1, 5)
        timed = [(each, _("%(minutes)s minutes") % {"minutes": each}) for each in steps]
        return [*timed] if required else [*timed, ("", _("Count rounds instead"))]

    return forms.IntegerField(
        label=_("How long?"),
        min_value=MIN_MINUTES,
        max_value=MAX_MINUTES,
        initial=Tournament.DEFAULT_MINUTES,
        required=required,
        widget=forms.Select(choices=CallableChoiceIterator(lengths)),
        error_messages=_out_of_range(MIN_MINUTES, MAX_MINUTES),
    )


def _count_field(label: Any, low: int, high: int, initial: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=[(number, number) for number in range(low, high + 1)],
        coerce=int,
        initial=initial,
        required=False,
        empty_value=initial,  # type: ignore[arg-type]
        error_messages=_out_of_range(low, high),
    )


class TournamentForm(GameForm):
    minutes = minutes_field(required=False)
    deck = DeckField()
    heats = _count_field(_("Heats"), 1, Tournament.MAX_HEATS, Tournament.DEFAULT_HEATS)
    rounds = _count_field(_("Rounds in a heat"), MIN_LIMIT, MAX_LIMIT, Tournament.DEFAULT_ROUNDS)
    generated_names = forms.BooleanField(
        label=_("Make up the players’ names"),
        help_text=_("Nobody types a name. Each player gets a friendly one, such as Swift Otter."),
        required=False,
    )

    def __init__(self, data: Any = None, ask_name: bool = False) -> None:
        super().__init__(data, ask_name=ask_name)
        self.fields["game"].initial = Tournament.DEFAULT_GAME

    def offer_decks(self, player: Player | AnonymousUser, asked: str | None) -> None:
        self.initial["deck"] = asked
        cast(DeckField, self.fields["deck"]).offer(player, self["deck"].value())

    def clean(self) -> None:
        if self.cleaned_data.get("minutes") and "game" in self.cleaned_data:
            try:
                require_short_rounds(self.cleaned_data["game"])
            except forms.ValidationError as error:
                self.add_error("game", error)


class EntrantForm(forms.Form):
    entrant = forms.IntegerField(
        min_value=1, max_value=2**62, error_messages=whatever_is_wrong(_("Choose a player."))
    )


class RenameForm(EntrantForm):
    name = NameField(validators=[require_fit])


class TableForm(forms.Form):
    table = forms.CharField(error_messages={"required": _("Choose a table.")})
