"""What the coach says. Each line has to fit three rows of a 320 px screen, in every language."""

from django.utils.translation import gettext as _

from games.catalogue import GAMES, describe_ending
from games.lessons.rulebook import letters_of
from games.rules.actions import Action, Call, Pass
from games.rules.cards import has_four_of_a_kind, rank_of
from games.rules.setup import Setup
from games.rules.table import Table

from .script import YOU, is_over, part_of

NOTICING_MS = 1800
"""How long the pupil has to notice a quiet sign, before the coach points at it."""


def objection(table: Table, action: Action) -> str:
    """Why the coach stops a move that the rules would allow, or punish."""
    if table.phase != "passing":
        return ""
    has_four = has_four_of_a_kind(table.cards.hands[YOU])
    if isinstance(action, Call) and not has_four:
        return _("Too soon! In a match you would be caught.")
    if isinstance(action, Pass) and has_four:
        return _("Press %(call)s first.") % _button(table)
    if isinstance(action, Pass) and part_of(table) == "collect" and rank_of(action.card) == "K":
        return _("Keep your kings!")
    return ""


def points_at_the_sign(table: Table, now: int) -> bool:
    if table.race is None or not table.cards_move:
        return False
    return YOU in table.awake and now - table.race.opened_at >= NOTICING_MS


def advice(table: Table, now: int) -> str:
    words, part = GAMES[table.setup.game].pages, part_of(table)
    if is_over(table):
        was_caught = table.result and table.result.caught == YOU
        verdict = _("Caught, this time!") if was_caught else _("Safe again!")
        return f"{verdict} {describe_ending(table.setup)}"
    if table.result:
        too_soon = _("Too soon! Pressing first without four of a kind gets you caught.")
        lines = [too_soon] if part == "bluff" else [words.lost, _penalty(table.setup)]
        return " ".join(filter(None, [*lines, _("Press Ready.")]))
    if part == "collect":
        return words.safe if table.race else _how_to_collect(table)
    if part == "bluff":
        bluff = _("Never press %(call)s without a reason. See what happens to Koala…")
        return bluff % _button(table)
    if table.race and YOU not in table.awake:
        return _("That’s it! Were you quick enough?")
    return words.watch if table.cards_move and not points_at_the_sign(table, now) else words.now


def _button(table: Table) -> dict[str, str]:
    return {"call": GAMES[table.setup.game].table.call}


def _how_to_collect(table: Table) -> str:
    if has_four_of_a_kind(table.cards.hands[YOU]):
        return _("Four kings! Do not pass yet: press %(call)s.") % _button(table)
    if table.cards.passes_by(YOU):
        return {
            "turns": _("Cards go round to the left. The dealer, last in line, discards one."),
            "together": _("Everybody chooses at once, and all cards move together. Keep passing!"),
            "flow": _("No turns! New cards keep coming. Keep tapping until a king comes."),
        }[table.setup.passing]
    if table.passing.takes_turns:
        return _("The aim is four of a kind. Keep your three kings: tap another card, then Pass.")
    return _("The aim is four of a kind. Keep your three kings, and tap another card to pass it.")


def _penalty(setup: Setup) -> str:
    if letters_of(setup):
        return _("That earns a letter.")
    return _("One catch, and you are out.") if setup.limit == 1 else ""
