"""Beginning a stage of the ladder, for its page and the API alike."""

from contextlib import suppress

from django.http import Http404
from django.utils.translation import gettext as _

from accounts.refusals import Declined
from games import tables
from games.ladder import progress
from games.ladder.stages import Stage, numbered
from games.process import runtime
from games.rules.actions import End, Tick
from games.rules.refusals import Refused
from games.rules.table import Person, Table


def find_stage(number: int) -> Stage:
    if stage := numbered(number):
        return stage
    raise Http404(_("The ladder has no such stage."))


def require_open(stage: Stage, player: int | None) -> None:
    if player is not None:
        # The win that opens it may be so new that it is not recorded yet.
        for game in progress.matches_in_play(player, stage.number - 1):
            tables.act(game.code, Tick())
    if progress.progress_of(player).at(stage).state == "locked":
        raise Declined(403, "locked", why_locked(stage))


def open_stage(person: Person, stage: Stage, address: str = "") -> str:
    """Its number is kept in SQL alone, where no action and no rebuild can change it."""

    def build(code: str, secret: str, now: int) -> Table:
        return stage.dealt(code, secret, person, runtime.current().timing, now)

    return tables.create(person, address, build, stage=stage.number)


def give_up(stage: Stage, player: int) -> None:
    """Unfinished tries would pile up on the home page, and towards the limit of open tables."""
    for game in progress.matches_in_play(player, stage.number):
        with suppress(Refused):
            tables.act(game.code, End(player))


def why_locked(stage: Stage) -> str:
    return _("Win stage %(number)s to open this one.") % {"number": stage.number - 1}
