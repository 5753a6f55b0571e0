"""A group's page, and the ways in and out of a group."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from accounts.guests import ensure_player
from accounts.limits import RateLimited, address_of
from accounts.refusals import Declined
from accounts.views.access import View, page_with_form, posted
from games.forms import VisitorForm
from games.tables import person_of
from games.web import links
from games.web.refusals import showing_refusals
from games.web.stale_pages import reader_of
from games.web.visitors import button, game_for
from gatherings.groups import membership, tables, visits
from gatherings.groups.board import board
from gatherings.groups.forms import NewGroupForm
from gatherings.models.groups import Group


def group_for(request: HttpRequest, code: str) -> Group:
    return membership.find_group(code, request.user.pk, address_of(request))


def group_button(act: Callable[[HttpRequest, Group], HttpResponse]) -> View:
    """Acts on POST. Opened as a page, or declined, it leads back to the group."""

    @page_with_form
    @wraps(act)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        group = group_for(request, code)
        if request.method == "POST":
            with showing_refusals(request):
                return act(request, group)
        return redirect(group)

    return view


@page_with_form
def new_group(request: HttpRequest) -> HttpResponse:
    form = NewGroupForm(posted(request), ask_name=not request.user.is_authenticated)
    if not form.is_valid():
        return render(request, "groups/new.html", {"form": form})
    owner = ensure_player(request, form.cleaned_data.get("name"))
    return redirect(membership.create(form.cleaned_data["group_name"], owner))


@require_safe
@never_cache
def group_page(request: HttpRequest, code: str) -> HttpResponse:
    group = group_for(request, code)
    if group.code != code:
        return redirect(group)
    if not group.has_member(request.user.pk):
        return _door(request, group, VisitorForm(ask_name=not request.user.is_authenticated))
    here = {ensure_player(request).pk, *visits.under_way([group.pk])[group.pk].values()}
    link = links.link_to(request, group.get_absolute_url())
    context = {**board(group, here), "link": link, "link_is_local": links.is_local(link)}
    return render(request, "groups/group.html", context)


def _door(request: HttpRequest, group: Group, form: VisitorForm) -> HttpResponse:
    """All that the link shows to somebody who is no member is the group's name."""
    context = {"group": group, "form": form}
    try:
        membership.check_can_join(group, request.user.pk)
    except Declined as declined:
        context["refusal"] = declined.message
    return render(request, "groups/door.html", context)


@require_safe
@cache_control(private=True, max_age=60)
def group_qr(request: HttpRequest, code: str) -> HttpResponse:
    return links.qr_picture(links.link_to(request, group_for(request, code).get_absolute_url()))


@group_button
def join(request: HttpRequest, group: Group) -> HttpResponse:
    form = VisitorForm(request.POST, ask_name=not request.user.is_authenticated)
    if not form.is_valid():
        return _door(request, group, form)
    try:
        if not request.user.is_authenticated:  # So that no guest is made only to be turned away.
            membership.check_can_join(group, None)
        membership.join(group, ensure_player(request, form.cleaned_data.get("name")))
    except RateLimited:
        raise
    except Declined:  # The door says why.
        return _door(request, group, form)
    return redirect(group)


@group_button
def play(request: HttpRequest, group: Group) -> HttpResponse:
    membership.require_member(group, request.user.pk)
    person = person_of(ensure_player(request))
    return redirect("table", tables.play(group, person, address_of(request)))


@group_button
def leave(request: HttpRequest, group: Group) -> HttpResponse:
    membership.leave(group, reader_of(request).pk)
    return redirect("home")


@button
def keep(request: HttpRequest, code: str) -> HttpResponse:
    group = tables.keep(game_for(request, code), reader_of(request))
    messages.success(request, _("Next time, you will find this group on the home page."))
    return redirect(group)
