"""What happens at the tables when something happens to a player."""

from typing import Any

from django.db.models import F

from accounts import signals
from accounts.models import Player
from games.engine.store import ABSENT
from games.live import runtime, tables
from games.models import Seat
from games.records import exports
from games.rules.actions import HandOverSeat
from games.rules.table import Person

RECENT_SEATS = 100
"""How far back to look for finished tables that somebody may still have open."""


def connect() -> None:
    signals.credentials_changed.connect(end_sockets_rights)
    signals.player_succeeded.connect(hand_on_seats)
    signals.player_leaving.connect(remove_name)
    signals.data_requested.connect(exports.matches_and_rating)


def end_sockets_rights(player_id: int, **kwargs: Any) -> None:
    if live := runtime.running():
        live.loop.call_soon_threadsafe(live.relay.announce, "credentials", player_id)


def hand_on_seats(predecessor: Player, successor: Player, **kwargs: Any) -> None:
    _hand_over_live_seats(predecessor, tables.person_of(successor))
    seats = predecessor.seats.all()
    if successor != predecessor:
        # Nobody holds two seats in one match.
        seats.filter(game__seats__player=successor).update(player=None)
    seats.update(player=successor, name=successor.name, face=successor.face or F("face"))


def remove_name(player: Player, **kwargs: Any) -> None:
    _hand_over_live_seats(player, None)
    player.seats.update(player=None, name="")


def _hand_over_live_seats(player: Player, successor: Person | None) -> None:
    live = runtime.running()
    if live is None:
        return
    seats = Seat.objects.filter(player=player).values_list("game__code", flat=True)
    codes = {*seats.order_by("-pk")[:RECENT_SEATS], *seats.filter(game__ended_at=None)}
    for code, version in zip(codes, live.call(live.store.versions(list(codes))), strict=True):
        if version != ABSENT:
            tables.act(code, HandOverSeat(player.pk, successor))
