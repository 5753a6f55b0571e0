"""What the pages that report a tournament's or a group's names have in common."""

from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

NAME_CHANGED = _("That name is not here any more, so nothing was reported.")


class Reportable(NamedTuple):
    """One line of `site/report_names.html`. Both fields come back, in case the name changes."""

    key: str
    seen: str


def chosen_in(request: HttpRequest) -> Reportable:
    return Reportable(request.POST.get("key", ""), request.POST.get("seen", ""))
