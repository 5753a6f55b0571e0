"""A match as its page tells it: the standings, and how each round was decided."""

from operator import itemgetter
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.catalogue import GAMES
from games.models import Game, Reaction, Round, Seat
from games.rules.round import ring_of
from games.standings import is_out, places_of

MASHED = gettext_lazy("{name} pressed too often before the race, so the call counts as slow.")


class Standing(NamedTuple):
    place: int | None
    seat: Seat
    out: bool


class Finish(NamedTuple):
    """One line of a round's photo finish."""

    seat: Seat
    reaction: Reaction
    opened: bool
    caught: bool
    percent: int
    """The length of its bar, against the slowest time of the round."""


class RoundReport(NamedTuple):
    round: Round
    dealer: Seat
    finishes: list[Finish]
    why: str = ""
    knocked_out: Seat | None = None
    had_race: bool = True
    """Not after a false call, nor where the first call caught the only other seat."""
    passes: int = 0


def name_of(seat: Seat) -> SafeString:
    return format_html('<bdi translate="no">{}</bdi>', seat.label)


def standings_of(game: Game, seats: list[Seat]) -> list[Standing]:
    """In an abandoned match only those who were knocked out have a place."""
    is_abandoned = game.status == Game.Status.ABANDONED
    placed = sorted(zip(places_of(game, seats), seats, strict=True), key=itemgetter(0))
    return [
        Standing(seat.place if is_abandoned else place, seat, is_out(seat, game))
        for place, seat in placed
    ]


def reports_of(game: Game, seats: list[Seat]) -> list[RoundReport]:
    rounds = list(game.rounds.prefetch_related("reactions"))
    last_catches = {stored.caught: stored for stored in rounds}
    exits = {last_catches.get(seat.number): seat for seat in seats if is_out(seat, game)}
    return [_report(stored, seats, exits.get(stored)) for stored in rounds]


def _report(stored: Round, seats: list[Seat], knocked_out: Seat | None) -> RoundReport:
    reactions = {each.seat_id: each for each in stored.reactions.all()}
    slowest = max(each.time or 1 for each in reactions.values())
    finishes = [
        Finish(
            seat,
            reactions[seat.pk],
            opened=seat.number == stored.opener,
            caught=seat.number == stored.caught,
            percent=100 * (reactions[seat.pk].time or 0) // slowest,
        )
        for seat in seats
        if seat.pk in reactions and (seat.number == stored.caught or not stored.false_call)
    ]
    finishes.sort(key=_order)
    had_race = not stored.false_call and (len(finishes) > 2 or stored.opener is None)
    why = format_html(_why(stored, finishes, had_race), name=name_of(seats[stored.caught]))
    return RoundReport(
        stored, seats[stored.dealer], finishes, why, knocked_out, had_race, _passes(stored)
    )


def _passes(stored: Round) -> int:
    """As the table counts them: where all pass at once, those that every seat has made."""
    if stored.game.passing == "turns":
        return stored.passes
    ring = ring_of(stored.dealer, stored.game.size, stored.out)
    return min(stored.movers.count(str(seat)) for seat in ring)


def _why(stored: Round, finishes: list[Finish], had_race: bool) -> str:
    phrases = GAMES[stored.game.preset].pages
    if stored.false_call:
        return _("{name} went too soon, without four of a kind.")
    if stored.by_lot:
        return _("Several players never called, so {name} was caught by lot.")
    if not had_race:
        return _("With two playing, the first four of a kind wins, so {name} was caught.")
    if any(each.caught and each.reaction.time is None for each in finishes):
        return phrases.never_called
    if any(each.caught and each.reaction.penalised for each in finishes):
        return str(MASHED)
    if any(each.seat.head_start_ms and not each.opened for each in finishes):
        return _("With head starts counted, {name} was the slowest.")
    return phrases.was_slowest


def _order(finish: Finish) -> tuple[bool, bool, bool, int]:
    time = finish.reaction.time
    return not finish.opened, finish.caught, time is None, (time or 0) - finish.seat.head_start_ms
