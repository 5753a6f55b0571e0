"""Taking, giving up and handing over seats."""

from . import bots, match_steps, namesakes, naming, presence, screens, seat_requests
from .actions import AskForSeat, HandOverSeat, Join, Leave, Rematched, SetName
from .moves import require_seat
from .refusals import Refusal, Refused
from .setup import MAX_SEATS
from .table import FACES, Claim, Level, Person, Seat, Table


def _spare_face(table: Table, player: int) -> int:
    """The same one at every table, unless somebody there has it already."""
    worn = {seat.face for seat in table.taken}
    faces = ((player + step) % FACES + 1 for step in range(FACES))
    return next(face for face in faces if face not in worn)


def seat_person(table: Table, number: int, person: Person) -> Table:
    """Put a person in a seat, which keeps its score."""
    seat = table.seats[number] or Seat("")
    person = naming.as_known_at(table, person, seat)
    if person.alias and not table.reserved:
        table = naming.note_renamed(table, person.player, person.name)
    twin = naming.namesake_number(table, number, person)
    return table.with_seat(
        number,
        seat._replace(
            name=person.name,
            player=person.player,
            twin=twin,
            guest=person.guest,
            by_token=person.by_token,
            alias=person.alias,
            cover=person.cover,
            face=person.face or seat.face or _spare_face(table, person.player),
        ),
    )


def seat_bot(table: Table, number: int, level: Level) -> Table:
    if table.setup.rated:
        raise Refused(Refusal.CASUAL_ONLY)
    table = table.with_seat(number, None)
    names = bots.names_for(level)
    name = next(name for name in names if not namesakes.free_number_among(table.taken, name))
    return table.with_seat(number, Seat(name, bot=level))


def fill_with_bots(table: Table, level: Level) -> Table:
    for number, seat in enumerate(table.seats):
        if seat is None:
            table = seat_bot(table, number, level)
    return table


def keep_awaited_seats(table: Table, level: Level) -> Table:
    """Bots play for those who have not come. The match is theirs only if they come and join."""
    if table.host in table.awaited:
        table = table._replace(host=min(set(table.possible_hosts) - set(table.awaited)))
    for number in table.awaited:
        kept = table.seat(number)
        table = seat_bot(table, number, level)
        bot = table.seat(number)._replace(kept_for=kept.player, head_start_ms=kept.head_start_ms)
        table = seat_requests.lapse(table.with_seat(number, bot))
    return table


def join(table: Table, action: Join, now: int) -> Table:
    person = action.person
    if action.owner is not None:
        own = screens.require_owner(table, action.owner, person.player)
        table = screens.note_arrival(table, own)
    if (number := table.seat_of(person.player)) is not None:
        table = screens.note_arrival(table, number)
        if table.seat_kept_for(person.player) == number:
            return presence.update_who_is_here(presence.note_activity(table, number, now), now)
        return table
    if (number := table.seat_kept_for(person.player)) is not None:
        return _take_over_from_bot(table, number, action, now)
    offered = [number for number, seat in enumerate(table.seats) if seat is None]
    if action.displace_bot and table.phase == "lobby":
        offered += [number for number, seat in enumerate(table.seats) if seat and seat.bot]
    if not offered:
        raise Refused(Refusal.TABLE_FULL)
    if table.phase != "lobby":
        raise Refused(Refusal.TABLE_CLOSED)
    if person.player in table.removed:
        raise Refused(Refusal.REMOVED)
    if table.locked and not (person.player == table.presenter or table.is_host(action.owner)):
        raise Refused(Refusal.TABLE_LOCKED)
    if table.setup.rated and (person.guest or person.by_token):
        raise Refused(Refusal.ACCOUNTS_ONLY)

    head_start = 0 if table.setup.rated else action.head_start_ms
    seat = Seat("", earlier_wins=action.earlier_wins, head_start_ms=head_start, owner=action.owner)
    table = seat_person(table.with_seat(offered[0], seat), offered[0], person)
    table = presence.update_who_is_here(table._replace(acted_at=now), now)
    quick_match_is_full = table.starts_at is not None and all(table.seats) and not table.awaited
    return match_steps.start_match(table, now) if quick_match_is_full else table


def _take_over_from_bot(table: Table, number: int, action: Join, now: int) -> Table:
    """The score stands, as after a stand-in. What the bot did in a race is not the person's."""
    seat = table.seat(number)._replace(
        bot=None, kept_for=None, away=True, quickest_ms=None, earlier_wins=action.earlier_wins
    )
    seat = seat._replace(owner=action.owner)
    table = seat_person(table.with_seat(number, seat), number, action.person)
    if table.race:
        table = match_steps.note_stand_in(table, number)
    return presence.update_who_is_here(presence.note_activity(table, number, now), now)


def leave(table: Table, action: Leave, now: int) -> Table:
    if table.must_be_finished:
        require_seat(table, action.player)
        return table._replace(pause=table.pause or "away")
    return _give_up_seat(table, action, now)


def _give_up_seat(table: Table, action: Leave, now: int) -> Table:
    """Leaving a lobby frees the seat. In a match a stand-in plays it, and the score stands.

    An owner's companions leave too. A companion leaves alone, and is then on nobody's screen.
    """
    if table.is_presenter(action.player):
        return _lose_presenter(table, now)
    number = require_seat(table, action.player)
    table = table.with_seat(number, table.seat(number)._replace(owner=None))
    leaving = table.screen_of(number)
    for each in leaving:
        table = table.with_seat(each, table.seat(each)._replace(left=True))
    is_presented = table.presenter is not None
    if number == table.host:
        table = table._replace(host=None) if is_presented else presence.pass_on_hosting(table)
    waits_for_others = is_presented and table.phase == "lobby"
    if all(seat.left for seat in table.people().values()) and not waits_for_others:
        table = table if table.phase == "over" else match_steps.close_table(table, now)
    elif table.phase == "lobby" and table.reserved:
        table = presence.start_if_all_here(table, now)
    elif table.phase == "lobby":
        table = free_seat(table, number)
    elif table.in_play:
        for each in leaving:
            table = presence.mark_away(table, each, now)
    return presence.update_who_is_here(table, now)


def free_seat(table: Table, number: int) -> Table:
    """In a lobby. The companions of whoever sat there lose their seats too."""
    seat = table.seats[number]
    for each in (number, *table.companions_of(seat.player if seat else None)):
        table = table.with_seat(each, None)
    return table


def _lose_presenter(table: Table, now: int) -> Table:
    table = table._replace(presenter=None, presenter_offline_since=None)
    if table.host is None:
        table = presence.pass_on_hosting(table)
    if table.host is None and table.phase != "over":
        return match_steps.close_table(table, now)
    return table


def ask_for_seat(table: Table, action: AskForSeat, now: int) -> Table:
    """A guest who lost their cookie cannot prove who they are, so the table decides."""
    person = action.person
    if table.phase == "over":
        raise Refused(Refusal.WRONG_PHASE)
    if table.seat_of(person.player) is not None:
        raise Refused(Refusal.ALREADY_SEATED)
    if person.player in table.removed:
        raise Refused(Refusal.REMOVED)
    if not 0 <= action.seat < len(table.seats):
        raise Refused(Refusal.NO_SUCH_SEAT)
    if table.seats[action.seat] is None:
        raise Refused(Refusal.NO_SUCH_SEAT)
    # In a quick match, a stranger would decide who gets the seat. Its owner has their key.
    if table.reserved or table.quick or table.is_quick_lobby or table.challenge:
        raise Refused(Refusal.SEAT_IN_USE)
    if not seat_requests.is_claimable(table, action.seat):
        raise Refused(Refusal.SEAT_IN_USE)
    claim = Claim(action.seat, naming.as_known_at(table, person))
    table = seat_requests.forget(table, person.player)
    return table._replace(claims=(*table.claims, claim)[-MAX_SEATS:])


def grant(table: Table, claim: Claim, now: int) -> Table:
    """The claimant gets the seat with its cards and score, and the usual time to connect."""
    number, former = claim.seat, table.seat(claim.seat)
    table = table.with_seat(number, former._replace(offline_since=now))
    table = seat_person(screens.note_arrival(table, number), number, claim.person)
    table = screens.follow_owner(table, number, former.player)
    table = seat_requests.lapse(table, taken=number)
    if former.player is not None:
        table = seat_requests.tell(table, former.player, "unseated")
    return presence.update_who_is_here(presence.note_activity(table, number, now), now)


def hand_over_seat(table: Table, action: HandOverSeat, now: int) -> Table:
    """Nobody plays two seats: if the successor already has one, the other is left."""
    number, successor = table.seat_of(action.predecessor), action.successor
    table = seat_requests.forget(seat_requests.lapse(table, taken=number), action.predecessor)
    if successor:
        table = seat_requests.forget(table, successor.player)
    else:
        table = naming.note_renamed(table, action.predecessor, None)
    table = _hand_over_kept_seat(table, action.predecessor, successor.player if successor else None)
    for former, seat in table.people().items():
        if former in action.former_seats and seat.player is None:
            table = table.with_seat(former, seat._replace(name=""))
    if table.is_presenter(action.predecessor):
        if successor is None:
            return _lose_presenter(table, now)
        return presence.update_who_is_here(table._replace(presenter=successor.player), now)
    if number is None:
        return table
    if successor and table.seat_of(successor.player) in (None, number):
        successor = successor._replace(by_token=table.seat(number).by_token)
        if table.reserved and table.seat(number).alias:  # Their own face would tell who it is.
            successor = successor._replace(face=table.seat(number).face)
        table = seat_person(table, number, successor)
        table = screens.follow_owner(table, number, action.predecessor)
        return match_steps.pause_if_deserted(presence.update_who_is_here(table, now))

    companions = table.companions_of(action.predecessor)
    table = _give_up_seat(table, Leave(action.predecessor), now)
    for each in (number, *companions):
        if left := table.seats[each]:
            name = left.name if successor else ""
            table = table.with_seat(each, left._replace(player=None, name=name, owner=None))
    return presence.update_who_is_here(table, now)


def _hand_over_kept_seat(table: Table, player: int, heir: int | None) -> Table:
    """One that a bot keeps for them. An heir who has a seat here already gets no second one."""
    if heir == player:  # Only their name or face has changed.
        return table
    for number, seat in enumerate(table.seats):
        if seat and seat.kept_for == player:
            has_one = any(heir in (other.player, other.kept_for) for other in table.taken)
            table = table.with_seat(number, seat._replace(kept_for=None if has_one else heir))
    return table


def set_name(table: Table, action: SetName, now: int) -> Table:
    table = naming.note_renamed(table, action.person.player, None)
    if (number := table.seat_of(action.person.player)) is None:
        return table
    seat = table.seat(number)
    person = action.person._replace(guest=seat.guest, by_token=seat.by_token, face=seat.face)
    table = table.with_seat(number, seat._replace(alias=False, twin=0))
    return presence.update_who_is_here(seat_person(table, number, person), now)


def note_rematch(table: Table, action: Rematched, now: int) -> Table:
    """The first rematch stands, so that the whole group ends up at one table."""
    if table.phase != "over":
        raise Refused(Refusal.WRONG_PHASE)
    return table._replace(next_code=table.next_code or action.code)
