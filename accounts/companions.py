"""Companions: guests who play on somebody else's screen, and belong to that player.

A companion has no session, key or token, and so can never log in. `accounts.players` takes them
along when their owner is merged, downloaded or deleted.
"""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import players
from accounts.guests import create_guest
from accounts.models import Player
from accounts.names import clean_name
from accounts.refusals import Declined

MOST = 12


def find_or_add(owner: Player, name: str, address: str, face: int = 0) -> Player:
    """The owner's companion of this name, who is made if need be. A `face` of 0 changes none.

    Raises ValidationError for a bad name, and Declined.
    """
    name = clean_name(name)
    with transaction.atomic():
        # The lock keeps two requests from both adding a name, or both taking the last place.
        Player.objects.select_for_update(no_key=True).filter(pk=owner.pk).first()
        companion = owner.companion_called(name)
        if companion is None:
            require_room(owner)
            companion = create_guest(name, address, owner)
    if not companion.is_active:
        raise Declined(403, "removed", _("Whoever runs this site has blocked that player."))
    if face and face != companion.face:
        players.choose_face(companion, face)
    return companion


def require_room(owner: Player, newcomers: int = 1) -> None:
    if newcomers and owner.companions.count() + newcomers > MOST:
        message = _("You can keep %(most)d players. Remove one on your account page first.")
        raise Declined(409, "too_many_companions", message % {"most": MOST})


def rename(companion: Player, name: str) -> None:
    """Raises ValidationError. A name is how a companion is asked for, so no two may share one."""
    assert companion.owner is not None
    if companion.owner.companion_called(name) not in (None, companion):
        raise ValidationError(_("You already have a player with that name."), code="taken")
    players.rename(companion, name)
