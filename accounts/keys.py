"""A guest's key. Typed in another browser, it makes that browser the guest.

A guest has no password, so without it a lost cookie would lose them everything. The key stands for
the person and not for a seat or a group, so whatever a guest can have comes along by itself.
"""

import unicodedata
from textwrap import wrap

from django.contrib import messages
from django.contrib.auth import SESSION_KEY, login, logout
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.crypto import get_random_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import players
from accounts.limits import Limit, address_of
from accounts.models import GuestKey, Player

ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""Of keys and of every kind of code. It lacks I, L, O, 0 and 1, which are confused."""
# A guess is tried against every key on the site. With a million, it has 1 chance in 787 billion.
LENGTH = 12
MOVED = "moved_with_key"

WRONG_KEYS = Limit(
    "wrong-keys",
    count=500,  # More than one pupil can type, who would otherwise lock the teacher out.
    seconds=600,
    message=_("Too many wrong keys from this network. Wait a little."),
)


def show(request: HttpRequest, guest: Player) -> str:
    """The guest's key, in groups of four. It is made when first asked for, and lasts until used."""
    browser = {"session_key": request.session.session_key}
    key, _created = GuestKey.objects.update_or_create(
        player=guest,
        defaults=browser,
        create_defaults={"secret": get_random_string(LENGTH, ALPHABET), **browser},
    )
    return "-".join(wrap(key.secret, 4))


def use(request: HttpRequest, typed: str) -> Player:
    """Log in as the key's guest, whose old browser is logged out.

    Raises ValidationError and RateLimited.
    """
    key = _take(typed, address_of(request))
    guest = key.player
    logout(request)
    _leave_notice(key)
    guest.set_unusable_password()  # A new random one, which ends every session that they had.
    guest.save(update_fields=["password"])
    players.announce_credentials(guest.pk)
    login(request, guest)
    return guest


def tell_if_moved(request: HttpRequest) -> None:
    """Say, once, that this browser's guest has used their key somewhere else."""
    if notice := request.session.pop(MOVED, None):
        messages.warning(request, notice)


def _take(typed: str, address: str) -> GuestKey:
    """Find a key and delete it, so that of two who type it at once only one gets in."""
    secret = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))
    if len(secret) != LENGTH:
        raise ValidationError(gettext("A key has 12 letters and numbers."), code="length")
    WRONG_KEYS.check(address)
    found = GuestKey.objects.filter(secret=secret, player__is_guest=True, player__is_active=True)
    key = found.select_related("player").first()
    if key is None or not GuestKey.objects.filter(secret=secret).delete()[0]:
        WRONG_KEYS.spend_on_wrong(secret, address)
        problem = gettext("That key does not work. Check it. Each key works only once.")
        raise ValidationError(problem, code="wrong")
    return key


def _leave_notice(key: GuestKey) -> None:
    """Empty the old browser's session, but for what `tell_if_moved` will say."""
    session = SessionStore(key.session_key)
    if session.get(SESSION_KEY) != str(key.player_id):
        return  # They logged out there, so it may be somebody else's by now.
    notice = gettext("%(name)s has moved to another phone or computer, with their key.")
    notice %= {"name": key.player.name}
    if things := players.belongings(key.player):
        notice += " " + gettext("These went too: %(things)s.") % {"things": "; ".join(things)}
    session.clear()
    session[MOVED] = notice
    session.save()
