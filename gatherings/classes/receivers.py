"""What classes add to the home page and to tournaments, and how they follow their teacher.

A guest has no class, so there is nothing to hand over or to keep from expiring.
"""

from dataclasses import asdict
from functools import partial
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts import signals
from accounts.models import Player
from accounts.views.access import has_account
from games import hooks
from games.process.runtime import Runtime
from games.process.tasks import Chore
from gatherings.classes import class_games, devices, game_views, report, roster, tallying
from gatherings.classes.models import ClassGame, SchoolClass
from gatherings.models import Entrant, Tournament
from gatherings.tournaments import hooks as tournament_hooks
from gatherings.tournaments.api_types import ListedName

ON_THE_HOME_PAGE = 5


def connect() -> None:
    hooks.slot_drawn.connect(list_own_classes, "home")
    signals.before_player_leaves.connect(devices.give_up_all)
    signals.player_leaving.connect(delete_classes)
    signals.data_requested.connect(export_classes)
    hooks.round_recorded.connect(tallying.add_round)
    hooks.chores_requested.connect(chores)
    tournament_hooks.opening_requested.connect(open_game)
    tournament_hooks.free_names_requested.connect(free_names)
    tournament_hooks.names_picked.connect(pick_names)
    tournament_hooks.names_given_up.connect(give_up_names)
    tournament_hooks.page_requested.connect(game_views.page)


def chores(live: Runtime, **kwargs: Any) -> list[Chore]:
    forget = partial(live.database.run, devices.forget_finished)
    return [Chore("pupils' devices", forget, live.pace.upkeep)]


def open_game(organiser: Player, code: str, choices: dict[str, Any], **kwargs: Any) -> Tournament:
    return class_games.open_game(roster.find(code, organiser.pk), **choices)


def free_names(tournament: Tournament, **kwargs: Any) -> list[ListedName]:
    games = ClassGame.objects.filter(pk=tournament.pk)  # None, if its class has just been deleted.
    free = [pupil for game in games for pupil in class_games.free_pupils(game)]
    return [ListedName(id=pupil.pk, name=pupil.name) for pupil in free]


def pick_names(signal: Any, sender: Any, **asked: Any) -> Entrant:
    return devices.pick(**asked)


def give_up_names(entrant: Entrant, **kwargs: Any) -> None:
    devices.give_up(entrant)


def list_own_classes(request: HttpRequest, **kwargs: Any) -> str | None:
    if not has_account(request):
        return None
    newest = SchoolClass.objects.filter(teacher=request.user.pk).order_by("-pk")
    return render_to_string("classes/own.html", {"classes": newest[:ON_THE_HOME_PAGE]})


def delete_classes(player: Player, **kwargs: Any) -> None:
    for school_class in player.classes.all():
        roster.delete(school_class)


def export_classes(player: Player, **kwargs: Any) -> dict[str, Any]:
    classes = [
        {
            "code": each.code,
            "name": each.name,
            "created": each.created_at,
            "pupils": [{"id": pupil.pk, "name": pupil.name} for pupil in each.pupils.all()],
            "games": list(each.games.values_list("tournament__code", flat=True)),
            "figures": [
                {"pupil": line.pupil.pk, **name._asdict(), **asdict(count)}
                for line in report.of_class(each).lines
                for name, count in line.sets.items()
            ],
        }
        for each in player.classes.prefetch_related("pupils")
    ]
    return {"classes": classes} if classes else {}
