"""Ratings, by openskill's Plackett-Luce model. Seats are ranked by how often they were caught."""

from collections.abc import Iterable

from django.db import connection, transaction
from django.db.models import F, Min, QuerySet
from openskill.models import PlackettLuce

from games.models import Game, Rating, RatingChange, Seat

MODEL = PlackettLuce()
STARTING_POINTS = 1000
POINTS_PER_SKILL = 40
ADVISORY_LOCK = int.from_bytes(b"ratings")

NEWCOMER = {
    "mu": MODEL.mu,
    "sigma": MODEL.sigma,
    "points": STARTING_POINTS,
    "matches": 0,
    "wins": 0,
}


def rate(game: Game) -> None:
    """Count a match that is over, if it is one that counts and has not been counted yet."""
    if not game.rated:
        return
    with transaction.atomic():
        _take_turn()
        if not RatingChange.objects.filter(seat__game=game).exists():
            _count(game, {})


@transaction.atomic
def rebuild() -> int:
    """Work out every rating again, in the order first used. Returns how many matches counted."""
    _take_turn()
    over = Game.objects.filter(rated=True, ended_at__isnull=False)
    first_change = Min("seats__rating_change")
    games = list(
        over.alias(turn=first_change).order_by(F("turn").asc(nulls_last=True), "ended_at", "pk")
    )
    orphaned = RatingChange.objects.filter(seat__player=None)
    former_players = dict(orphaned.values_list("seat", "rating"))
    RatingChange.objects.all().delete()
    Rating.objects.update(**NEWCOMER)
    counted = sum(_count(game, former_players) for game in games)
    Rating.objects.filter(matches=0).delete()
    return counted


def ranked() -> QuerySet[Rating]:
    """The leaderboard, best first."""
    return Rating.objects.filter(player__is_active=True).order_by("-points", "-matches", "pk")


def rank_of(rating: Rating) -> int:
    """Equal points share a rank."""
    return ranked().filter(points__gt=rating.points).count() + 1


def with_ranks(ratings: Iterable[Rating], start: int) -> list[tuple[int, Rating]]:
    """Rank a stretch of the leaderboard that begins on line `start`."""
    lines: list[tuple[int, Rating]] = []
    ranks: dict[int, int] = {}
    for line, rating in enumerate(ratings, start):
        # The first may be tied with some on the page before.
        lines.append((ranks.setdefault(rating.points, line if lines else rank_of(rating)), rating))
    return lines


def _take_turn() -> None:
    """Wait until no other transaction is rating. SQLite has one writer at a time anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK])


def _count(game: Game, former_players: dict[int, int]) -> bool:
    seats = list(game.seats.select_related("player"))
    if not any(seat.caught for seat in seats) or not all(map(_may_be_rated, seats)):
        return False
    ratings = [_rating_at(seat, former_players) for seat in seats]
    teams = [[MODEL.rating(each.mu, each.sigma)] for each in ratings]
    results = MODEL.rate(teams, ranks=[seat.caught for seat in seats])
    changes = [
        _move(rating, seat, result.mu, result.sigma)
        for rating, seat, (result,) in zip(ratings, seats, results, strict=True)
    ]
    RatingChange.objects.bulk_create(changes)
    return True


def _may_be_rated(seat: Seat) -> bool:
    return not (seat.bot or seat.by_token or (seat.player and seat.player.is_guest))


def _rating_at(seat: Seat, former_players: dict[int, int]) -> Rating:
    if seat.player:
        return Rating.objects.get_or_create(player=seat.player, defaults=NEWCOMER)[0]
    if seat.pk in former_players:
        return Rating.objects.get(pk=former_players[seat.pk])
    # The account was deleted before the match ended.
    return Rating.objects.create(**NEWCOMER)


def _move(rating: Rating, seat: Seat, mu: float, sigma: float) -> RatingChange:
    if seat.absent:
        # Whoever is gone by the end takes a loss in full and gains nothing, not even certainty.
        mu, sigma = min(mu, rating.mu), max(sigma, rating.sigma)
    before = rating.points
    rating.mu, rating.sigma = mu, sigma
    rating.points = STARTING_POINTS + round(POINTS_PER_SKILL * MODEL.rating(mu, sigma).ordinal())
    rating.matches += 1
    rating.wins += seat.won
    rating.save(update_fields=list(NEWCOMER))
    return RatingChange(seat=seat, rating=rating, points=rating.points, gain=rating.points - before)
