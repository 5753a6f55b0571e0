"""What an entrant is called: their own name, a made-up one, or one that the organiser gave.

The wall, the tables and the records all show the entrant's name and number.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F, Q

from accounts import decency
from accounts.models import Player
from games.rules import namesakes
from games.rules.table import Person, label_for
from games.tables import renaming
from gatherings.models.tournaments import Entrant, Seating, Tournament
from gatherings.tournaments import aliases, changes


def give_name(entrant: Entrant, name: str) -> None:
    """And save, in a locked tournament. Their tables follow once that is committed."""
    others = entrant.tournament.entrants.exclude(state=Entrant.State.REMOVED).exclude(pk=entrant.pk)
    labels = (label_for(*other) for other in others.values_list("name", "twin"))
    entrant.name, entrant.twin = name, namesakes.free_number(name, labels)
    is_new = entrant.pk is None
    entrant.save()
    if not is_new:
        transaction.on_commit(partial(_name_seats, entrant))


def give_default_name(entrant: Entrant) -> None:
    """The name that they have unless the organiser gives another."""
    assert entrant.player is not None
    entrant.alias = entrant.tournament.generated_names
    taken = entrant.tournament.entrants.values_list("name", flat=True)
    name = aliases.new_alias(set(taken)) if entrant.alias else entrant.player.public_name
    give_name(entrant, name)


def follow_player(entrant: Entrant) -> None:
    """Save an entrant whose player has another name now, or has become an account."""
    assert entrant.player is not None
    is_outdated = not entrant.alias and entrant.name != entrant.player.public_name
    if is_outdated or _has_outlasted_the_event(entrant):
        give_default_name(entrant)
    else:
        entrant.save()


def end_given_names(tournament: Tournament) -> None:
    """An account's history is its own, so a given name lasts only as long as the tournament."""
    for entrant in tournament.entrants.filter(alias=True, player__is_guest=False):
        if _is_given(entrant):
            give_default_name(entrant)


def take_back(bearer: Player, name: str | None, **kwargs: Any) -> None:
    def is_meant(entrant: Entrant) -> bool:
        return entrant.alias and (entrant.name == name if name else _is_given(entrant))

    for entrant in bearer.entries.filter(tournament__has_name_list=False):
        _reset_if(is_meant, entrant)


def take_back_all(tournament: Tournament) -> None:
    """Before it is deleted, since its matches stay and nothing could reset their names later."""
    for entrant in tournament.entrants.filter(alias=True, player__isnull=False):
        _reset_if(_is_given, entrant)


def catch_up() -> None:
    """Mend what an earlier release stored, or what was stored before a word was on the list."""
    entrants = Entrant.objects.filter(player__isnull=False, tournament__has_name_list=False)
    entrants = entrants.select_related("tournament", "player")
    names = entrants.order_by().values_list("name", flat=True).distinct()
    unfit = [name for name in names if not decency.is_fit(name)]
    for entrant in entrants.filter(Q(alias=True) | Q(name__in=unfit)):
        _reset_if(lambda each: _has_outlasted_the_event(each) or each.name in unfit, entrant)
    # 1.1.0 did not note who gave a name, but only the organiser could.
    for entrant in entrants.filter(alias=True).exclude(player__names_received__name=F("name")):
        if entrant.player and _is_given(entrant):
            giver = entrant.tournament.organiser
            entrant.player.names_received.create(giver=giver, name=entrant.name)
    # 1.1.0 numbered namesakes afresh at each table, and a process may die before a table is told.
    seated = Seating.objects.filter(game__seats__player=F("entrant__player"))
    columns = (
        "entrant",
        "entrant__name",
        "entrant__twin",
        "game__seats__name",
        "game__seats__twin",
    )
    differing = {row[0] for row in seated.values_list(*columns) if row[1:3] != row[3:]}
    for entrant in entrants.filter(pk__in=differing):
        _name_seats(entrant)


def _is_given(entrant: Entrant) -> bool:
    is_made_up = entrant.tournament.generated_names and aliases.is_made_up(entrant.name)
    return entrant.alias and not (is_made_up or entrant.tournament.has_name_list)


def _has_outlasted_the_event(entrant: Entrant) -> bool:
    has_account = entrant.player is not None and not entrant.player.is_guest
    return has_account and entrant.tournament.is_over and _is_given(entrant)


def _reset_if(is_meant: Callable[[Entrant], bool], entrant: Entrant) -> None:
    """It asks again under the lock, since the entrant may have changed meanwhile."""
    if not is_meant(entrant):
        return
    with changes.locked(entrant.tournament_id) as tournament:
        present = tournament.entry_of(entrant.player_id)
        if present and is_meant(present):
            give_default_name(present)
            changes.publish(tournament)


def _name_seats(entrant: Entrant) -> None:
    if entrant.tournament.has_name_list:
        renaming.label_seats(entrant.seats, entrant.name, entrant.twin)
    elif entrant.player_id:
        person = Person(entrant.player_id, entrant.name, alias=entrant.alias, twin=entrant.twin)
        renaming.name_reserved_seats(entrant.seatings.values_list("game__code", flat=True), person)
