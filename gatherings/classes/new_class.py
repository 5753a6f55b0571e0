"""Making a class: a list goes in, its names are shown, and only then is anything saved.

Between the steps the names are in the form alone, and the rest of the list is nowhere.
"""

from collections.abc import Sequence

from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.limits import address_of
from accounts.views.access import PlayerRequest, page_with_form, posted
from games.decks.saving import READS
from games.lists import LeftOut
from gatherings.classes import roster
from gatherings.classes.forms import ListForm, PreviewForm
from gatherings.classes.models import SchoolClass
from gatherings.classes.reading import read_class
from gatherings.classes.views import for_teachers, refusals_on


@page_with_form
@for_teachers
def new_class(request: PlayerRequest) -> HttpResponse:
    if "swap" in request.POST:
        return _swap(request)
    if "pupils" in request.POST:
        return _save(request)
    form = ListForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form, "file" if request.FILES else "pasted"):
            READS.spend(address_of(request))
            found = read_class(form.contents())
            shown = {
                "class_name": found.name,
                "pupils": "\n".join(found.pupils),
                "swapped": "\n".join(found.swapped or ()),
            }
            return _preview(request, PreviewForm(initial=shown), found.left_out)
    return render(request, "classes/new.html", {"form": form})


def _swap(request: PlayerRequest) -> HttpResponse:
    sent = request.POST.dict()
    shown = sent | {"pupils": sent.get("swapped"), "swapped": sent.get("pupils")}
    return _preview(request, PreviewForm(initial=shown))


def _save(request: PlayerRequest) -> HttpResponse:
    form = PreviewForm(request.POST)
    if form.is_valid():
        with refusals_on(form, "pupils"):
            name = form.cleaned_data["class_name"]
            return redirect(roster.create(request.user, name, form.names()))
    return _preview(request, form)


def _preview(
    request: PlayerRequest, form: PreviewForm, left_out: Sequence[LeftOut] = ()
) -> HttpResponse:
    count = sum(bool(line.strip()) for line in (form["pupils"].value() or "").splitlines())
    form.fields["pupils"].widget.attrs["rows"] = min(count, SchoolClass.MAX_PUPILS) + 1
    context = {"form": form, "count": count, "left_out": left_out}
    return render(request, "classes/preview.html", context)
