"""Seating a companion: somebody who plays on the screen of a seated player."""

from accounts import companions, decency
from accounts.models import Player
from accounts.names import clean_name
from games import tables
from games.rules.actions import Join
from games.rules.table import Person


def seat(
    code: str,
    owner: Player,
    name: str,
    address: str,
    *,
    face: int = 0,
    by_token: bool = False,
    displace_bot: bool = False,
) -> int:
    """Seat the owner's companion of this name, who is made if need be. Returns their seat."""
    name = clean_name(name)
    decency.require_unreserved(name)
    if owner.companion_called(name) is None:
        newcomer = Person(tables.NOBODY_YET, name, guest=True)
        tables.rehearse(code, Join(newcomer, displace_bot, owner=owner.pk))
    person = tables.person_of(companions.find_or_add(owner, name, address, face), by_token)
    number = tables.act(code, Join(person, displace_bot, owner=owner.pk)).seat_of(person.player)
    assert number is not None
    return number
