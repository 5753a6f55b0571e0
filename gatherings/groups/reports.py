"""Reporting the name of a group or of a member, and what a reset does to a group."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import moderation
from accounts.limits import address_of
from accounts.models import Player
from accounts.views.access import page_with_form
from games.views.names import reporter_of, send_report, thank_reporter
from gatherings.groups import membership
from gatherings.groups.views import group_for
from gatherings.models.groups import Group
from gatherings.reporting import NAME_CHANGED, Reportable, chosen_in


@never_cache
@page_with_form
def names(request: HttpRequest, code: str) -> HttpResponse:
    """Somebody who is no member sees only the group's own name, as at its door."""
    group, reader = group_for(request, code), request.user.pk
    own_name = Reportable("", group.name)
    others = group.members.exclude(player=reader).select_related("player")
    members = {
        Reportable(str(each.pk), each.player.public_name): each.player
        for each in (others if group.has_member(reader) else ())
    }
    if request.method != "POST":
        context = {"lines": [own_name, *members], "way_back": group.get_absolute_url()}
        return render(request, "site/report_names.html", context)
    chosen = chosen_in(request)
    if chosen == own_name:
        reporter, address = reporter_of(request), address_of(request)
        moderation.report_group(group.named_by, group.name, reporter, address, group.code)
        thank_reporter(request)
    elif chosen in members:
        send_report(request, members[chosen], chosen.seen, group.code)
    else:
        messages.error(request, NAME_CHANGED)
    return redirect("group_names", group.code)


def reset_name(giver_id: int | None, name: str, **kwargs: Any) -> None:
    for group in Group.objects.filter(named_by=giver_id, name=name):
        membership.reset_name(group)


def hand_on_names(predecessor: Player, successor: Player, **kwargs: Any) -> None:
    Group.objects.filter(named_by=predecessor).update(named_by=successor)
