"""Reporting the name of a group or of a member, and what a reset does to a group."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from accounts.models import Player
from accounts.moderation import Kind
from accounts.views.access import page_with_form
from games.web.reporting import send_report
from gatherings.groups import membership
from gatherings.groups.views import group_for
from gatherings.models.groups import Group
from gatherings.reporting import Reportable, report_page


@never_cache
@page_with_form
def names(request: HttpRequest, code: str) -> HttpResponse:
    """Somebody who is no member sees only the group's own name, as at its door."""
    group, reader = group_for(request, code), request.user.pk
    report = partial(send_report, request, group.named_by, group.name, group.code, Kind.GROUP)
    lines = {Reportable("", group.name): report}
    if group.has_member(reader):
        for member in group.members.exclude(player=reader).select_related("player"):
            name = member.player.public_name
            report = partial(send_report, request, member.player, name, group.code)
            lines[Reportable(str(member.pk), name)] = report
    return report_page(request, lines, group.get_absolute_url())


def reset_name(giver_id: int | None, name: str, **kwargs: Any) -> None:
    for group in Group.objects.filter(named_by=giver_id, name=name):
        membership.reset_name(group)


def hand_on_names(predecessor: Player, successor: Player, **kwargs: Any) -> None:
    Group.objects.filter(named_by=predecessor).update(named_by=successor)
