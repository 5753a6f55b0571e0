"""The evening's wins and the head start of somebody who gave up their seat, and sits down again."""

from django.db.models import Q

from games.models import Game, Seat

MATCHES_REMEMBERED = 20
"""How many one can sit out. Programs make chains of rematches too long to follow to the end."""


def wins_before(code: str, player: int) -> int:
    seat = _last_seat(code, Q(player=player))
    return seat.earlier_wins + seat.won if seat else 0


def head_start_before(code: str, player: int) -> int:
    seat = _last_seat(code, Q(player=player) | Q(kept_for=player))
    return seat.head_start_ms if seat else 0


def _last_seat(code: str, whose: Q) -> Seat | None:
    earlier = Game.objects.filter(code=code).values_list("previous", flat=True).first()
    for _ in range(MATCHES_REMEMBERED):
        if earlier is None:
            break
        if seat := Seat.objects.filter(whose, game=earlier).first():
            return seat
        earlier = Game.objects.filter(pk=earlier).values_list("previous", flat=True).first()
    return None
