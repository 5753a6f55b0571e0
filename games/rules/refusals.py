"""The reasons for which the rules say no. The values are part of the public interface."""

from enum import StrEnum
from typing import NamedTuple

from .table import Table


class Refusal(StrEnum):
    NOT_SEATED = "not_seated"
    WRONG_PHASE = "wrong_phase"
    STALE = "stale"
    PAUSED = "paused"
    NOT_YOUR_TURN = "not_your_turn"
    NOT_IN_HAND = "not_in_hand"
    ALREADY_CALLED = "already_called"
    NO_FOUR_OF_A_KIND = "no_four_of_a_kind"
    RATE_LIMITED = "rate_limited"
    NOT_HOST = "not_host"
    TABLE_FULL = "table_full"
    TABLE_CLOSED = "table_closed"
    SEATS_EMPTY = "seats_empty"
    SEATS_TAKEN = "seats_taken"
    ALREADY_STARTED = "already_started"
    NO_SUCH_SEAT = "no_such_seat"
    SEAT_IN_USE = "seat_in_use"
    ALREADY_SEATED = "already_seated"
    REMOVED = "removed"
    ACCOUNTS_ONLY = "accounts_only"
    CASUAL_ONLY = "casual_only"
    NO_REACTIONS = "no_reactions"
    NOT_ALL_HERE = "not_all_here"
    SEAT_CHANGED = "seat_changed"
    NOBODY_SEATED = "nobody_seated"
    TABLE_LOCKED = "table_locked"
    GUESTS_ONLY = "guests_only"
    PRIVATE_ONLY = "private_only"
    SCREEN_FULL = "screen_full"


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class Outcome(NamedTuple):
    table: Table
    """A refused move changes no card and no score, but it shows that its player is there."""
    refusal: Refusal | None = None
