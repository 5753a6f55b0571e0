"""What a seated player does at the table. Checks come in the order that the interface promises."""

from . import course, race
from .actions import Call, Pass, Ready, SendEmote
from .cards import has_four_of_a_kind
from .refusals import Refusal, Refused
from .table import Emote, Phase, Table

EMOTE_GAP_MS = 2000


def require_seat(table: Table, player: int) -> int:
    seat = table.seat_of(player)
    if seat is None:
        raise Refused(Refusal.NOT_SEATED)
    return seat


def _require_moment(table: Table, number: int, *phases: Phase) -> None:
    if table.phase not in phases:
        raise Refused(Refusal.WRONG_PHASE)
    if number != table.cards.number:
        raise Refused(Refusal.STALE)


def pass_card(table: Table, action: Pass, now: int) -> Table:
    seat = require_seat(table, action.player)
    _require_moment(table, action.round, "passing")
    cards = table.cards
    if action.passes != cards.passes:
        raise Refused(Refusal.STALE)
    if seat != cards.turn:
        raise Refused(Refusal.NOT_YOUR_TURN)
    if action.card not in cards.hands[seat]:
        raise Refused(Refusal.NOT_IN_HAND)
    if table.pause:
        raise Refused(Refusal.PAUSED)
    if table.seat(seat).missed_turns:
        table = table.with_seat(seat, table.seat(seat)._replace(missed_turns=0))
    return course.pass_card(table, action.card, now)


def call(table: Table, action: Call, now: int) -> Table:
    seat = require_seat(table, action.player)
    _require_moment(table, action.round, "passing", "race")
    if table.race is None:
        if table.pause:
            raise Refused(Refusal.PAUSED)
        if not has_four_of_a_kind(table.cards.hands[seat]):
            raise Refused(Refusal.NO_FOUR_OF_A_KIND)
        return course.open_race(table, seat, now)

    if seat in table.race.asleep:
        raise Refused(Refusal.ALREADY_CALLED)
    opened_at = table.race.opened_at
    credited = race.credit(now - opened_at, action.reaction_ms)
    if table.setup.no_drumming and race.was_drumming(table.conduct[seat].refused_at, opened_at):
        credited = max(credited, race.DRUMMING_FLOOR_MS)
    return course.answer_race(table, race.Answer(seat, credited), now)


def note_false_call(table: Table, action: Call, now: int) -> Table:
    seat = require_seat(table, action.player)
    conduct = table.conduct[seat]
    refused_at = (*conduct.refused_at, now)[-race.DRUMMING_REFUSALS :]
    return table.with_conduct(
        seat, conduct._replace(false_calls=conduct.false_calls + 1, refused_at=refused_at)
    )


def ready(table: Table, action: Ready, now: int) -> Table:
    seat = require_seat(table, action.player)
    _require_moment(table, action.round, "result")
    table = table.with_conduct(seat, table.conduct[seat]._replace(ready=True))
    return course.deal_if_all_ready(table, now)


def send_emote(table: Table, action: SendEmote, now: int) -> Table:
    number = require_seat(table, action.player)
    seat = table.seat(number)
    if seat.emoted_at is not None and now - seat.emoted_at < EMOTE_GAP_MS:
        raise Refused(Refusal.RATE_LIMITED)
    emote = Emote(number, action.name, table.emote.serial + 1 if table.emote else 1)
    return table.with_seat(number, seat._replace(emoted_at=now))._replace(emote=emote)
