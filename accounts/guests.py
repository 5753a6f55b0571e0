"""Guests: players who came with a link and a name."""

import secrets

from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import decency
from accounts.limits import Limit, address_of, spending
from accounts.models import Player
from accounts.names import clean_name

NEW_GUESTS = Limit(
    "new-guests",
    count=200,
    seconds=3600,
    message=_("Your network has reached the limit of 200 new guests an hour. Try again later."),
)


def create_guest(name: str, address: str, owner: Player | None = None) -> Player:
    """Raises ValidationError for a bad name, and RateLimited."""
    guest = Player(name=clean_name(name), is_guest=True, owner=owner)
    decency.require_unreserved(guest.name)
    guest.set_unusable_password()
    with spending((NEW_GUESTS, address)):
        guest.save()
    return guest


def ensure_player(request: HttpRequest, name: str | None = None) -> Player:
    """Whoever is logged in, or else a new guest, who then is."""
    if isinstance(request.user, Player):
        # The cookie is all that a guest has, so playing renews it.
        request.session.modified = True
        return request.user
    guest = create_guest(name or made_up_name(), address_of(request))
    login(request, guest)
    return guest


def is_named_guest(player: Player, named: str | None) -> bool:
    """Whether a form meant this guest, and not one who had the browser when it was drawn."""
    return player.is_guest and named == str(player.pk)


def made_up_name() -> str:
    return decency.star_name(secrets.randbelow(decency.STAR_NAMES))
