"""Adds each round of a class game to its pupils' figures, in the transaction that records it."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import F

from games.models import Game
from games.rules.chances import Chance
from gatherings.classes.models import ClassGame, Entry, Figures, Total
from gatherings.tournaments import changes


def add_round(game: Game, chances: Collection[Chance], fours: list[int], **kwargs: Any) -> None:
    if not game.members_only:
        return
    seatings = list(game.seatings.values_list("entrant__tournament", "entrant", "number"))
    if not seatings:  # The class has been deleted.
        return
    seat_of = {entrant: number for _, entrant, number in seatings}
    with changes.locked(seatings[0][0]) as tournament:
        ClassGame.objects.filter(pk=tournament.pk).update(fours=F("fours") + len(fours))
        found = Entry.objects.filter(entrant__in=seat_of).exclude(pupil__name="")
        entries = list(found.select_related("pupil").order_by("pupil"))
        for entry in entries:
            seat = seat_of[entry.entrant_id]
            own = [each for each in chances if each.seat == seat]
            is_pair = sum(each.entrant_id == entry.entrant_id for each in entries) > 1
            if own and entry.pupil.visit_id is None:
                total, _ = Total.objects.select_for_update().get_or_create(
                    pupil=entry.pupil, deck_code=game.deck_code, deck_version=game.deck_version
                )
                _add(total, own, is_pair)
            if own or seat in fours:
                entry.fours += seat in fours
                _add(entry, own, is_pair)


def _add(figures: Figures, chances: Iterable[Chance], is_pair: bool) -> None:
    for chance in chances:
        had, kept = figures.counts.get(str(chance.set), (0, 0))
        figures.counts[str(chance.set)] = [had + 1, kept + chance.kept]
        figures.in_a_pair |= is_pair
    figures.save()
