"""What only the host may do."""

from . import head_starts, match_steps, naming, presence, screens, seat_requests, seating
from .actions import (
    A_BOT,
    AddBot,
    AnswerClaim,
    CallOff,
    Configure,
    End,
    EvenUp,
    HandOverSeat,
    Readmit,
    Remove,
    Rename,
    SetHeadStart,
    SetLock,
    SetPause,
    StandUp,
    Start,
)
from .passing import PASSINGS
from .refusals import Refusal, Refused
from .setup import MIN_SEATS
from .table import MAX_HEAD_START_MS, Level, Person, Table


def _require_host(table: Table, player: int) -> None:
    if not table.is_host(player):
        raise Refused(Refusal.NOT_HOST)


def _require_lobby(table: Table) -> None:
    if table.phase != "lobby":
        raise Refused(Refusal.ALREADY_STARTED)


def _require_own_lobby(table: Table, player: int, seat: int = 0) -> None:
    _require_host(table, player)
    _require_lobby(table)
    if table.starts_at is not None:
        raise Refused(Refusal.NOT_HOST)  # A quick match is everybody's, not its first comer's.
    if not 0 <= seat < len(table.seats):
        raise Refused(Refusal.NO_SUCH_SEAT)


def _require_casual_lobby(table: Table, player: int, seat: int = 0) -> None:
    _require_own_lobby(table, player, seat)
    if table.setup.rated:
        raise Refused(Refusal.CASUAL_ONLY)


def _require_casual_match(table: Table, player: int) -> None:
    _require_host(table, player)
    if table.quick:
        raise Refused(Refusal.NOT_HOST)  # Nobody stops a match among strangers.
    if not table.in_play:
        raise Refused(Refusal.WRONG_PHASE)
    if table.setup.rated:
        raise Refused(Refusal.CASUAL_ONLY)


def _require_occupant(table: Table, number: int, occupant: int | None) -> None:
    """A seat can change hands between the drawing of a button and its press."""
    seat = table.seats[number]
    if occupant is not None and (seat is None or (seat.player or A_BOT) != occupant):
        raise Refused(Refusal.SEAT_CHANGED)


def start(table: Table, action: Start, now: int) -> Table:
    _require_host(table, action.player)
    if action.fill is None and not all(table.seats):
        raise Refused(Refusal.SEATS_EMPTY)
    _require_lobby(table)
    if table.is_quick_lobby and table.awaited:
        raise Refused(Refusal.NOT_HOST)  # One stranger must not cut short the others' time to come.
    if action.fill:
        table = seating.fill_with_bots(table, action.fill)
    if table.setup.rated and len(table.connected_seats) < len(table.seats):
        raise Refused(Refusal.NOT_ALL_HERE)
    if (own := table.seat_of(action.player)) is not None:
        table = screens.note_arrival(table, own)
    if all(seat.awaited for seat in table.people().values()):
        raise Refused(Refusal.NOBODY_SEATED)
    table = seating.keep_awaited_seats(table, action.fill or Level.MEDIUM)
    return match_steps.start_match(table._replace(acted_at=now), now)


def configure(table: Table, action: Configure, now: int) -> Table:
    """A smaller table sheds free seats, then bots, from the end. It never sheds a person."""
    _require_own_lobby(table, action.player)
    if not MIN_SEATS <= action.seats <= PASSINGS[action.setup.passing].most_seats:
        raise Refused(Refusal.NO_SUCH_SEAT)
    if action.setup.deck and action.seats >= action.setup.deck.sets_in_play:
        raise Refused(Refusal.NO_SUCH_SEAT)
    if action.seats < len(table.people()):
        raise Refused(Refusal.SEATS_TAKEN)
    if (action.setup.public or action.setup.rated) and any(seat.owner for seat in table.taken):
        raise Refused(Refusal.PRIVATE_ONLY)
    seats = [*table.seats, *[None] * (action.seats - len(table.seats))]
    if action.others is not None:
        seats = [None if seat and seat.bot else seat for seat in seats]
    while len(seats) > action.seats:
        free = [number for number, seat in enumerate(seats) if seat is None]
        bots = [number for number, seat in enumerate(seats) if seat and seat.bot]
        del seats[(free or bots)[-1]]
    if action.setup.rated and any(s and (s.bot or s.guest or s.by_token) for s in seats):
        raise Refused(Refusal.ACCOUNTS_ONLY)
    if action.setup.rated and (action.setup.deck or any(s and s.head_start_ms for s in seats)):
        raise Refused(Refusal.CASUAL_ONLY)
    table = table._replace(
        seats=tuple(seats),
        host=None if table.host is None else seats.index(table.seats[table.host]),
        claims=tuple(c._replace(seat=seats.index(table.seats[c.seat])) for c in table.claims),
        setup=action.setup.enforced(),
        listed=action.setup.public and bool(table.people()),
        screened=table.among_strangers and not action.setup.public,
        acted_at=now,
    )
    for number, level in zip(range(1, action.seats), action.others or (), strict=False):
        if level and table.seats[number] is None:
            table = seating.seat_bot(table, number, level)
    return naming.hide_unfit_names(table)


def add_bot(table: Table, action: AddBot, now: int) -> Table:
    _require_own_lobby(table, action.player, action.seat)
    if action.seat in table.people():
        raise Refused(Refusal.SEAT_IN_USE)
    return seating.seat_bot(table, action.seat, action.level)._replace(acted_at=now)


def remove(table: Table, action: Remove, now: int) -> Table:
    if table.in_play:
        return _remove_from_match(table, action, now)
    _require_own_lobby(table, action.player, action.seat)
    _require_occupant(table, action.seat, action.occupant)
    if action.seat == table.seat_of(action.player):
        raise Refused(Refusal.SEAT_IN_USE)
    if action.seat == table.host:
        table = table._replace(host=None)
    seat = table.seats[action.seat]
    # Whoever has not come yet has done nothing to be kept out for.
    if seat and seat.player is not None and not (seat.awaited or seat.owner == action.player):
        table = table._replace(removed=(*table.removed, seat.player))
    return presence.update_who_is_here(
        seating.free_seat(table, action.seat)._replace(acted_at=now), now
    )


def _remove_from_match(table: Table, action: Remove, now: int) -> Table:
    """A stand-in plays on. The seat loses its owner and name, so connecting cannot regain it."""
    _require_casual_match(table, action.player)
    if not 0 <= action.seat < len(table.seats):
        raise Refused(Refusal.NO_SUCH_SEAT)
    _require_occupant(table, action.seat, action.occupant)
    player = table.seat(action.seat).player
    if player is None:
        raise Refused(Refusal.ALREADY_STARTED)  # A bot is needed to the end.
    if player == action.player:
        raise Refused(Refusal.SEAT_IN_USE)
    if table.seat(action.seat).owner != action.player:
        table = table._replace(removed=(*table.removed, player))
    return seating.hand_over_seat(table._replace(acted_at=now), HandOverSeat(player, None), now)


def stand_up(table: Table, action: StandUp, now: int) -> Table:
    _require_own_lobby(table, action.player)
    if (own := table.seat_of(action.player)) is None:
        return table
    if table.presenter is not None:
        raise Refused(Refusal.NOT_HOST)  # They only deputise.
    table = table._replace(host=None, absent_host=None, presenter=action.player, acted_at=now)
    return presence.update_who_is_here(seating.free_seat(table, own), now)


def readmit(table: Table, action: Readmit, now: int) -> Table:
    """It seats nobody: whether to come back is for them to say."""
    _require_own_lobby(table, action.player)
    removed = tuple(player for player in table.removed if player != action.removed)
    return table._replace(removed=removed, acted_at=now)


def set_lock(table: Table, action: SetLock, now: int) -> Table:
    _require_own_lobby(table, action.player)
    return table._replace(locked=action.locked, acted_at=now)


def rename(table: Table, action: Rename, now: int) -> Table:
    """In a match too: that is when a name is on the television."""
    _require_host(table, action.player)
    if table.quick or table.is_quick_lobby:
        raise Refused(Refusal.NOT_HOST)
    if table.phase == "over":
        raise Refused(Refusal.WRONG_PHASE)
    if not 0 <= action.seat < len(table.seats):
        raise Refused(Refusal.NO_SUCH_SEAT)
    _require_occupant(table, action.seat, action.occupant)
    seat = table.seats[action.seat]
    # A guest who has become host must not be able to undo it, and has their own name to change.
    if seat is None or not seat.guest or seat.player in (None, action.player):
        raise Refused(Refusal.GUESTS_ONLY)
    assert seat.player is not None
    table = naming.note_renamed(table, seat.player, action.name)
    person = Person(seat.player, action.name, seat.guest, seat.by_token, seat.face)
    return presence.update_who_is_here(seating.seat_person(table, action.seat, person), now)


def set_head_start(table: Table, action: SetHeadStart, now: int) -> Table:
    _require_casual_lobby(table, action.player, action.seat)
    _require_occupant(table, action.seat, action.occupant)
    seat = table.seats[action.seat]
    if seat is None:
        raise Refused(Refusal.NO_SUCH_SEAT)
    seat = seat._replace(head_start_ms=min(max(0, action.ms), MAX_HEAD_START_MS))
    return table.with_seat(action.seat, seat)._replace(acted_at=now)


def even_up(table: Table, action: EvenUp, now: int) -> Table:
    """Whoever has no times to go by keeps the head start that they have."""
    _require_casual_lobby(table, action.player)
    seats = {number: seat for number, seat in enumerate(table.seats) if seat}
    evened = head_starts.evened(
        {number: action.times.get(seat.player or seat.name, []) for number, seat in seats.items()},
        {number: seat.head_start_ms for number, seat in seats.items()},
    )
    if len(evened) < 2:
        raise Refused(Refusal.NO_REACTIONS)
    for number, ms in evened.items():
        table = table.with_seat(number, table.seat(number)._replace(head_start_ms=ms))
    return table._replace(acted_at=now)


def set_pause(table: Table, action: SetPause, now: int) -> Table:
    _require_casual_match(table, action.player)
    table = table._replace(acted_at=now)
    if (own := table.seat_of(action.player)) is not None:
        table = presence.note_activity(table, own, now)
    if action.paused:
        return table._replace(pause="host")
    return (
        match_steps.deal_if_all_ready(match_steps.resume(table, now), now) if table.pause else table
    )


def end(table: Table, action: End, now: int) -> Table:
    _require_casual_match(table, action.player)
    if table.must_be_finished:
        raise Refused(Refusal.WRONG_PHASE)
    return match_steps.close_table(table, now)


def call_off(table: Table, action: CallOff, now: int) -> Table:
    if not table.reserved or table.phase == "over":
        raise Refused(Refusal.WRONG_PHASE)
    return match_steps.stop_match(table, now)


def answer_claim(table: Table, action: AnswerClaim, now: int) -> Table:
    own = table.seat_of(action.player)
    if not (
        table.is_host(action.player) or (own is not None and own == seat_requests.decider(table))
    ):
        raise Refused(Refusal.NOT_HOST)
    if table.phase == "over":
        raise Refused(Refusal.WRONG_PHASE)
    if table.setup.rated:
        raise Refused(Refusal.CASUAL_ONLY)
    claim = next((each for each in table.claims if each.person.player == action.claimant), None)
    if claim is None:
        raise Refused(Refusal.STALE)
    if action.granted:
        return seating.grant(table, claim, now)
    return seat_requests.tell(table, action.claimant, "refused")
