"""What is deleted once nobody needs it."""

from datetime import datetime, timedelta

from accounts import moderation, players, session_cleanup
from accounts.models import Player
from games import hooks
from games.models import Game, Seat

IDLE_GUEST_LIFETIME = timedelta(days=7)
UNPLAYED_TABLE_LIFETIME = timedelta(days=7)
BATCH = 500


def expire(now: datetime) -> None:
    """Delete guests who never played and belong nowhere, and old tables, sessions and reports."""
    hooks.unplayed_expiring.send(Game, before=now - UNPLAYED_TABLE_LIFETIME)
    counting = Seat.objects.exclude(game__status=Game.Status.ABANDONED, game__started_at=None)
    idle = Player.objects.filter(is_guest=True, date_joined__lt=now - IDLE_GUEST_LIFETIME)
    idle = idle.exclude(pk__in=counting.filter(player__isnull=False).values("player"))
    # A companion goes only with their owner, who stays if the companion has played.
    companions = counting.filter(player__owner__isnull=False)
    idle = idle.filter(owner=None).exclude(pk__in=companions.values("player__owner"))
    presented = Game.objects.exclude(status=Game.Status.ABANDONED, started_at=None)
    idle = idle.exclude(pk__in=presented.filter(presenter__isnull=False).values("presenter"))
    for _receiver, kept in hooks.guests_expiring.send(Player):
        idle = idle.exclude(pk__in=kept)
    while batch := list(idle.values_list("pk", flat=True)[:BATCH]):
        Seat.objects.filter(player__in=batch).update(name="")
        Seat.objects.filter(player__owner__in=batch).update(name="")
        players.keep_reports_of_given_names(batch)
        Player.objects.filter(pk__in=batch).delete()
    _expire_unplayed_tables(now)
    session_cleanup.expire(now)
    moderation.expire_reports(now)


def _expire_unplayed_tables(now: datetime) -> None:
    """Those that were left before a match began, unless a tournament or a rematch needs them."""
    unplayed = Game.objects.filter(
        status=Game.Status.ABANDONED,
        started_at=None,
        ended_at__lt=now - UNPLAYED_TABLE_LIFETIME,
        reserved_by="",
        rematch=None,
    )
    while batch := list(unplayed.values_list("pk", flat=True)[:BATCH]):
        Game.objects.filter(pk__in=batch).delete()
