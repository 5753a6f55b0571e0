"""Ending or deleting one frees its place in a player's quota, so making them has a limit too."""

from django.utils.translation import gettext_lazy as _

from accounts.limits import Limit

NEW_GATHERINGS = Limit(
    "new-gatherings",
    count=30,
    seconds=3600,
    message=_("You have made 30 tournaments and groups in an hour. Try again later."),
)
