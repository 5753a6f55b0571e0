"""The forms of the lobby pages."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from games.models import BotLevel
from games.rules.setup import (
    MAX_LIMIT,
    MAX_TURN_SECONDS,
    MIN_LIMIT,
    MIN_SEATS,
    MIN_TURN_SECONDS,
    Setup,
)
from games.rules.table import Level

MAX_SEATS = 6
DEFAULT_SEATS = 4
USUAL_TURN_SECONDS = (5, 10, 15, 30, 60)
OPEN = "open"
CLOCK_RANGE = format_lazy(
    _("The turn clock is off, or from {low} to {high} seconds."),
    low=MIN_TURN_SECONDS,
    high=MAX_TURN_SECONDS,
)


def _segments(choices: Iterable[tuple[Any, Any]] = ()) -> forms.RadioSelect:
    return forms.RadioSelect({"class": "segments"}, list(choices))


def _whatever_is_wrong(message: Any) -> dict[str, Any]:
    kinds = ("required", "invalid", "invalid_choice", "min_value", "max_value", "max_length")
    return dict.fromkeys(kinds, message)


def _number_field(low: int, high: int, error: Any, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(
        min_value=low,
        max_value=high,
        widget=_segments((number, number) for number in range(low, high + 1)),
        error_messages=_whatever_is_wrong(format_lazy(error, low=low, high=high)),
        **options,
    )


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
        error_messages=_whatever_is_wrong(_("This table has no such seat.")),
    )


class BotForm(SeatForm):
    level = forms.TypedChoiceField(
        choices=BotLevel.choices,
        coerce=Level,
        error_messages=_whatever_is_wrong(_("A bot is Easy, Medium or Hard.")),
    )


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Table code"),
        max_length=300,
        error_messages=_whatever_is_wrong(_("Type a table's code, or paste its link.")),
        widget=forms.TextInput(
            {
                "placeholder": _("Code or link"),
                "autocapitalize": "characters",
                "autocomplete": "off",
                "spellcheck": "false",
                "enterkeyhint": "go",
            }
        ),
    )


class SetupForm(VisitorForm):
    """What the host chooses, and may change until the match starts."""

    seats = _number_field(
        MIN_SEATS,
        MAX_SEATS,
        _("A table has from {low} to {high} seats."),
        label=_("Seats"),
        initial=DEFAULT_SEATS,
    )
    limit = _number_field(
        MIN_LIMIT,
        MAX_LIMIT,
        _("The limit is from {low} to {high}."),
        label=_("Limit"),
        initial=Setup().limit,
        help_text=_("The match ends when somebody has been caught this many times."),
    )
    turn_seconds = forms.IntegerField(
        label=_("Turn clock"),
        initial=Setup().turn_seconds,
        required=False,
        help_text=_("Seconds to pass a card, before one is passed for you."),
        error_messages=_whatever_is_wrong(CLOCK_RANGE),
    )
    public = forms.BooleanField(
        label=_("Public"),
        initial=True,
        required=False,
        help_text=_("Listed on the home page. A private table needs its link or code."),
    )
    no_drumming = forms.BooleanField(
        label=_("No drumming"),
        required=False,
        help_text=_("Whoever keeps tapping Sleep just before a race is timed at a second or more."),
    )
    rated = forms.BooleanField(
        label=_("Rated"),
        required=False,
        help_text=_(
            "Counts for the leaderboard. Accounts only, with no bots, a turn clock and no drumming."
        ),
    )

    def __init__(self, *args: Any, has_account: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.has_account = has_account
        # A table made by a program may have a clock that is not among the usual ones.
        clocks = {*USUAL_TURN_SECONDS, self["turn_seconds"].initial} - {0}
        self.fields["turn_seconds"].widget = _segments(
            [(0, gettext("Off")), *((seconds, seconds) for seconds in sorted(clocks))]
        )

    def clean_turn_seconds(self) -> int:
        seconds: int | None = self.cleaned_data["turn_seconds"]
        if seconds is None:
            return Setup().turn_seconds
        if seconds and not MIN_TURN_SECONDS <= seconds <= MAX_TURN_SECONDS:
            raise forms.ValidationError(CLOCK_RANGE)
        return seconds

    def clean(self) -> None:
        if self.cleaned_data.get("rated"):
            for objection in self.objections_to_rating():
                self.add_error("rated", objection)

    def objections_to_rating(self) -> Iterable[str]:
        if not self.has_account:
            yield gettext("A rated table needs an account. Sign up or log in first.")
        if self.cleaned_data.get("turn_seconds") == 0:
            yield gettext("A rated table needs a turn clock.")

    @property
    def setup(self) -> Setup:
        return Setup(**{name: self.cleaned_data[name] for name in Setup._fields[:5]}).enforced()


class NewTableForm(SetupForm):
    """The setup, and who sits in each seat after the host's."""

    SEAT_FIELDS = {f"seat_{number}": number for number in range(2, MAX_SEATS + 1)}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, number in self.SEAT_FIELDS.items():
            self.fields[name] = forms.ChoiceField(
                label=gettext("Seat %(number)d") % {"number": number},
                choices=[(OPEN, gettext("Open")), *BotLevel.choices],
                initial=OPEN,
                required=False,
                widget=_segments(),
                error_messages=_whatever_is_wrong(
                    gettext("A seat is open, or has an Easy, Medium or Hard bot.")
                ),
            )

    def seat_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.SEAT_FIELDS]

    def objections_to_rating(self) -> Iterable[str]:
        yield from super().objections_to_rating()
        if any(self.others):
            yield gettext("A rated table has no bots. Leave every seat open.")

    @property
    def others(self) -> list[Level | None]:
        chosen = (
            self.cleaned_data.get(name) or OPEN
            for name, number in self.SEAT_FIELDS.items()
            if number <= self.cleaned_data.get("seats", 0)
        )
        return [None if choice == OPEN else Level(choice) for choice in chosen]

    @property
    def choices_to_remember(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "name"}
