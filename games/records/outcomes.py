"""What follows from a match once it is over: each seat's figures, and the ratings."""

from games import ratings
from games.models import Game, Reaction, Seat
from games.records import seat_labels
from games.rules.race import FASTEST_HUMAN_MS
from games.standings import is_out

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
    "quiet_times",
    "preset",
]


def settle(game: Game) -> None:
    """Called for each table that ends, inside the transaction that records its end."""
    if game.started_at is None:
        return
    seats = list(game.seats.all())
    in_order = _reactions_in(game)
    for seat in seats:
        _judge(seat, game, seats)
        _sum_up(seat, game, [each for each in in_order if each.seat_id == seat.pk])
        seat.save(update_fields=FIGURES)
    if any(seat.twin for seat in seats):
        seat_labels.renumber(game.seats.all())
    ratings.rate(game)


def sum_up_again(game: Game) -> None:
    """A late call in the last round adds a time to a match that is settled, and nothing else."""
    in_order = _reactions_in(game)
    for seat in game.seats.all():
        _sum_up(seat, game, [each for each in in_order if each.seat_id == seat.pk])
        seat.save(update_fields=["times", "quiet_times"])


def _reactions_in(game: Game) -> list[Reaction]:
    reactions = Reaction.objects.filter(round__game=game).select_related("round")
    return list(reactions.order_by("round__number"))


def _judge(seat: Seat, game: Game, seats: list[Seat]) -> None:
    # History and stats go by `played_at`, and leave out a heat to which the player never came.
    # They leave out practice too, where the deals were known, and a class's heats, since the
    # browser's next user is another pupil.
    is_left_out = seat.awaited or game.practice or game.members_only
    seat.played_at = None if is_left_out else game.started_at
    seat.preset = game.preset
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
    own = [each for each in reactions if not (each.stood_in or game.practice)]
    # Whoever was knocked out has played their whole match, and may go home.
    has_gone = game.status == Game.Status.ABANDONED or seat.left
    is_stood_in_for = not seat.bot and bool(reactions) and reactions[-1].stood_in
    seat.absent = (has_gone and not is_out(seat, game)) or is_stood_in_for
    seat.own_rounds = len(own)
    seat.own_caught = sum(each.round.caught == seat.number for each in own)
    seat.expected_caught = sum(1 / (game.size - len(each.round.out)) for each in own)
    seat.opened = sum(each.round.opener == seat.number for each in own)
    seat.false_calls = sum(each.false_calls for each in reactions)
    if game.setup.learning:
        return  # They were reading their cards, so their times say little of their reflexes.
    # A race that opened by itself has no sign to notice, and is loud in every game.
    quiet = [each for each in own if game.signal == "quiet" and each.round.opener is not None]
    seat.times = _times([each for each in own if each not in quiet])
    seat.quiet_times = _times(quiet)


def _times(reactions: list[Reaction]) -> str:
    times = [each.time or 0 for each in reactions if not each.penalised]
    return " ".join(str(time) for time in times if time >= FASTEST_HUMAN_MS)
