"""The course of a tournament: seat a heat, score its tables, wait, and at last end.

`advance` is safe to repeat from any process. The others take a tournament that is locked.
"""

from datetime import timedelta
from itertools import groupby
from operator import attrgetter

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Round, Seat
from games.process import runtime
from games.rules import table as live
from games.rules.endings import ENDINGS
from games.rules.table import Person
from games.tables import reserved
from gatherings import clock
from gatherings.models.tournaments import Entrant, Seating, Tournament
from gatherings.tournaments import changes, naming, pairing, scoreboard, scoring, timekeeping

Status = Tournament.Status

NAME_LIST_IDLES = timedelta(minutes=30)
"""A class that left at the bell must not still be on its laptops when a later one opens them."""


def advance(key: int) -> None:
    """Do whatever is due."""
    with changes.locked(key) as tournament:
        if tournament.is_over:
            return
        ended = in_play(tournament).exclude(game__ended_at=None)
        if tournament.active_at > changes.latest_possible():
            _bring_waits_forward(tournament)
        elif has_expired(tournament):  # Before the rest, or after a day asleep it would play on.
            end(tournament)
        elif tournament.status == Status.PLAYING and (ended or not in_play(tournament).exists()):
            _score(tournament, ended)
            _end_heat_if_played(tournament)
        elif is_next_heat_due(tournament):
            seat_next_heat(tournament)
        else:
            return
        changes.publish(tournament)


def in_play(tournament: Tournament) -> QuerySet[Seating]:
    return Seating.objects.filter(entrant__tournament=tournament, score=None)


def is_next_heat_due(tournament: Tournament) -> bool:
    return bool(tournament.next_at and tournament.next_at <= clock.now() and not tournament.held)


def has_expired(tournament: Tournament) -> bool:
    lifetime = NAME_LIST_IDLES if tournament.has_name_list else changes.lifetime()
    return tournament.active_at + lifetime <= clock.now()


def seat_next_heat(tournament: Tournament) -> None:
    """The tables' records are made in this transaction, so a heat is seated whole or not at all."""
    ranked = (line.entrant for line in scoreboard.of(tournament).lines)
    present = [each for each in ranked if each.state == Entrant.State.PRESENT and each.player_id]
    tables = pairing.seating_for(present, is_final=tournament.heat == tournament.heats)
    if not tables:
        if _may_fill_a_table_again(tournament):
            tournament.held = True
            timekeeping.stop_for_break(tournament)
        else:
            end(tournament)
        return
    tournament.heat += 1
    tournament.status, tournament.next_at, tournament.held = Status.PLAYING, None, False
    timekeeping.start_heat(tournament)
    guests = set(tournament.entrants.filter(player__is_guest=True).values_list("pk", flat=True))
    seatings = []
    for table in tables:
        people = [person_of(entrant, entrant.pk in guests) for entrant in table]
        game = reserved.open_table(
            people,
            tournament.setup,
            tournament.get_absolute_url(),
            tournament.heat_ends_at,
            members_only=tournament.has_name_list,
        )
        seatings += [
            Seating(entrant=entrant, heat=tournament.heat, game=game, number=number)
            for number, entrant in enumerate(table)
        ]
    Seating.objects.bulk_create(seatings)


def _may_fill_a_table_again(tournament: Tournament) -> bool:
    """Somebody who has played, and then missed a heat, may only have a phone that is asleep."""
    has_played = Q(state=Entrant.State.AWAY, pk__in=_played(tournament).values("entrant"))
    expected = tournament.entrants.filter(Q(state=Entrant.State.PRESENT) | has_played)
    return expected.exclude(player=None).count() >= pairing.SMALLEST_TABLE


def _played(tournament: Tournament) -> QuerySet[Seating]:
    """The scored seatings whose entrant came, at tables that finished a round."""
    came = Seating.objects.filter(entrant__tournament=tournament, absent=False)
    return came.filter(Exists(Round.objects.filter(game=OuterRef("game")))).exclude(score=None)


def person_of(entrant: Entrant, is_guest: bool) -> Person:
    assert entrant.player_id is not None
    person = Person(entrant.player_id, entrant.name, is_guest, entrant.by_token, entrant.face)
    return person._replace(alias=entrant.alias, twin=entrant.twin)


def end(tournament: Tournament) -> None:
    """Tables still in play count as they stand. If nobody played, there is no result."""
    unfinished = in_play(tournament)
    last_heat = Seating.objects.filter(entrant__tournament=tournament, heat=tournament.heat)
    if Round.objects.filter(game__in=last_heat.values("game")).exists():
        _score(tournament, unfinished)
    else:
        unfinished.update(score=0)
    has_result = _played(tournament).exclude(entrant__state=Entrant.State.REMOVED).exists()
    tournament.status = Status.FINISHED if has_result else Status.ABANDONED
    tournament.ended_at, tournament.next_at, tournament.held = clock.now(), None, False
    tournament.ends_at = tournament.heat_ends_at = tournament.time_left = None
    naming.end_given_names(tournament)


def _bring_waits_forward(tournament: Tournament) -> None:
    """The clock was set back while no server ran, so each wait would last that much longer."""
    step = tournament.active_at - clock.now()
    if tournament.next_at:
        tournament.next_at -= step
    if tournament.ends_at:
        tournament.ends_at -= step
    if tournament.heat_ends_at:
        tournament.heat_ends_at -= step
    if tournament.attended_until:
        at_most = changes.after(runtime.current().pace.organiser_gone)
        tournament.attended_until = min(tournament.attended_until, at_most)


def _end_heat_if_played(tournament: Tournament) -> None:
    if in_play(tournament).exists():
        return
    timekeeping.end_heat(tournament)
    if tournament.heat >= tournament.last_heat:
        end(tournament)
    else:
        tournament.status = Status.INTERVAL
        tournament.next_at = changes.after(timekeeping.interval(tournament))
        timekeeping.stop_for_break(tournament)


def _score(tournament: Tournament, unscored: QuerySet[Seating]) -> None:
    seatings = list(unscored.select_related("entrant").order_by("game", "number"))
    rows = Seat.objects.filter(game__in={each.game_id for each in seatings})
    seats = {(seat.game_id, seat.number): seat for seat in rows}
    for game, group in groupby(seatings, attrgetter("game_id")):
        table = list(group)
        finishes = _finishes(tournament, table, [seats[game, each.number] for each in table])
        for each, finish, gain in zip(table, finishes, scoring.gains(finishes), strict=True):
            each.score, each.points, each.absent = gain.score, gain.points, finish.absent
            each.save(update_fields=["score", "points", "absent"])
    absent = [each.entrant_id for each in seatings if each.absent]
    present = Entrant.objects.filter(state=Entrant.State.PRESENT)
    present.filter(pk__in=absent).update(state=Entrant.State.AWAY)


def _finishes(
    tournament: Tournament, table: list[Seating], seats: list[Seat]
) -> list[scoring.Finish]:
    """The places are worked out here, since a table that is still in play has recorded none."""
    scores = [live.Seat("", caught=s.caught, fours=s.fours, points=s.points) for s in seats]
    places = ENDINGS[tournament.setup.ending].places(scores)
    finishes = []
    for seating, seat, place in zip(table, seats, places, strict=True):
        has_left = seat.left or seating.entrant.state not in Entrant.STAYING
        finishes.append(scoring.Finish(seat.points, has_left or seat.awaited, tiebreak=-place))
    return finishes
