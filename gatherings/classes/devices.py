"""Which device is which pupil, in one class game.

A device is whatever player its browser or token already is. The pupil's name and figures never go
on that player, so taking the entrant away from it leaves nothing for the device's next user.

A name is free unless its entrant is present or away. A freed one has "left", and keeps its score.
"""

import secrets
from collections.abc import Collection
from functools import partial
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction

from accounts import players
from accounts.guests import made_up_name
from accounts.models import Player
from games import tables
from games.rules.actions import HandOverSeat
from games.rules.table import FACES
from gatherings import clock
from gatherings.classes import class_games
from gatherings.classes.models import ClassGame, Entry, Pupil
from gatherings.models import Entrant, Tournament
from gatherings.tournaments import changes, entering, progression
from gatherings.tournaments.private_names import NAME_LIST_LINGERS
from gatherings.tournaments.refusals import refusal

State = Entrant.State
MOST_ON_A_DEVICE = 2


def check_can_pick(tournament: Tournament, ids: Collection[int]) -> None:
    """Raises what `pick` would, for a device that is not yet in the game."""
    _free_among(tournament, set(ids), own=None)


def pick(
    key: int, player: Player, names: Collection[int], address: str, by_token: bool = False
) -> Entrant:
    """Make the player those pupils, and nobody else in this game or any other."""
    with changes.locked(key) as tournament:
        own = tournament.entry_of(player.pk)
        if own and own.state == State.REMOVED:
            raise refusal("removed")
        if own and set(own.pupil_entries.values_list("pupil", flat=True)) == set(names):
            return own
        pupils = _free_among(tournament, set(names), own)
        if own:
            _vacate(own)
        entrant = _entrant_for(tournament, pupils, own)
        entrant.by_token = by_token
        _hand_to(entrant, player, State.PRESENT)
        changes.publish(tournament)
    give_up_all(player, but_in=key)
    entering.make_room_at(address, player)
    return entrant


def give_up(entrant: Entrant) -> None:
    """Its device is no longer these pupils."""
    with changes.locked(entrant.tournament_id) as tournament:
        if present := tournament.entrants.filter(pk=entrant.pk).first():
            _vacate(present)
            changes.publish(tournament)


def give_up_all(player: Player, but_in: int | None = None, **kwargs: Any) -> None:
    for entrant in player.entries.filter(tournament__has_name_list=True):
        if entrant.tournament_id != but_in:
            give_up(entrant)


def forget_finished() -> None:
    """Their access ended on time. This only cuts the last tie between a player and a pupil."""
    long_over = Tournament.objects.filter(
        has_name_list=True, ended_at__lte=clock.now() - NAME_LIST_LINGERS
    )
    for entrant in Entrant.objects.filter(tournament__in=long_over, player__isnull=False):
        give_up(entrant)


def _free_among(tournament: Tournament, ids: set[int], own: Entrant | None) -> list[Pupil]:
    if tournament.is_over or tournament.locked:
        raise refusal("tournament_closed")
    game = tournament.class_game
    pupils = [each for each in game.school_class.pupils_in(game) if each.pk in ids]
    if not (1 <= len(ids) <= MOST_ON_A_DEVICE and len(pupils) == len(ids)):
        raise ValidationError(entering.PICK_A_NAME)
    taken = game.entries.filter(pupil__in=pupils, entrant__state__in=Entrant.STAYING)
    if taken.exclude(entrant=own).exists():
        raise refusal("name_taken")
    return pupils


def _entrant_for(tournament: Tournament, pupils: list[Pupil], own: Entrant | None) -> Entrant:
    """The one that either pupil has been in this game, or else a new one."""
    game = tournament.class_game
    former = list(tournament.entrants.filter(pupil_entries__pupil__in=pupils).distinct())
    for each in former:
        _split_off_others(game, each, pupils)
    # The one that has a seat in play comes first, so that the device can take it at once.
    former.sort(key=lambda each: (not each.seatings.filter(score=None).exists(), each != own))
    entrant = former[0] if former else _new_entrant(tournament, pupils[0])
    for pupil in pupils:
        Entry.objects.update_or_create(pupil=pupil, game=game, defaults={"entrant": entrant})
    for each in former[1:]:
        entrant.carried_score += max(0, _score_of(each) - _score_of(entrant))
        retire(each)
    return entrant


def _split_off_others(game: ClassGame, entrant: Entrant, staying: list[Pupil]) -> None:
    """Half of a pair has come back alone. The other half keeps what they had won together."""
    for entry in entrant.pupil_entries.exclude(pupil__in=staying):
        entry.entrant = _new_entrant(game.tournament, entry.pupil)
        entry.save(update_fields=["entrant"])
        entry.entrant.heats_missed = entrant.heats_missed
        entry.entrant.carried_score = _score_of(entrant)
        class_games.name_after_pupils(entry.entrant)


def _score_of(entrant: Entrant) -> int:
    return entrant.carried_score + sum(each.score or 0 for each in entrant.seatings.all())


def _new_entrant(tournament: Tournament, pupil: Pupil) -> Entrant:
    has_a_heat_left = tournament.heat < tournament.heats
    return Entrant.objects.create(
        tournament=tournament,
        alias=True,
        face=pupil.pk % FACES + 1,
        lot=secrets.randbelow(entering.LOTS),
        state=State.LEFT,
        heats_missed=tournament.heat if has_a_heat_left else 0,
    )


def retire(entrant: Entrant) -> None:
    """No pupil is this entrant any more. In a locked tournament."""
    _vacate(entrant)
    if entrant.pk:
        entrant.state = State.REMOVED
        class_games.name_after_pupils(entrant)


def _vacate(entrant: Entrant) -> None:
    """Before the first heat, it leaves no trace."""
    tournament = entrant.tournament
    if tournament.heat == 0:
        entrant.delete()
    elif entrant.state != State.LEFT or tournament.is_over:
        # A seat in play can only pass from player to player, so one holds it in the meantime.
        keeper = _new_keeper() if entrant.seatings.filter(score=None) else None
        _hand_to(entrant, keeper, State.LEFT)


def _new_keeper() -> Player:
    """A guest whom no browser or token can be."""
    return Player.objects.create(name=made_up_name(), is_guest=True, password=make_password(None))


def _hand_to(entrant: Entrant, player: Player | None, state: State) -> None:
    before, was_kept = entrant.player_id, entrant.state == State.LEFT
    entrant.player = player
    if not entrant.tournament.is_over:
        entrant.state = state
    transaction.on_commit(partial(_follow_at_tables, entrant.pk, before, was_kept))
    class_games.name_after_pupils(entrant)


def _follow_at_tables(key: int, before: int | None, was_kept: bool) -> None:
    """It reads the entrant again, since another change may have overtaken this one."""
    if (entrant := Entrant.objects.filter(pk=key).first()) is None:
        return
    for seating in entrant.seatings.filter(score=None).select_related("game"):
        sitter = tables.look(seating.game.code).seat(seating.number).player
        if sitter and entrant.player_id:
            successor = progression.person_of(entrant, is_guest=True)
            tables.act(seating.game.code, HandOverSeat(sitter, successor))
    if before is None or before == entrant.player_id:
        return
    entrant.seats.filter(player=before).update(player=None)
    if was_kept:
        Player.objects.filter(pk=before, is_guest=True, last_login=None, tokens=None).delete()
    else:
        players.announce_credentials(before)  # Which closes their sockets at its tables.
