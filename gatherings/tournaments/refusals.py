"""The reasons for which a tournament says no. The codes are part of the public interface."""

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts.refusals import Declined
from gatherings.tournaments.pairing import MAX_ENTRANTS

_REFUSALS = {
    "not_host": (403, _("Only the organiser can do that.")),
    "removed": (403, _("The organiser has removed you from this tournament.")),
    "tournament_full": (
        409,
        format_lazy(_("This tournament is full: it has {most} players."), most=MAX_ENTRANTS),
    ),
    "tournament_closed": (409, _("This tournament takes no more players.")),
    "name_taken": (409, _("Somebody has taken that name. If it is yours, tell your teacher.")),
    "already_started": (409, _("This tournament has already started.")),
    "wrong_phase": (409, _("That cannot be done at this point of the tournament.")),
    "stale": (409, _("That player or table is no longer in the tournament.")),
}


def too_few(least: int) -> Declined:
    message = format_lazy(_("A tournament needs at least {least} players."), least=least)
    return Declined(409, "too_few", message)


def refusal(code: str) -> Declined:
    status, message = _REFUSALS[code]
    return Declined(status, code, message)
