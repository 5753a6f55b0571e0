"""What the rules call things, and say no with, in words for a person."""

from functools import cache

from django.utils import translation
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from games.rules import setup
from games.rules.passing import PASSINGS
from games.rules.refusals import Refusal
from games.rules.setup import Objection

REFUSALS = {
    Refusal.NOT_SEATED: _("You are watching: you have no seat at this table."),
    Refusal.WRONG_PHASE: _("That cannot be done at this point of the match."),
    Refusal.STALE: _("Too late: the table has moved on."),
    Refusal.PAUSED: _("The match is paused."),
    Refusal.NOT_YOUR_TURN: _("It is not your turn."),
    Refusal.NOT_IN_HAND: _("That card is not in your hand."),
    Refusal.ALREADY_CALLED: _("You have already called."),
    Refusal.NO_FOUR_OF_A_KIND: _("Not yet: you need four of a kind to call first."),
    Refusal.RATE_LIMITED: _("Too fast: one reaction every two seconds."),
    Refusal.NOBODY_SEATED: _("A match needs at least one person in a seat."),
    Refusal.NOT_HOST: _("Only the host can do that."),
    Refusal.TABLE_FULL: _("Every seat at this table is taken."),
    Refusal.TABLE_CLOSED: _("This table has closed."),
    Refusal.SEATS_EMPTY: _("Some seats are still free. Wait for players, or fill them with bots."),
    Refusal.SEATS_TAKEN: _("More people are seated than that. Remove somebody first."),
    Refusal.ALREADY_STARTED: _("This match has already started."),
    Refusal.NO_SUCH_SEAT: _("This table has no such seat."),
    Refusal.SEAT_IN_USE: _("Somebody is using that seat."),
    Refusal.ALREADY_SEATED: _("You already have a seat at this table."),
    Refusal.REMOVED: _("The host has removed you from this table."),
    Refusal.ACCOUNTS_ONLY: _("A rated table is for accounts only: no guests, bots or programs."),
    Refusal.CASUAL_ONLY: _("That is only possible at a casual table."),
    Refusal.NO_REACTIONS: _("The last match had too few races to go by."),
    Refusal.NOT_ALL_HERE: _("A rated match starts only when everybody is here."),
    Refusal.SEAT_CHANGED: _("That seat has just changed, so nothing was done. Look again."),
    Refusal.TABLE_LOCKED: _("The host has locked this table. Ask them to unlock it."),
    Refusal.GUESTS_ONLY: _("Only a guest can be renamed."),
    Refusal.SCREEN_FULL: _("One screen has room for four people."),
    Refusal.PRIVATE_ONLY: _("Players can share a screen only at a private, casual table."),
}

OBJECTIONS = {
    Objection.SEATS_OUT_OF_RANGE: format_lazy(
        _("A table has from {low} to {high} seats."), low=setup.MIN_SEATS, high=setup.MAX_SEATS
    ),
    Objection.TOO_MANY_FOR_TURNS: format_lazy(
        _("Passing by turns, as in Sleep, takes {high} seats at most."),
        high=PASSINGS["turns"].most_seats,
    ),
    Objection.LIMIT_OUT_OF_RANGE: format_lazy(
        _("The limit is from {low} to {high}."), low=setup.MIN_LIMIT, high=setup.MAX_LIMIT
    ),
    Objection.CLOCK_OUT_OF_RANGE: format_lazy(
        _("The turn clock is off, or from {low} to {high} seconds."),
        low=setup.MIN_TURN_SECONDS,
        high=setup.MAX_TURN_SECONDS,
    ),
    Objection.RATED_HOUSE_RULES: _("A rated table plays a game by its own rules, unchanged."),
    Objection.RATED_DECK: _("A rated table uses the ordinary cards."),
    Objection.TOO_FEW_SETS: _(
        "This deck is too small for so many seats: it needs more sets than seats."
    ),
}

UNAVAILABLE = _("The server cannot reach its storage just now. Try again in a moment.")
NO_SUCH_TABLE = _("No table has that code.")


def explain(refusal: Refusal) -> str:
    return str(REFUSALS[refusal])


@cache
def explain_in(language: str, refusal: Refusal) -> str:
    """Kept by the refusal, since even hashing a lazy text translates it."""
    return in_language(language, REFUSALS[refusal])


def objection(found: Objection) -> str:
    return str(OBJECTIONS[found])


@cache
def in_language(language: str, text: object) -> str:
    """One of our own lazy texts. Kept, because switching the language costs more than a move."""
    with translation.override(language):
        return str(text)


def rank_on_card(rank: str) -> str:
    # Translators: The three letters that a pack in your language has on its jack, queen and king.
    court = dict(zip("JQK", pgettext("court cards", "JQK"), strict=True))
    return (court | {"T": "10"}).get(rank, rank)
