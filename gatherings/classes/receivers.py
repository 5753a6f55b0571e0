"""What classes add to the home page, and how they follow what happens to their teacher.

A guest has no class, so there is nothing to hand over or to keep from expiring.
"""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts import signals
from accounts.models import Player
from accounts.views.access import has_account
from games import hooks
from gatherings.classes import roster
from gatherings.classes.models import SchoolClass

ON_THE_HOME_PAGE = 5


def connect() -> None:
    hooks.slot_drawn.connect(list_own_classes, "home")
    signals.player_leaving.connect(delete_classes)
    signals.data_requested.connect(export_classes)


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
        }
        for each in player.classes.prefetch_related("pupils")
    ]
    return {"classes": classes} if classes else {}
