"""What only the organiser may do."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from accounts.limits import spending
from accounts.models import Player
from games.process import runtime
from games.rules.actions import HandOverSeat
from games.tables import reserved
from gatherings import clock
from gatherings.codes import TOURNAMENT_CODES
from gatherings.limits import NEW_GATHERINGS
from gatherings.models.groups import Group
from gatherings.models.tournaments import Entrant, Tournament
from gatherings.tournaments import (
    changes,
    entering,
    hooks,
    naming,
    pairing,
    progression,
    timekeeping,
    timetable,
)
from gatherings.tournaments.refusals import refusal, too_few

Status = Tournament.Status


def create(organiser: Player, group: Group | None = None, **choices: Any) -> Tournament:
    """`choices` are fields of the row. With `minutes`, the heats are planned here."""
    if minutes := choices.get("minutes"):
        heats = timetable.heats_in(minutes, choices.get("has_final", True))
        choices |= {"heats": heats, "rounds": None, "time_left": timedelta(minutes=minutes)}

    def save(code: str) -> Tournament:
        entering.check_quota(organiser)
        return Tournament.objects.create(
            code=code,
            organiser=organiser,
            group=group,
            attended_until=_attended_until(),
            created_at=clock.now(),
            active_at=clock.now(),
            **choices,
        )

    with spending((NEW_GATHERINGS, str(organiser.pk))):
        return TOURNAMENT_CODES.save_with_new(save)


def _attended_until() -> datetime:
    return changes.after(runtime.current().pace.organiser_gone)


def note_attendance(keys: list[int]) -> None:
    """Their organisers have them open."""
    Tournament.objects.filter(pk__in=keys).update(attended_until=_attended_until())


@contextmanager
def _as_organiser(key: int, player: int | None, or_deputy: bool = False) -> Iterator[Tournament]:
    with changes.locked(key) as tournament:
        if tournament.is_organiser(player):
            tournament.attended_until = _attended_until()
        elif not (or_deputy and _is_deputy(tournament, player)):
            raise refusal("not_host")
        yield tournament
        changes.publish(tournament)


def _is_deputy(tournament: Tournament, player: int | None) -> bool:
    """Nobody is stuck behind an organiser who is gone: any entrant may then get play going."""
    entrant = tournament.entry_of(player)
    is_entered = entrant is not None and entrant.state in Entrant.STAYING
    return is_entered and not tournament.is_attended(clock.now())


def _require(condition: bool) -> None:
    if not condition:
        raise refusal("wrong_phase")


def start(key: int, player: int | None) -> None:
    with _as_organiser(key, player, or_deputy=True) as tournament:
        if tournament.status != Status.LOBBY:
            raise refusal("already_started")
        fewest = pairing.fewest_entrants(tournament.has_final)
        if entering.standing(tournament).count() < fewest:
            raise too_few(fewest)
        tournament.locked |= tournament.has_name_list
        progression.seat_next_heat(tournament)


def seat_now(key: int, player: int | None) -> None:
    progression.advance(key)  # The last table may have ended this very moment.
    with _as_organiser(key, player, or_deputy=True) as tournament:
        if not (tournament.held or tournament.is_organiser(player)):
            raise refusal("not_host")
        _require(tournament.status == Status.INTERVAL)
        progression.seat_next_heat(tournament)


def set_lock(key: int, player: int | None, locked: bool) -> None:
    with _as_organiser(key, player) as tournament:
        _require(not tournament.is_over)
        tournament.locked = locked


def set_hold(key: int, player: int | None, held: bool) -> None:
    """It can be asked for during a heat. Letting go starts the interval afresh."""
    with _as_organiser(key, player, or_deputy=not held) as tournament:
        _require(0 < tournament.heat < tournament.last_heat and not tournament.is_over)
        if tournament.held and not held and tournament.next_at:
            tournament.next_at = changes.after(timekeeping.interval(tournament))
            timekeeping.run(tournament)
        tournament.held = held
        timekeeping.stop_for_break(tournament)


def rename(key: int, player: int | None, entrant_key: int, name: str) -> None:
    """In this tournament and its tables. The player keeps their own name elsewhere."""
    with _as_organiser(key, player) as tournament:
        _require(not (tournament.is_over or tournament.has_name_list))
        entrant = _entrant(tournament, entrant_key)
        if entrant.player is None:
            raise refusal("stale")
        entrant.player.names_received.create(giver_id=player, name=name)
        entrant.alias = True
        naming.give_name(entrant, name)


def remove(key: int, player: int | None, entrant_key: int) -> None:
    """With a list of names, this only frees the name for another device."""
    with _as_organiser(key, player) as tournament:
        _require(not tournament.is_over)
        entrant = _entrant(tournament, entrant_key)
        if not tournament.has_name_list:
            entrant.state = Entrant.State.REMOVED
            entrant.save(update_fields=["state"])
    if tournament.has_name_list:
        hooks.ask(hooks.names_given_up, entrant=entrant)
    else:
        _unseat(entrant)


def expel(key: int, player: int) -> None:
    """Remove somebody who has lost their place in its group, or on the site."""
    with changes.locked(key) as tournament:
        entrant = entering.standing(tournament).filter(player=player).first()
        if entrant is None or tournament.is_over:
            return
        entrant.state = Entrant.State.REMOVED
        entrant.save(update_fields=["state"])
        changes.publish(tournament)
    _unseat(entrant)


def replace_organiser(key: int, player: int, heir: int | None) -> None:
    """If that player organises it, the heir takes over. One that nobody else has entered ends."""
    with changes.locked(key) as tournament:
        if tournament.is_over or not tournament.is_organiser(player):
            return
        tournament.organiser_id, tournament.attended_until = heir, None
        if not (tournament.heat or entering.standing(tournament).exclude(player=player).exists()):
            progression.end(tournament)
        changes.publish(tournament)


def _unseat(entrant: Entrant) -> None:
    if entrant.player_id:
        # Merely leaving would let them connect again, and take the seat back.
        entering.at_present_table(entrant, HandOverSeat(entrant.player_id, None))


def _entrant(tournament: Tournament, key: int) -> Entrant:
    entrant = entering.standing(tournament).filter(pk=key).first()
    if entrant is None:
        raise refusal("stale")
    return entrant


def end_table(key: int, player: int | None, code: str) -> None:
    """It is scored as it stands."""
    with _as_organiser(key, player) as tournament:
        if not progression.in_play(tournament).filter(game__code=code).exists():
            raise refusal("stale")
    reserved.call_off(code)
    progression.advance(key)


def end(key: int, player: int | None) -> None:
    with _as_organiser(key, player) as tournament:
        codes = _tables_to_end(tournament)
    for code in codes:
        reserved.update_record(code)  # It is scored from there.
    with _as_organiser(key, player) as tournament:
        codes = _tables_to_end(tournament)
        progression.end(tournament)
    for code in codes:
        reserved.call_off(code)


def call_off(key: int) -> None:
    """End it at once and on nobody's order, also if it has just ended by itself."""
    with changes.locked(key) as tournament:
        codes = [] if tournament.is_over else _tables_to_end(tournament)
        if not tournament.is_over:
            progression.end(tournament)
            changes.publish(tournament)
    for code in codes:
        reserved.call_off(code)


def _tables_to_end(tournament: Tournament) -> list[str]:
    _require(not tournament.is_over)
    return sorted(set(progression.in_play(tournament).values_list("game__code", flat=True)))
