"""A live table back out of SQL."""

from django.db import transaction

from games.models import Game, Round, Seat
from games.records.codes import new_secret
from games.records.moments import as_moment
from games.rules import creation
from games.rules import table as live
from games.rules.race import Answer, Race
from games.rules.round import replay


@transaction.atomic
def restore(
    code: str, timing: live.Timing, now: int, version: int
) -> tuple[live.Table, int] | None:
    """Rebuild a table that the store does not have. Older states still on their way are void."""
    game = Game.objects.select_for_update().filter(code=code).first()
    if game is None:
        return None
    version = max(version, game.version + 1)
    if not game.is_over:
        Game.objects.filter(pk=game.pk).update(version=version)
    return _live_table(game, timing, now), version


def _live_table(game: Game, timing: live.Timing, now: int) -> live.Table:
    seats: list[live.Seat | None] = [None] * game.size
    rows = list(game.seats.select_related("player"))
    for row in rows:
        seats[row.number] = _live_seat(row)
    table = live.Table(
        game.code,
        new_secret(),
        game.setup,
        timing,
        tuple(seats),
        game.host,
        as_moment(game.active_at),
        deserted_since=now,
        listed=game.listed,
        removed=tuple(game.removed),
    )
    if game.is_over:
        winners = tuple(row.number for row in rows if row.won) or None
        next_code = Game.objects.filter(previous=game).values_list("code", flat=True).first()
        table = table._replace(next_code=next_code)
        return creation.concluded(table, _last_round(game), winners, now)
    if game.first_dealer is not None:
        return creation.resumed(table, game.rounds.count(), game.first_dealer, game.paused, now)
    return creation.reopened(table, game.quick, now)


def _live_seat(row: Seat) -> live.Seat:
    return live.Seat(
        name=row.name,
        player=row.player_id,
        bot=live.Level(row.bot) if row.bot else None,
        twin=row.twin,
        guest=row.player is not None and row.player.is_guest,
        by_token=row.by_token,
        caught=row.caught,
        earlier_wins=row.earlier_wins,
        away=row.left,
        left=row.left,
    )


def _last_round(game: Game) -> creation.FinishedRound | None:
    stored = game.rounds.last()
    return finished_round(stored, game.size) if stored else None


def finished_round(stored: Round, seats: int) -> creation.FinishedRound:
    """A stored round as the rules see it at its end."""
    *_, cards = replay(stored.number, stored.dealer, seats, stored.seed, stored.given)
    answers = stored.reactions.filter(milliseconds__isnull=False).order_by("arrival")
    timed = answers.values_list("seat__number", "milliseconds")
    race = Race(0, stored.opener, tuple(Answer(seat, ms or 0) for seat, ms in timed))
    result = live.Result(stored.caught, stored.by_lot, as_moment(stored.ended_at))
    return creation.FinishedRound(cards, race, result)
