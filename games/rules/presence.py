"""Who is connected, who is away, and who is host."""

from . import connection_loss, match_steps, namesakes, screens, seat_requests
from .actions import Attend, NodeLost
from .table import Attendance, Table


def attend(table: Table, action: Attend, now: int) -> Table:
    after = connection_loss.follow_sockets(table, _note_sockets(table, action, now), now)
    return start_if_all_here(after, now)


def _note_sockets(table: Table, action: Attend, now: int) -> Table:
    before, stated = table, action.attendance
    attendance = [each for each in table.attendance if each.node != stated.node]
    if stated.players or stated.watchers:
        attendance.append(stated)
    table = table._replace(attendance=tuple(sorted(attendance)))

    for number, seat in table.people().items():
        if table.sockets_of(seat.player) > before.sockets_of(seat.player):
            table = note_activity(table, number, now)
    table = update_who_is_here(table, now)

    for player, silent_ms in action.silent:
        gone = table.seat_of(player)
        if gone is not None and before.sockets_of(player) and not table.sockets_of(player):
            since = now - min(silent_ms, table.timing.away)  # An overdue timer means an outage.
            table = table.with_seat(gone, table.seat(gone)._replace(offline_since=since))
    return table


def start_if_all_here(table: Table, now: int) -> Table:
    """A reserved table and a quick match's rematch need no host to start them."""
    if table.phase != "lobby" or not (table.reserved or table.quick) or not all(table.seats):
        return table
    people = table.people().values()
    is_missed = any(not (seat.left or table.sockets_of(seat.player)) for seat in people)
    return table if is_missed else start_with_stand_ins(table, now)


def start_with_stand_ins(table: Table, now: int) -> Table:
    """A reserved table has waited already, so whoever is not there is away from the first card."""
    table, here = match_steps.start_match(table, now), table.connected_seats
    for number in table.people():
        if number not in here:
            table = mark_away(table, number, now)
    return table


def lose_node(table: Table, action: NodeLost, now: int) -> Table:
    """A fault of ours catches nobody: a race is void if it has cut off somebody still awake."""
    before, table = table, _note_sockets(table, Attend(Attendance(action.node)), now)
    if table.phase == "race" and table.race:
        cut_off = set(before.connected_seats) - set(table.connected_seats)
        if any(not table.seat(number).away for number in cut_off - set(table.race.asleep)):
            table = match_steps.void_race(table, now)
    return connection_loss.follow_sockets(before, table, now)


def update_who_is_here(table: Table, now: int) -> Table:
    """Bring labels, absences and the public list up to date after sockets or people change."""
    table = namesakes.renumber(table)
    for number, seat in table.people().items():
        online = table.sockets_of(seat.player) > 0
        if online != (seat.offline_since is None):
            since = None if online else now
            table = table.with_seat(number, table.seat(number)._replace(offline_since=since))
            table = screens.note_arrival(table, number) if online else table
    table = _follow_presenter(_reinstate_host(seat_requests.lapse(table)), now)
    if table.connected_seats:
        if table.phase == "lobby" and table.deserted_since is not None:
            # A host who is off sending the link has kept nobody waiting until now.
            table = match_steps.restart_absences(table, now)
        listed = table.setup.public and table.phase != "over"
        return table._replace(deserted_since=None, listed=listed)
    return table if table.deserted_since is not None else table._replace(deserted_since=now)


def note_activity(table: Table, number: int, now: int) -> Table:
    """A person connected or moved: the seat is theirs again, and a table that waited goes on."""
    table = table.with_action_at(now)
    if table.seat(number).away and table.in_play:
        # A screen's seats were left together. Missing turns is one seat's own affair.
        for each in table.screen_of(number) if table.seat(number).left else [number]:
            table = _take_seat_back(table, each, now)
    return match_steps.resume(table, now) if table.pause == "away" else table


def _take_seat_back(table: Table, number: int, now: int) -> Table:
    seat = table.seat(number)
    offline_since = None if table.sockets_of(seat.player) else now
    seat = seat._replace(away=False, left=False, missed_turns=0, offline_since=offline_since)
    table = table.with_seat(number, seat._replace(awaited=False))
    table = table.with_conduct(number, table.conduct[number]._replace(bot_calls_at=None))
    return seat_requests.lapse(table, taken=number)


def mark_away(table: Table, number: int, now: int) -> Table:
    table = table.with_seat(number, table.seat(number)._replace(away=True, away_since=now))
    table = match_steps.plan_bot_calls(table, now)
    table = match_steps.race_if_nobody_can_call(match_steps.pause_if_deserted(table), now)
    return match_steps.deal_if_all_ready(table, now)


def replace_absent_host(table: Table) -> Table:
    if table.host is None:
        return pass_on_hosting(table)
    absent = table.absent_host or table.seat(table.host).player
    return pass_on_hosting(table._replace(absent_host=absent))


def _reinstate_host(table: Table) -> Table:
    """Sending the link from another app must not cost a host their table."""
    if table.absent_host is None:
        return table
    number = table.seat_of(table.absent_host)
    if number is None or table.phase != "lobby":
        return table._replace(absent_host=None)
    if number in table.connected_seats:
        return table._replace(host=number, absent_host=None)
    return table


def _follow_presenter(table: Table, now: int) -> Table:
    """A presenter who is back hosts again, and one who sits down is a host like any other."""
    if table.presenter is None:
        return table
    if (number := table.seat_of(table.presenter)) is not None:
        table = table._replace(host=number, presenter=None, presenter_offline_since=None)
        return pass_on_hosting(table) if table.seat(number).left else table
    table = table._replace(listed=table.listed and bool(table.people()))
    if table.sockets_of(table.presenter):
        return table._replace(host=None, absent_host=None, presenter_offline_since=None)
    if table.presenter_offline_since is None:
        return table._replace(presenter_offline_since=now)
    return table


def pass_on_hosting(table: Table) -> Table:
    """The next host is somebody connected or, failing that, anybody who has not left."""
    staying = [number for number in table.possible_hosts if number != table.host]
    heirs = [number for number in table.connected_seats if number in staying] + staying
    return table._replace(host=heirs[0]) if heirs else table
