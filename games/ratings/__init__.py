"""Which matches are rated, the ratings that they leave, and the leaderboard."""

from collections.abc import Callable, Iterable

from django.db import connection, transaction
from django.db.models import F, Min, Prefetch, Q, QuerySet

from accounts.models import Player
from games.models import Game, Rating, RatingChange, Seat
from games.ratings.skill import Entrant, Skill, skills_after
from games.standings import places_of

ADVISORY_LOCK = int.from_bytes(b"ratings")
BATCH = 500

NEWCOMER = {
    "mu": Skill().mu,
    "sigma": Skill().sigma,
    "points": Skill().points,
    "matches": 0,
    "wins": 0,
}


def rate(game: Game) -> None:
    """Count a match that is over, if it is one that counts and has not been counted yet."""
    if not game.rated or game.voided:
        return
    with transaction.atomic():
        _take_turn()
        if not RatingChange.objects.filter(seat__game=game).exists():
            changes = _count(game, list(game.seats.select_related("player")), _rating_at)
            Rating.objects.bulk_update([change.rating for change in changes], list(NEWCOMER))
            RatingChange.objects.bulk_create(changes)


@transaction.atomic
def rebuild() -> int:
    """Work out every rating again, in the order first used. Returns how many matches counted."""
    _take_turn()
    over = Game.objects.filter(rated=True, voided=False, ended_at__isnull=False)
    in_order = over.alias(turn=Min("seats__rating_change")).order_by(
        F("turn").asc(nulls_last=True), "ended_at", "pk"
    )
    Rating.objects.update(**NEWCOMER)
    ratings = Rating.objects.in_bulk()
    used_at = dict(RatingChange.objects.values_list("seat", "rating"))

    def rating_at(seat: Seat) -> Rating:
        if seat.pk in used_at:
            return ratings[used_at[seat.pk]]
        found = _rating_at(seat)
        return ratings.setdefault(found.pk, found)

    seats = Prefetch("seats", Seat.objects.select_related("player"))
    counted = [
        _count(game, list(game.seats.all()), rating_at)
        for game in in_order.prefetch_related(seats).iterator(BATCH)
    ]
    RatingChange.objects.all().delete()
    RatingChange.objects.bulk_create((each for changes in counted for each in changes), BATCH)
    Rating.objects.bulk_update(ratings.values(), list(NEWCOMER), BATCH)
    Rating.objects.filter(matches=0).delete()
    return sum(map(bool, counted))


@transaction.atomic
def void(games: QuerySet[Game]) -> int:
    """Leave every rating as if these had not been played. Returns how many were rated matches."""
    # Their rows are locked before the ratings, in the order that recording a match takes them.
    count = games.filter(rated=True, voided=False).update(voided=True)
    if count:
        rebuild()
    return count


def leave_at_open_tables(player: Player) -> None:
    """Before an account is deleted, so that its opponents are still rated against its rating."""
    rating = Rating.objects.filter(player=player).first()
    player.seats.filter(game__rated=True, game__ended_at=None).update(former_rating=rating)


def listed() -> QuerySet[Rating]:
    """The leaderboard, best first, and after it the provisional ratings."""
    provisional = Q(matches__lt=Rating.SETTLED_AFTER)
    shown = Rating.objects.filter(player__is_active=True, player__public_page=True)
    ratings = shown.alias(provisional=provisional)
    return ratings.order_by("provisional", "-points", "-matches", "pk")


def ranked() -> QuerySet[Rating]:
    """The leaderboard, best first."""
    return listed().filter(matches__gte=Rating.SETTLED_AFTER)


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


def _count(
    game: Game, seats: list[Seat], rating_at: Callable[[Seat], Rating]
) -> list[RatingChange]:
    """Moves the seats' ratings and saves nothing. A match that does not count has no changes."""
    has_begun = any(seat.caught for seat in seats)
    if not (has_begun and game.setup.is_preset and all(map(_may_be_rated, seats))):
        return []
    ratings = list(map(rating_at, seats))
    entrants = [
        Entrant(Skill(rating.mu, rating.sigma), place, seat.absent)
        for rating, seat, place in zip(ratings, seats, places_of(game, seats), strict=True)
    ]
    return list(map(_move, ratings, seats, skills_after(entrants)))


def _may_be_rated(seat: Seat) -> bool:
    is_guest = seat.player and seat.player.is_guest
    return not (seat.bot or seat.by_token or seat.head_start_ms or is_guest)


def _rating_at(seat: Seat) -> Rating:
    if seat.player:
        return Rating.objects.get_or_create(player=seat.player, defaults=NEWCOMER)[0]
    return seat.former_rating or Rating.objects.create(**NEWCOMER)


def _move(rating: Rating, seat: Seat, skill: Skill) -> RatingChange:
    gain = skill.points - rating.points
    rating.mu, rating.sigma, rating.points = skill.mu, skill.sigma, skill.points
    rating.matches += 1
    rating.wins += seat.won
    return RatingChange(seat_id=seat.pk, rating=rating, points=rating.points, gain=gain)
