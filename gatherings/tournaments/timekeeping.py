"""The clock of a tournament that is played for some minutes. Each takes one that is locked.

While the clock runs, the row has `ends_at`. In the lobby and in a break it has `time_left` instead.
One that counts rounds has neither, and nothing here changes it.
"""

from datetime import datetime, timedelta

from games.process import runtime
from gatherings import clock
from gatherings.models.tournaments import Tournament
from gatherings.tournaments import changes, timetable


def interval(tournament: Tournament) -> int:
    """Between its heats, in milliseconds."""
    usual = runtime.current().pace.interval
    return timetable.timed_interval(usual) if tournament.minutes else usual


def run(tournament: Tournament) -> None:
    if tournament.time_left is not None:
        tournament.ends_at, tournament.time_left = clock.now() + tournament.time_left, None


def stop_for_break(tournament: Tournament) -> None:
    """A break that is asked for during a heat begins after it, since tables never pause."""
    if tournament.ends_at and tournament.held and tournament.status == Tournament.Status.INTERVAL:
        tournament.time_left, tournament.ends_at = tournament.ends_at - clock.now(), None


def start_heat(tournament: Tournament) -> None:
    """Set the end of `tournament.heat`, which is being seated."""
    run(tournament)
    if tournament.ends_at:
        matches = tournament.last_heat - tournament.heat + 1
        length = timetable.next_match_length(
            _until(tournament.ends_at), matches, interval(tournament)
        )
        tournament.heat_ends_at = changes.after(length)


def end_heat(tournament: Tournament) -> None:
    """After a long outage, heats for which no time is left are given up. A final never is."""
    tournament.heat_ends_at = None
    if tournament.ends_at and tournament.heat < tournament.heats:
        fit = timetable.matches_that_fit(_until(tournament.ends_at), interval(tournament))
        more_heats = max(0, fit - tournament.has_final)
        tournament.heats = min(tournament.heats, tournament.heat + more_heats)


def _until(moment: datetime) -> int:
    return (moment - clock.now()) // timedelta(milliseconds=1)
