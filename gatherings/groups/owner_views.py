"""The page on which a group's owner runs it, and its buttons."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.names import isolated
from accounts.refusals import Declined
from accounts.views.access import View
from gatherings.groups import membership, removal
from gatherings.groups.forms import RenameForm
from gatherings.groups.views import group_button, group_for
from gatherings.models.groups import Group, Member


def owner_button(act: Callable[[HttpRequest, Group], HttpResponse]) -> View:
    @group_button
    @wraps(act)
    def view(request: HttpRequest, group: Group) -> HttpResponse:
        with transaction.atomic():
            return act(request, membership.as_owner(group, request.user.pk))

    return view


@require_safe
@never_cache
def manage(request: HttpRequest, code: str) -> HttpResponse:
    group = group_for(request, code)
    if not request.user.is_authenticated or group.owner_id != request.user.pk:
        return redirect(group)
    return _page(request, group, RenameForm(initial={"group_name": group.name}))


def _page(request: HttpRequest, group: Group, form: RenameForm) -> HttpResponse:
    others = _others(group).select_related("player")
    context = {
        "group": group,
        "form": form,
        "members": [each for each in others if not each.removed],
        "removed": [each for each in others if each.removed],
    }
    return render(request, "groups/manage.html", context)


def _others(group: Group) -> QuerySet[Member]:
    return group.memberships.filter(player__is_active=True).exclude(player=group.owner_id)


def _chosen(request: HttpRequest, group: Group, removed: bool = False) -> Member:
    for member in _others(group).filter(removed=removed):
        if str(member.pk) == request.POST.get("member"):
            return member
    raise Declined(409, "stale", _("That person is no longer on the list."))


@owner_button
def rename(request: HttpRequest, group: Group) -> HttpResponse:
    form = RenameForm(request.POST)
    if not form.is_valid():
        return _page(request, group, form)
    membership.rename(group, form.cleaned_data["group_name"])
    return redirect(group)


@owner_button
def remove(request: HttpRequest, group: Group) -> HttpResponse:
    removal.remove(group, _chosen(request, group))
    return redirect("manage_group", group.code)


@owner_button
def forgive(request: HttpRequest, group: Group) -> HttpResponse:
    membership.forgive(group, _chosen(request, group, removed=True))
    messages.success(request, _("They can join again with the link."))
    return redirect("manage_group", group.code)


@owner_button
def hand_over(request: HttpRequest, group: Group) -> HttpResponse:
    member = _chosen(request, group)
    membership.hand_over(group, member)
    messages.success(
        request, _("%(name)s now owns this group.") % {"name": isolated(member.player.public_name)}
    )
    return redirect(group)


@owner_button
def change_link(request: HttpRequest, group: Group) -> HttpResponse:
    membership.change_link(group)
    messages.success(request, _("The group has a new link. The old one no longer works."))
    return redirect(group)


@owner_button
def delete(request: HttpRequest, group: Group) -> HttpResponse:
    group.delete()
    messages.success(request, _("The group has been deleted."))
    return redirect("home")
