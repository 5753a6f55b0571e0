"""The setup of a table: a game, its seats, and whatever the host wants otherwise than the game."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.catalogue import GAMES
from games.decks import built_in, library, table_setup
from games.decks.fields import DeckField
from games.forms import GameForm, whatever_is_wrong
from games.models import BotLevel
from games.rules.refusals import Refusal
from games.rules.setup import (
    FOR_LEARNING,
    HOUSE_RULES,
    MAX_LIMIT,
    MAX_SEATS,
    MAX_TURN_SECONDS,
    MIN_LIMIT,
    MIN_SEATS,
    MIN_TURN_SECONDS,
    PRESETS,
    Objection,
    Setup,
    choices_for,
    objections,
    setup_for,
)
from games.rules.table import Level, Table
from games.wording import OBJECTIONS, explain, objection

DEFAULT_SEATS = 4
USUAL_TURN_SECONDS = (5, 10, 15, 30, 60)
OPEN = "open"
CLOCK_RANGE = OBJECTIONS[Objection.CLOCK_OUT_OF_RANGE]

RULES: dict[str, dict[str, Any]] = {
    "passing": {"turns": _("By turns"), "together": _("All at once"), "flow": _("Non-stop")},
    "signal": {"loud": _("Out loud"), "quiet": _("A silent sign")},
    "false_call": {
        "free": _("Costs nothing"),
        "caught": _("Gets you caught"),
        "forfeit": _("No four for you that round"),
    },
    "ending": {
        "limit": _("Caught least"),
        "tiebreak": _("Caught least, with a tiebreak"),
        "knockout": _("Last one left"),
        "points": _("Most points"),
        "fours": _("Most fours"),
    },
}


def initial_for(setup: Setup) -> dict[str, Any]:
    """What a form must hold to give this setup."""
    return choices_for(setup) | ({"deck": setup.deck.code} if setup.deck else {})


def _segments(choices: Iterable[tuple[Any, Any]] = ()) -> forms.RadioSelect:
    return forms.RadioSelect({"class": "segments"}, list(choices))


def _rule_field(name: str, label: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=RULES[name],
        required=False,
        empty_value=None,
        error_messages=whatever_is_wrong(_("There is no such rule. Choose one from the list.")),
    )


class OnOrOffField(forms.Field):
    """Reads what a checkbox sends, but takes silence for no choice."""

    widget = forms.Select

    def to_python(self, value: Any) -> bool | None:
        return None if value in self.empty_values else str(value).lower() != "false"

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.to_python(initial) != self.to_python(data)

    def prepare_value(self, value: Any) -> str:
        return {None: "", True: "on", False: "false"}[self.to_python(value)]


class SetupForm(GameForm):
    """What the host chooses, and may change until the match starts.

    The fields only read what was sent. What is allowed is for the rules' `objections` to say.
    """

    game_for_learning = table_setup.GAME_FOR_LEARNING

    deck = DeckField()
    seats = forms.IntegerField(
        label=_("Seats"),
        initial=DEFAULT_SEATS,
        widget=_segments((number, number) for number in range(MIN_SEATS, MAX_SEATS + 1)),
        error_messages=whatever_is_wrong(OBJECTIONS[Objection.SEATS_OUT_OF_RANGE]),
    )
    passing = _rule_field("passing", _("Passing cards"))
    signal = _rule_field("signal", _("Calling four of a kind"))
    false_call = _rule_field("false_call", _("Calling too early"))
    ending = _rule_field("ending", _("Who wins"))
    limit = forms.IntegerField(
        label=_("Match length"),
        required=False,
        widget=forms.Select,
        help_text=_("How many times one can be caught. For points or fours, how many rounds."),
        error_messages=whatever_is_wrong(OBJECTIONS[Objection.LIMIT_OUT_OF_RANGE]),
    )
    turn_seconds = forms.IntegerField(
        label=_("Turn clock"),
        required=False,
        widget=forms.Select,
        help_text=_("Seconds to pass a card, before one is passed for you."),
        error_messages=whatever_is_wrong(CLOCK_RANGE),
    )
    no_drumming = OnOrOffField(
        label=_("No button mashing"),
        required=False,
        help_text=_(
            "Whoever keeps tapping before anybody has called is timed at a second or more."
        ),
    )
    public = forms.BooleanField(
        label=_("Public"),
        required=False,
        help_text=_("Listed on the home page. A private table needs its link or code."),
    )
    rated = forms.BooleanField(
        label=_("Rated"),
        required=False,
        help_text=_(
            "Counts for the leaderboard. Accounts only, by the game’s own rules, "
            "with no bots, head starts or button mashing."
        ),
    )

    def __init__(
        self, *args: Any, host: Player | AnonymousUser, table: Table | None = None, **kwargs: Any
    ) -> None:
        """`table`: the one whose setup is being changed."""
        super().__init__(*args, **kwargs)
        self.has_account = isinstance(host, Player) and not host.is_guest
        self.has_strangers = (
            table is not None
            and table.among_strangers
            and any(seat.player != host.pk for seat in table.people().values())
        )
        for name, labels in RULES.items():
            self._offer(name, labels)
        self._offer("limit", {number: number for number in range(MIN_LIMIT, MAX_LIMIT + 1)})
        self._offer("turn_seconds", {0: gettext("Off")} | self._clocks())
        on, off = pgettext("house rule", "On"), pgettext("house rule", "Off")
        self._offer("no_drumming", {True: on, False: off})
        self._offer_decks(host)

    def _offer_decks(self, host: Player | AnonymousUser) -> None:
        """A rule that a learning deck brings is named where the list says "As in the game"."""
        field, chosen = self.fields["deck"], self["deck"].value()
        assert isinstance(field, DeckField)
        self.learning_decks = [each.code for each in field.offer(host, chosen) if each.learning]
        self.has_learning_deck = chosen in self.learning_decks
        for name, value in FOR_LEARNING.items():
            widget = self.fields[name].widget
            (_blank, usually), *others = widget.choices
            rule = RULES[name][str(value)] if name in RULES else f"{value} s"
            with_learning = gettext("%(rule)s (this deck)") % {"rule": rule}
            widget.attrs |= {"data-usually": usually, "data-with-learning": with_learning}
            if self.has_learning_deck:
                widget.choices = [("", with_learning), *others]

    def _clocks(self) -> dict[int, str]:
        # A table made by a program may have a clock that is not among the usual ones.
        present = str(self["turn_seconds"].value())
        return {
            seconds: f"{seconds} s"
            for seconds in range(MIN_TURN_SECONDS, MAX_TURN_SECONDS + 1)
            if seconds in USUAL_TURN_SECONDS or str(seconds) == present
        }

    def _offer(self, name: str, labels: Mapping[Any, Any]) -> None:
        """Fill a house rule's list. Each choice names the games whose own it is."""
        field, options = self.fields[name], [("", gettext("As in the game"))]
        for value, label in labels.items():
            games = [GAMES[key].name for key, own in PRESETS.items() if getattr(own, name) == value]
            text = f"{label} ({', '.join(games)})" if games else label
            options.append((field.prepare_value(value), text))
        field.widget.choices = options

    def house_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in HOUSE_RULES]

    @property
    def is_unfolded(self) -> bool:
        """Neither a fault nor an unusual choice is left hidden in the fold."""
        return bool(self.errors.keys() - {"name"}) or any(
            field.has_changed(field.initial, self[name].value())
            for name, field in self.fields.items()
            if name not in ("name", "game", "deck", "seats", "draft")
        )

    def clean(self) -> None:
        if not self.errors.keys() & set(Setup._fields):
            seats = self.cleaned_data.get("seats", MIN_SEATS)
            for name, found in objections(self._as_chosen(), seats).items():
                self.add_error(name, objection(found))
        deck = self.cleaned_data.get("deck")
        is_for_strangers = self.cleaned_data.get("public") or self.has_strangers
        if deck and is_for_strangers and deck.code not in built_in.CODES:
            self.add_error("deck", library.NOT_AT_PUBLIC_TABLES)
        if self.cleaned_data.get("rated"):
            for problem in self.objections_to_rating():
                self.add_error("rated", problem)

    def objections_to_rating(self) -> Iterable[str]:
        if not self.has_account:
            yield gettext("A rated table needs an account. Sign up or log in first.")
        if self.cleaned_data.get("turn_seconds") == 0:
            yield gettext("A rated table needs a turn clock.")

    def add_error(self, field: str | None, error: Any) -> None:
        """On a phone the first fault may be far down the page. The focus brings it into sight."""
        if field and not self.errors:
            self.fields[field].widget.attrs["autofocus"] = True
        super().add_error(field, error)

    def add_refusal(self, refusal: Refusal) -> None:
        """Mark the choice that the live table would not take."""
        if refusal == Refusal.CASUAL_ONLY:
            self.add_error("rated", gettext("A rated table has no head starts. Take them off."))
        elif refusal == Refusal.PRIVATE_ONLY:
            self.add_error("rated" if self.setup.rated else "public", explain(refusal))
        else:
            fields = {Refusal.SEATS_TAKEN: "seats", Refusal.ACCOUNTS_ONLY: "rated"}
            self.add_error(fields.get(refusal), explain(refusal))

    def _as_chosen(self) -> Setup:
        return setup_for(**{name: self.cleaned_data[name] for name in Setup._fields})

    @property
    def setup(self) -> Setup:
        return self._as_chosen().enforced()


class NewTableForm(SetupForm):
    """The setup, and who sits in each seat after the host's."""

    SEAT_FIELDS = {f"seat_{number}": number for number in range(2, MAX_SEATS + 1)}

    draft = forms.CharField(required=False, widget=forms.HiddenInput)
    """Differs each time the form is drawn, and so tells when the same one is sent again."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, number in self.SEAT_FIELDS.items():
            self.fields[name] = forms.ChoiceField(
                label=gettext("Seat %(number)d") % {"number": number},
                choices=[(OPEN, gettext("Open")), *BotLevel.choices],
                initial=OPEN,
                required=False,
                widget=_segments(),
                error_messages=whatever_is_wrong(
                    gettext("A seat is open, or has an Easy, Medium, Hard, Expert or Master bot.")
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
        bots = {name: bot for name, bot in zip(self.SEAT_FIELDS, self.others, strict=False) if bot}
        return {"seats": self.cleaned_data["seats"], **initial_for(self.setup), **bots}
