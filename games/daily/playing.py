"""Beginning a day's game, for its page and the API alike."""

from contextlib import suppress
from datetime import date

from django.utils.translation import gettext as _

from accounts.refusals import Declined
from games import codes, tables
from games.daily import schedule
from games.daily.tries import try_of
from games.models import Game
from games.process import runtime
from games.rules.actions import End
from games.rules.refusals import Refused
from games.rules.table import Person, Table


class _AlreadyBegun(Exception):
    """Its argument is the table's code."""


def begin(person: Person, day: date, address: str = "") -> tuple[str, bool]:
    """The code of their one try, and whether it is new."""
    if begun := try_of(person.player, day):
        return begun.code, False
    try:
        return _open(person, day, address, practice=False), True
    except _AlreadyBegun as meanwhile:
        return meanwhile.args[0], False


def practise(person: Person, day: date, address: str = "") -> str:
    counted = try_of(person.player, day)
    if counted is None or counted.in_play:
        raise Declined(403, "locked", _("Finish the day’s game first. Then you can practise it."))
    for game in Game.objects.open().held_by(person.player).filter(practice=True):
        with suppress(Refused):
            tables.act(game.code, End(person.player))
    return _open(person, day, address, practice=True)


def _open(person: Person, day: date, address: str, practice: bool) -> str:
    def build(code: str, _secret: str, now: int) -> Table:
        # The player's row is locked by now, so of two requests at once the second sees the first.
        if not practice and (begun := try_of(person.player, day)):
            raise _AlreadyBegun(begun.code)
        timing = runtime.current().timing
        return schedule.dealt(day, practice, code, codes.secret_of(day), person, timing, now)

    return tables.create(person, address, build)
