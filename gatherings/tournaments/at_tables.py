"""What a heat's table tells its tournament, and what the tournament adds to that table's page."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from games.models import Game
from gatherings.models.tournaments import Tournament
from gatherings.tournaments import changes


def tournament_of(game: Game) -> Tournament | None:
    if not game.reserved_by:
        return None
    return Tournament.objects.filter(entrants__seatings__game=game).first()


def show_progress(game: Game, **kwargs: Any) -> None:
    """The wall shows how many rounds each table has played, so a round is a change to publish."""
    if found := tournament_of(game):
        with changes.locked(found.pk) as tournament:
            changes.publish(tournament)


def draw_final_notice(game: Game, **kwargs: Any) -> str | None:
    tournament = tournament_of(game)
    if tournament is None or not game.seatings.filter(heat__gt=tournament.heats).exists():
        return None
    return render_to_string("tournaments/final_notice.html")


def draw_organisers_link(request: HttpRequest, game: Game, **kwargs: Any) -> str | None:
    """An organiser who plays still needs their buttons."""
    tournament = tournament_of(game)
    if tournament is None or not tournament.is_organiser(request.user.pk):
        return None
    return render_to_string("tournaments/organisers_link.html", {"tournament": tournament})
