"""The two kinds of code that gatherings add. `games.codes` makes and finds them."""

from django.utils.translation import gettext_lazy as _

from games.codes import Codes
from gatherings.models import Group, Tournament

TOURNAMENT_CODES = Codes(Tournament, 7, "TOURNAMENTS", _("There is no such tournament."))
GROUP_CODES = Codes(
    Group, 8, "GROUPS", _("There is no such group. Its link may have been changed.")
)
