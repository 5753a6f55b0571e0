"""The page on which the names in a tournament or a group are reported."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _


class Reportable(NamedTuple):
    """One line of the page. Both fields come back, in case the name changes."""

    key: str
    seen: str


def report_page(
    request: HttpRequest, lines: Mapping[Reportable, Callable[[], None]], way_back: str
) -> HttpResponse:
    """Each line comes with the function that reports it."""
    if request.method != "POST":
        context = {"lines": list(lines), "way_back": way_back}
        return render(request, "site/report_names.html", context)
    if report := lines.get(Reportable(request.POST.get("key", ""), request.POST.get("seen", ""))):
        report()
    else:
        messages.error(request, _("That name is not here any more, so nothing was reported."))
    return redirect(request.path)
