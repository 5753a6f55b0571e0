"""Passing on a report of a name, from whichever page."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts import moderation
from accounts.limits import address_of
from accounts.models import Player
from accounts.moderation import Kind


def send_report(
    request: HttpRequest, player: Player | None, name: str, code: str = "", kind: Kind = Kind.OWN
) -> None:
    reporter = request.user if request.user.is_authenticated else None
    moderation.report(player, name, reporter, address_of(request), code, kind)
    thanks = gettext(
        "Thank you. Whoever runs this site will see it. The player is not told who sent it."
    )
    messages.success(request, thanks)
