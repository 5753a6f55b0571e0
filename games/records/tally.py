"""The evening's wins of somebody who gave up their seat, and sits down again."""

from games.models import Game, Seat

MATCHES_REMEMBERED = 20
"""How many one can sit out. Programs make chains of rematches too long to follow to the end."""


def wins_before(code: str, player: int) -> int:
    earlier = Game.objects.filter(code=code).values_list("previous", flat=True).first()
    for _ in range(MATCHES_REMEMBERED):
        if earlier is None:
            break
        if seat := Seat.objects.filter(game=earlier, player=player).first():
            return seat.earlier_wins + seat.won
        earlier = Game.objects.filter(pk=earlier).values_list("previous", flat=True).first()
    return 0
