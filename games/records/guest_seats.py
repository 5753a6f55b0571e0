"""A guest who logs in to an account that sits in the same match leaves a seat that is nobody's.

It keeps the guest's name until that account is deleted.
"""

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from accounts.models import Player
from games.models import Seat


def link(guest: Player, account: Player) -> None:
    """Note the account's seat on each of the guest's, in the matches where both sit."""
    accounts_seat = account.seats.filter(game=OuterRef("game")).values("number")
    guest.seats.filter(game__seats__player=account).update(same_person_as=Subquery(accounts_seat))


def left_by(account: Player) -> QuerySet[Seat]:
    """1.0.0 noted no link, so a seat without one may be that of anybody in its match."""
    theirs = Q(same_person_as=F("game__seats__number")) | Q(same_person_as=None)
    nobodys = Seat.objects.filter(player=None, bot="", game__members_only=False)
    return nobodys.filter(theirs, game__seats__player=account)
