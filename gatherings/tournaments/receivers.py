"""What happens in tournaments when something happens to a player, or on a page of the game."""

from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import ngettext

from accounts import signals
from accounts.limits import address_of
from accounts.models import Player
from games import hooks
from gatherings.codes import TOURNAMENT_CODES
from gatherings.models.tournaments import Entrant, Tournament
from gatherings.tournaments import at_tables, changes, chores, entering, exports, naming
from gatherings.tournaments.private_names import took_part_in_heat


def connect() -> None:
    hooks.took_part.connect(took_part_in_heat)
    signals.player_succeeded.connect(hand_on_entries)
    signals.face_chosen.connect(show_new_face)
    signals.given_name_reset.connect(naming.take_back)
    signals.player_leaving.connect(remove_name)
    signals.data_requested.connect(exports.tournaments_of)
    signals.belongings_requested.connect(tournaments_held)
    hooks.chores_requested.connect(chores.chores)
    hooks.match_settled.connect(chores.note_match_settled)
    hooks.round_recorded.connect(at_tables.show_progress)
    hooks.code_typed.connect(follow_code)
    hooks.unplayed_expiring.connect(delete_unplayed)
    hooks.guests_expiring.connect(entrants)
    hooks.guests_expiring.connect(organisers)
    hooks.slot_drawn.connect(at_tables.draw_final_notice, "notices")
    hooks.slot_drawn.connect(at_tables.draw_organisers_link, "menu")
    hooks.slot_drawn.connect(draw_ways_back, "hero")
    hooks.slot_drawn.connect(draw_offer, "ways")
    hooks.slot_drawn.connect(draw_finished, "home")


def hand_on_entries(predecessor: Player, successor: Player, **kwargs: Any) -> None:
    predecessor.organised.update(organiser=successor)
    for key in list(predecessor.entries.values_list("tournament", flat=True)):
        with changes.locked(key) as tournament:
            entrant = tournament.entry_of(predecessor.pk)
            if entrant is None:
                continue
            if successor != predecessor and tournament.entry_of(successor.pk):
                _orphan(tournament, entrant)  # Nobody is entered twice.
                continue
            entrant.player = successor
            if not tournament.generated_names:
                entrant.face = successor.face or entrant.face
            naming.follow_player(entrant)
            changes.publish(tournament)


def show_new_face(player: Player, **kwargs: Any) -> None:
    # Their own face would tell who is behind a made-up name.
    showing_faces = Tournament.objects.open().filter(generated_names=False)
    entries = player.entries.filter(tournament__in=showing_faces)
    for key in list(entries.values_list("tournament", flat=True)):
        with changes.locked(key) as tournament:
            entries.filter(tournament=key).update(face=player.face)
            changes.publish(tournament)


def remove_name(player: Player, **kwargs: Any) -> None:
    player.organised.update(organiser=None, attended_until=None)
    for key in list(player.entries.values_list("tournament", flat=True)):
        with changes.locked(key) as tournament:
            if entrant := tournament.entry_of(player.pk):
                _orphan(tournament, entrant)


def _orphan(tournament: Tournament, entrant: Entrant) -> None:
    """The place in the standings stays, without a name."""
    entrant.player = None
    if not tournament.has_name_list:  # There, the name was never the player's.
        entrant.name, entrant.twin = "", 0
    entrant.save()
    if entrant.state in Entrant.STAYING and not tournament.is_over:
        entering.withdraw(tournament, entrant)
    else:
        changes.publish(tournament)


def tournaments_held(player: Player, **kwargs: Any) -> list[str]:
    """Without their codes, which would let whoever reads this in."""
    organised = player.organised.count()
    entered = player.entries.exclude(state=Entrant.State.REMOVED).count()
    phrases = []
    if organised:
        phrase = ngettext(
            "%(n)d tournament, as organiser", "%(n)d tournaments, as organiser", organised
        )
        phrases.append(phrase % {"n": organised})
    if entered:
        phrase = ngettext("a place in %(n)d tournament", "a place in %(n)d tournaments", entered)
        phrases.append(phrase % {"n": entered})
    return phrases


def delete_unplayed(before: datetime, **kwargs: Any) -> None:
    Tournament.objects.filter(heat=0, ended_at__lt=before).delete()


def entrants(**kwargs: Any) -> QuerySet[Entrant, Any]:
    return Entrant.objects.exclude(player=None).values("player")


def organisers(**kwargs: Any) -> QuerySet[Tournament, Any]:
    return Tournament.objects.exclude(organiser=None).values("organiser")


def follow_code(request: HttpRequest, text: str, **kwargs: Any) -> str | None:
    if TOURNAMENT_CODES.read(text) is None:
        return None
    return entering.find(text, request.user.pk, address_of(request)).get_absolute_url()


def draw_ways_back(request: HttpRequest, **kwargs: Any) -> str | None:
    if not request.user.is_authenticated:
        return None
    player = request.user.pk
    is_entered = Exists(Entrant.objects.filter(tournament=OuterRef("pk"), player=player))
    own = Tournament.objects.open().of(player).annotate(is_entered=is_entered)
    return render_to_string("tournaments/ways_back.html", {"own": own.order_by("-active_at")})


def draw_finished(request: HttpRequest, **kwargs: Any) -> str | None:
    if not request.user.is_authenticated:
        return None
    finished = request.user.organised.filter(status=Tournament.Status.FINISHED)
    return render_to_string("tournaments/finished.html", {"own": finished.order_by("-ended_at")})


def draw_offer(request: HttpRequest, **kwargs: Any) -> str:
    return render_to_string("tournaments/offer.html")
