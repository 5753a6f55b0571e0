"""A teacher's list of classes, and a class's page with its buttons."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from typing import TypeVar

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts.views.access import PlayerRequest, View, has_account, page_with_form
from games.web.refusals import REFUSALS, reason_to_show
from gatherings.classes import class_games, roster
from gatherings.classes.forms import AddPupilForm, PlayForm, RenameClassForm, RenamePupilForm
from gatherings.classes.models import Pupil, SchoolClass, Total
from gatherings.models import Tournament
from gatherings.tournaments import organising

Answer = TypeVar("Answer", bound=HttpResponseBase)


def for_teachers(view: View) -> View:
    """Somebody without an account signs up, and comes back."""

    @never_cache
    @sensitive_post_parameters()
    @wraps(view)
    def with_account(request: HttpRequest) -> HttpResponse:
        if has_account(request):
            return view(request)
        messages.info(request, str(roster.ACCOUNTS_ONLY))
        return redirect_to_login(request.path, reverse("account_signup"))

    return with_account


def of_own_class(view: Callable[..., Answer]) -> Callable[..., Answer | HttpResponse]:
    """Gives the view its class in place of the code. Everybody but its teacher gets a 404."""

    @never_cache
    @sensitive_post_parameters()
    @wraps(view)
    def with_class(request: HttpRequest, code: str, **route: int) -> Answer | HttpResponse:
        try:
            school_class = roster.find(code, request.user.pk)
        except Http404:
            return render(request, "classes/missing.html", status=404)
        return view(request, school_class, **route)

    return with_class


def class_button(act: Callable[..., HttpResponse]) -> View:
    """Acts on POST. Opened as a page, it leads back to the class."""

    @page_with_form
    @of_own_class
    @wraps(act)
    def view(request: HttpRequest, school_class: SchoolClass, **route: int) -> HttpResponse:
        is_pressed = request.method == "POST"
        return act(request, school_class, **route) if is_pressed else redirect(school_class)

    return view


@contextmanager
def refusals_on(form: forms.Form, field: str | None) -> Iterator[None]:
    """A refusal ends the block, and is shown on the form beside what was typed."""
    try:
        yield
    except REFUSALS as refusal:
        form.add_error(field, reason_to_show(refusal))


@require_safe
@for_teachers
def own_classes(request: PlayerRequest) -> HttpResponse:
    if not (classes := request.user.classes.annotate(size=Count("pupils")).order_by("name", "pk")):
        return redirect("new_class")
    return render(request, "classes/all.html", {"classes": classes})


@require_safe
@of_own_class
def class_page(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    return _page(request, school_class)


def _page(
    request: HttpRequest,
    school_class: SchoolClass,
    renaming: Mapping[int, RenamePupilForm] = {},
    **refused_forms: forms.Form,
) -> HttpResponse:
    pupils = [
        (pupil, renaming.get(pupil.pk) or _rename_form(pupil))
        for pupil in school_class.pupils.all()
    ]
    context = {
        "class": school_class,
        "pupils": pupils,
        "add_form": AddPupilForm(auto_id="new-%s"),
        "play_form": PlayForm(school_class, deck=request.GET.get("deck", "")),
        "open_game": class_games.open_games(school_class).last(),
        "played": school_class.games.filter(tournament__status=Tournament.Status.FINISHED)
        .select_related("tournament")
        .reverse(),
        "has_figures": Total.objects.filter(pupil__school_class=school_class).exists(),
        "name_form": RenameClassForm(initial={"name": school_class.name}),
    }
    return render(request, "classes/class.html", context | refused_forms)


def _rename_form(pupil: Pupil, sent: QueryDict | None = None) -> RenamePupilForm:
    return RenamePupilForm(sent, initial={"name": pupil.name}, auto_id=f"%s-{pupil.pk}")


def _back_to_pupils(school_class: SchoolClass) -> HttpResponse:
    return redirect(f"{school_class.get_absolute_url()}#pupils")


@class_button
def play(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    form = PlayForm(school_class, request.POST)
    if form.is_valid():
        with refusals_on(form, None):
            return to_a_new_game(school_class, **form.cleaned_data)
    return _page(request, school_class, play_form=form)


def to_a_new_game(school_class: SchoolClass, **choices: object) -> HttpResponse:
    """It takes the place of one that never began. One that is being played goes on instead."""
    for tournament in class_games.open_games(school_class):
        if tournament.heat:
            return redirect("tournament_screen", tournament.code)
        organising.call_off(tournament.pk)
    return redirect("tournament_screen", class_games.open_game(school_class, **choices).code)


@class_button
def add_pupil(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    form = AddPupilForm(request.POST, auto_id="new-%s")
    if form.is_valid():
        with refusals_on(form, "name"):
            roster.add_pupil(school_class, form.cleaned_data["name"])
            return redirect(f"{school_class.get_absolute_url()}#new-name")  # Ready for the next.
    return _page(request, school_class, add_form=form)


@class_button
def rename_pupil(request: HttpRequest, school_class: SchoolClass, number: int) -> HttpResponse:
    if pupil := school_class.pupils.filter(pk=number).first():
        form = _rename_form(pupil, request.POST)
        if form.is_valid():
            with refusals_on(form, "name"):
                roster.rename_pupil(pupil, form.cleaned_data["name"])
        if form.errors:
            return _page(request, school_class, renaming={pupil.pk: form})
    return _back_to_pupils(school_class)


@class_button
def remove_pupil(request: HttpRequest, school_class: SchoolClass, number: int) -> HttpResponse:
    if pupil := school_class.pupils.filter(pk=number).first():
        roster.remove_pupil(pupil)
        messages.success(request, _("The pupil has been removed."))  # A cookie must hold no name.
    return redirect(school_class)


@class_button
def rename(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    form = RenameClassForm(request.POST)
    if not form.is_valid():
        return _page(request, school_class, name_form=form)
    roster.rename(school_class, form.cleaned_data["name"])
    return redirect(school_class)


@class_button
def delete(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    roster.delete(school_class)
    messages.success(request, _("The class has been deleted."))
    return redirect("classes")
