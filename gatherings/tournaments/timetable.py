"""How a tournament's minutes are shared among its matches. No Django and no I/O.

A *match* here is a heat or the final. Times are in milliseconds.
"""

from games.rules.passing import PASSINGS
from games.rules.setup import PRESETS, GameName

MIN_MINUTES, MAX_MINUTES = 5, 60
MINUTES_A_MATCH = 4.5
"""Four of play, and the rest to finish the last round and change tables."""
SHORTEST_MATCH = 60_000
USUAL_OVERRUN = 20_000
"""About how long the slowest table takes to finish its round once time is up."""


def can_be_timed(game: GameName) -> bool:
    """Where cards are passed by turns, one round can outlast a heat."""
    return not PASSINGS[PRESETS[game].passing].takes_turns


def timed_interval(usual: int) -> int:
    """Shorter, since most tables have already waited for the slowest one's last round."""
    return usual * 2 // 3


def heats_in(minutes: int, has_final: bool) -> int:
    return max(1, round(minutes / MINUTES_A_MATCH) - has_final)


def next_match_length(left: int, matches: int, interval: int) -> int:
    """An even share of the time that is left, so later matches make up for earlier ones."""
    return max(SHORTEST_MATCH, (left + interval) // matches - interval - USUAL_OVERRUN)


def matches_that_fit(left: int, interval: int) -> int:
    """At most, if each comes after an interval."""
    return max(0, left // (interval + SHORTEST_MATCH + USUAL_OVERRUN))
