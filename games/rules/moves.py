"""What a seated player does at the table. Checks come in the order that the interface promises."""

from . import connection_loss, match_steps, race
from .actions import Call, Here, Pass, Ready, SendEmote
from .cards import has_four_of_a_kind
from .refusals import Outcome, Refusal, Refused
from .table import Emote, Table

EMOTE_GAP_MS = 2000
IN_FLIGHT_MS = 1000
"""A call that comes this soon after a change may have been sent before it."""


def require_seat(table: Table, player: int) -> int:
    seat = table.seat_of(player)
    if seat is None:
        raise Refused(Refusal.NOT_SEATED)
    return seat


def _require_moment(table: Table, is_open: bool, number: int, deal: int | None = None) -> None:
    if not is_open:
        raise Refused(Refusal.WRONG_PHASE)
    if number != table.cards.number or deal not in (None, table.deals):
        raise Refused(Refusal.STALE)


def pass_card(table: Table, action: Pass, now: int) -> Table:
    seat = require_seat(table, action.player)
    _require_moment(table, table.cards_move, action.round, action.deal)
    cards = table.cards
    if action.passes != table.passing.count_named_by(cards, seat):
        raise Refused(Refusal.STALE)
    if seat not in table.owing:
        raise Refused(Refusal.NOT_YOUR_TURN)
    if action.card not in cards.hands[seat]:
        raise Refused(Refusal.NOT_IN_HAND)
    if table.pause and not table.race:
        raise Refused(Refusal.PAUSED)
    if table.seat(seat).missed_turns:
        table = table.with_seat(seat, table.seat(seat)._replace(missed_turns=0))
    return match_steps.pass_card(table, action.card, now, seat)


def call(table: Table, action: Call, now: int) -> Table | Outcome:
    seat = require_seat(table, action.player)
    if table.result:
        return Outcome(_time_late_call(table, seat, action, now), Refusal.WRONG_PHASE)
    is_open = table.phase in ("passing", "race") and not table.seat(seat).out
    _require_moment(table, is_open, action.round, action.deal)
    if table.race is None:
        has_four = has_four_of_a_kind(table.cards.hands[seat]) and not table.forfeit_of(seat)
        if not has_four and _answers_an_earlier_deal(table, action, now):
            raise Refused(Refusal.STALE)
        if table.pause:
            raise Refused(Refusal.PAUSED)
        return (
            match_steps.open_race(table, seat, now) if has_four else _call_falsely(table, seat, now)
        )

    if seat in table.race.asleep:
        raise Refused(Refusal.ALREADY_CALLED)
    if table.checking_since is not None:
        table = connection_loss.end_check(table, seat, now)
        return _time_late_call(table, seat, action, now) if table.result else table
    timed, answer = _timed(table, seat, action, now)
    return match_steps.answer_race(table._replace(race=timed), answer, now)


def _timed(table: Table, seat: int, action: Call, now: int) -> tuple[race.Race, race.Answer]:
    """The call's time, and the race with a note of it if that time is a penalty."""
    ran = table.race
    assert ran is not None
    credited = race.credit(now - ran.opened_at, action.reaction_ms)
    has_mashed = race.was_drumming(table.conduct[seat].refused_at, ran.opened_at)
    if table.setup.no_drumming and has_mashed and credited < race.DRUMMING_FLOOR_MS:
        ran, credited = ran._replace(penalised=(*ran.penalised, seat)), race.DRUMMING_FLOOR_MS
    return ran, race.Answer(seat, credited)


def _time_late_call(table: Table, seat: int, action: Call, now: int) -> Table:
    """The round closed without waiting for the slowest, whose time is still worth knowing."""
    ran, result = table.race, table.result
    assert ran is not None
    assert result is not None
    ended_at_once = result.false_call or (ran.opener is not None and len(table.cards.ring) == 2)
    is_this_race = action.round == table.cards.number and action.deal in (None, table.deals)
    is_first_call = seat in table.awake and seat not in dict(ran.late)
    # A table that was rebuilt from its record no longer knows when the race opened.
    is_in_time = ran.opened_at > 0 and now - result.ended_at <= race.LATE_MS
    if ended_at_once or not (is_this_race and is_first_call and is_in_time):
        return table
    # It may have arrived before the result and waited its turn, but must not look quick enough.
    ran, answer = _timed(table, seat, action, max(now, result.ended_at))
    return table._replace(race=ran._replace(late=(*ran.late, answer)))


def _answers_an_earlier_deal(table: Table, action: Call, now: int) -> bool:
    """A round dealt again keeps its number, and a client need not name the deal."""
    if action.deal is not None or not table.redealt:
        return False
    return action.reaction_ms is not None or now - table.dealt_at <= IN_FLIGHT_MS


def _call_falsely(table: Table, seat: int, now: int) -> Outcome:
    conduct = table.conduct[seat]
    if conduct.held_four_at is not None and now - conduct.held_four_at <= IN_FLIGHT_MS:
        return Outcome(table, Refusal.NO_FOUR_OF_A_KIND)
    refused_at = (*conduct.refused_at, now)[-race.DRUMMING_REFUSALS :]
    conduct = conduct._replace(false_calls=conduct.false_calls + 1, refused_at=refused_at)
    table = table.with_conduct(seat, conduct)
    if table.setup.false_call == "caught":
        return Outcome(match_steps.catch_false_call(table, seat, now))
    if table.setup.false_call == "forfeit" and not conduct.forfeit:
        table = match_steps.forfeit(table, seat, now)
    return Outcome(table, Refusal.NO_FOUR_OF_A_KIND)


def ready(table: Table, action: Ready, now: int) -> Table:
    seat = require_seat(table, action.player)
    _require_moment(table, table.phase == "result", action.round)
    table = table.with_conduct(seat, table.conduct[seat]._replace(ready=True))
    return match_steps.deal_if_all_ready(table, now)


def here(table: Table, action: Here, now: int) -> Table:
    require_seat(table, action.player)
    return table


def send_emote(table: Table, action: SendEmote, now: int) -> Table:
    number = require_seat(table, action.player)
    seat = table.seat(number)
    if seat.emoted_at is not None and now - seat.emoted_at < EMOTE_GAP_MS:
        raise Refused(Refusal.RATE_LIMITED)
    emote = Emote(number, action.name, table.emote.serial + 1 if table.emote else 1)
    return table.with_seat(number, seat._replace(emoted_at=now))._replace(emote=emote)
