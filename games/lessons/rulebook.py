"""What a rules page says. Its steps follow from a game's rules, and the game adds its own words."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.catalogue import GAMES, describe_ending
from games.rules.passing import PassingName
from games.rules.setup import Setup, Signal

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Step(NamedTuple):
    picture: str
    """A template in games/rule_pictures/."""
    alt: "StrOrPromise"
    heading: "StrOrPromise"
    text: "StrOrPromise"


_DEAL = Step(
    "hand",
    _("A hand of three kings and a jack"),
    _("Everybody gets four cards"),
    _("You want four of a kind, such as four kings. Suits do not matter."),
)
_PASSING: dict[PassingName, Step] = {
    "turns": Step(
        "turns",
        _("A two arrives, and is passed on"),
        _("Take one, pass one"),
        _("On your turn you get a fifth card. Tap one that you do not need, then press Pass."),
    ),
    "together": Step(
        "together",
        _("Three players each pass a card at the same time"),
        _("Everybody passes at once"),
        _("Tap a card that you do not need. When all have chosen, every card moves one seat on."),
    ),
    "flow": Step(
        "flow",
        _("Cards come in, go through your hand, and move on"),
        _("Keep the cards flowing"),
        _("There are no turns. Tap a card to pass it, and a new one comes."),
    ),
}
_CALLING: "dict[Signal, StrOrPromise]" = {
    "loud": _("Press the big %(call)s button, and you are safe. Nobody does it for you!"),
    "quiet": _("Press the big %(call)s button, and you are safe. Shh: it makes no sound."),
}
_FOLLOWING: "dict[Signal, StrOrPromise]" = {
    "loud": _(
        "If somebody else is first, the whole screen changes. "
        "Press %(call)s at once, whatever cards you hold."
    ),
    "quiet": _(
        "Watch the others. If one of them does it, press %(call)s at once, whatever cards you hold."
    ),
}
_TOO_SOON = _("Press %(call)s without four of a kind, before anybody else has, and you are caught.")


def letters_of(setup: Setup) -> list[str]:
    """What each catch adds to the game's word, if that has as many pieces as the limit."""
    word = GAMES[setup.game].table.letters
    pieces = word.split("-") if "-" in word else list(word)
    return pieces if len(pieces) == setup.limit else []


def steps(setup: Setup) -> list[Step]:
    words = GAMES[setup.game].pages
    button = {"call": GAMES[setup.game].table.call}
    found = [
        _DEAL,
        _PASSING[setup.passing],
        Step(
            "call",
            _("Four kings, and the %(call)s button") % button,
            words.calling,
            _CALLING[setup.signal] % button,
        ),
        Step("race", words.race, words.losing, _FOLLOWING[setup.signal] % button),
    ]
    if setup.false_call == "caught":
        alt = _("Four cards that do not match, and a player who is caught")
        found.append(Step("false_call", alt, _("Not too soon!"), _TOO_SOON % button))
    return [*found, _ending(setup)]


def _ending(setup: Setup) -> Step:
    text = describe_ending(setup)
    if word := "".join(letters_of(setup)).rstrip("!"):
        spelling = _("Each time you are caught, you get a letter of %(word)s.") % {"word": word}
        text = f"{spelling} {text}"
    return Step("ending", _("A loser, and a winner with a star"), _("Who wins"), text)
