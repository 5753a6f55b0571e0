"""Who is in a tournament."""

import secrets
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.guests import NEW_GUESTS
from accounts.limits import Limit, RateLimited
from accounts.models import Player
from games import tables
from games.codes import UNKNOWN_CODES
from games.rules.actions import Action, Leave
from games.rules.refusals import Refused
from games.rules.table import FACES
from gatherings.codes import TOURNAMENT_CODES
from gatherings.models.tournaments import Entrant, Tournament
from gatherings.tournaments import changes, hooks, naming
from gatherings.tournaments.pairing import MAX_ENTRANTS
from gatherings.tournaments.refusals import refusal

State = Entrant.State

MAX_OPEN_TOURNAMENTS = 10
LOTS = 2**31
PICK_A_NAME = gettext_lazy("Choose your name. Two who share a device choose both.")
ALLOWANCES = Limit("entrants", count=480, seconds=3600, message="")
"""How many entrants widen their network's limits. Past that they just do not, so none is told."""


def find(text: str, player: int | None, address: str) -> Tournament:
    def is_insider(found: Tournament) -> bool:
        return found.is_organiser(player) or found.entry_of(player) is not None

    return TOURNAMENT_CODES.find(text, address, is_insider)


def standing(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.exclude(state=State.REMOVED)


def check_quota(player: Player, but: Tournament | None = None) -> None:
    if not settings.SLEEP_RATE_LIMITS:
        return
    # The lock keeps two requests from both taking a player's last place.
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
    held = list(Tournament.objects.open().of(player.pk))
    if len(held) >= MAX_OPEN_TOURNAMENTS and but not in held:
        message = _("You are in %(most)d open tournaments, the limit. End or leave one first.")
        raise RateLimited(message % {"most": MAX_OPEN_TOURNAMENTS}, 60)


def check_can_join(tournament: Tournament) -> None:
    """Raise `Declined` if a newcomer could not join."""
    # A pupil who comes too late for any heat is let in to watch, which nobody else may.
    is_too_late = tournament.heat >= tournament.heats and not tournament.has_name_list
    if tournament.is_over or tournament.locked or is_too_late:
        raise refusal("tournament_closed")
    if standing(tournament).count() >= MAX_ENTRANTS:
        raise refusal("tournament_full")


def join(key: int, player: Player, address: str, by_token: bool = False) -> Entrant:
    """Enter a player, or have them back."""
    with changes.locked(key) as tournament:
        if tournament.group and tournament.group.has_removed(player.pk):
            raise refusal("removed")
        if entrant := tournament.entry_of(player.pk):
            if entrant.state == State.REMOVED:
                raise refusal("removed")
            if entrant.state != State.PRESENT and not tournament.is_over:
                check_quota(player, but=tournament)
                _set_state(tournament, entrant, State.PRESENT)
            return entrant
        check_can_join(tournament)
        if tournament.has_name_list:
            raise ValidationError(PICK_A_NAME)
        check_quota(player, but=tournament)
        entrant = Entrant(
            tournament=tournament,
            player=player,
            face=_face_for(player, tournament),
            by_token=by_token,
            lot=secrets.randbelow(LOTS),
            heats_missed=tournament.heat,
        )
        naming.give_default_name(entrant)
        changes.publish(tournament)
    make_room_at(address, player)
    return entrant


def _face_for(player: Player, tournament: Tournament) -> int:
    if tournament.generated_names:  # Their usual face would tell who is behind the name.
        return secrets.randbelow(FACES) + 1
    return player.face or player.pk % FACES + 1


def make_room_at(address: str, player: Player) -> None:
    """A school has one address, so each entrant gives it back a new guest and a mistyped code."""
    with suppress(RateLimited):
        ALLOWANCES.spend(address)
        UNKNOWN_CODES.refund(address)
        if player.is_guest:
            NEW_GUESTS.refund(address)


def note_return(entrant: Entrant) -> Tournament:
    """Somebody who was away has opened it again. Whoever left must say that they are back."""
    with changes.locked(entrant.tournament_id) as tournament:
        entrant.refresh_from_db()
        if entrant.state == State.AWAY and not tournament.is_over:
            _set_state(tournament, entrant, State.PRESENT)
    return tournament


def leave(key: int, player: int) -> None:
    """Whoever is not in it, after a second press or a removal, is already gone."""
    with changes.locked(key) as tournament:
        entrant = standing(tournament).filter(player=player).first()
        if entrant is None or tournament.is_over:
            return
        if not tournament.has_name_list:
            withdraw(tournament, entrant)
    if tournament.has_name_list:
        hooks.ask(hooks.names_given_up, entrant=entrant)
    else:
        at_present_table(entrant, Leave(player))


def withdraw(tournament: Tournament, entrant: Entrant) -> None:
    """Before the first heat it leaves no trace. After that, the entrant stays in the standings."""
    # With no row, they would join again under the name that the organiser took away.
    was_renamed = entrant.player_id and entrant.alias and not tournament.generated_names
    if tournament.heat or was_renamed:
        _set_state(tournament, entrant, State.LEFT)
    else:
        Entrant.objects.filter(pk=entrant.pk).delete()
        changes.publish(tournament)


def at_present_table(entrant: Entrant, action: Action) -> None:
    """Outside any transaction, since the table's record is written on another connection."""
    for code in entrant.seatings.filter(score=None).values_list("game__code", flat=True):
        with suppress(Refused):
            tables.act(code, action)


def _set_state(tournament: Tournament, entrant: Entrant, state: State) -> None:
    entrant.state = state
    entrant.save(update_fields=["state"])
    changes.publish(tournament)
