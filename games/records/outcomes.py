"""What follows from a match once it is over: each seat's figures, and the ratings."""

from games.models import Game, Reaction, Seat
from games.rules.endings import ENDINGS
from games.rules.race import FASTEST_HUMAN_MS
from games.rules.table import Seat as LiveSeat
from games.stats import ratings

FIGURES = [
    "outcome",
    "played_at",
    "absent",
    "bots_met",
    "own_rounds",
    "own_caught",
    "expected_caught",
    "opened",
    "false_calls",
    "times",
]


def settle(game: Game) -> None:
    """Called for each table that ends, inside the transaction that records its end."""
    if game.started_at is None:
        return
    seats = list(game.seats.all())
    reactions = Reaction.objects.filter(round__game=game).select_related("round")
    in_order = list(reactions.order_by("round__number"))
    for seat in seats:
        _judge(seat, game, seats)
        _sum_up(seat, game, [each for each in in_order if each.seat_id == seat.pk])
        seat.save(update_fields=FIGURES)
    ratings.rate(game)


def place_unplaced() -> None:
    """During an upgrade a 1.0.0 server may finish matches, and it stores no places."""
    for game in list(Seat.objects.filter(won=True, place=None).values_list("game", flat=True)):
        seats = list(Seat.objects.filter(game=game))
        places = ENDINGS["limit"].places([LiveSeat("", caught=seat.caught) for seat in seats])
        for seat, place in zip(seats, places, strict=True):
            seat.place = place
        Seat.objects.bulk_update(seats, ["place"])


def _judge(seat: Seat, game: Game, seats: list[Seat]) -> None:
    seat.played_at = game.started_at
    seat.bots_met = " ".join(sorted({each.bot for each in seats if each.bot and each != seat}))
    if game.status == Game.Status.ABANDONED:
        seat.outcome = Seat.Outcome.ABANDONED
    elif not seat.won:
        seat.outcome = Seat.Outcome.LOST
    elif sum(each.won for each in seats) > 1:
        seat.outcome = Seat.Outcome.SHARED
    else:
        seat.outcome = Seat.Outcome.WON


def _sum_up(seat: Seat, game: Game, reactions: list[Reaction]) -> None:
    own = [each for each in reactions if not each.stood_in]
    times = [each.milliseconds or 0 for each in own]
    # Whoever was knocked out has played their whole match, and may go home.
    has_gone = game.status == Game.Status.ABANDONED or seat.left
    is_out = ENDINGS[game.setup.ending].is_out(seat.caught, game.limit)
    seat.absent = (has_gone and not is_out) or reactions[-1].stood_in
    seat.own_rounds = len(own)
    seat.own_caught = sum(each.round.caught == seat.number for each in own)
    seat.expected_caught = sum(1 / (game.size - len(each.round.out)) for each in own)
    seat.opened = sum(each.round.opener == seat.number for each in own)
    seat.false_calls = sum(each.false_calls for each in reactions)
    seat.times = " ".join(str(time) for time in times if time >= FASTEST_HUMAN_MS)
