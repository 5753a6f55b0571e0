"""Which bots would give a player a close race, by the reactions that are on record."""

from statistics import median
from typing import NamedTuple

from games.models import BotLevel, Game, Seat
from games.records.reaction_times import times_of
from games.rules import bots
from games.rules.table import Level, Timing

FEWEST_TIMES, ENOUGH_TIMES = 3, 5
MOST_MATCHES = 3
KEEPS_UP, FALLS_BEHIND = 1.1, 1.3
"""A player's time as a multiple of a bot's. The gap between them keeps offers from see-sawing."""

LEVELS = list(Level)


class Offer(NamedTuple):
    level: BotLevel
    is_harder: bool


def is_among_bots(game: Game) -> bool:
    """One person's match, played to its end. Not one whose opponents were chosen for them."""
    is_finished = game.status == Game.Status.FINISHED
    is_own_choice = not (game.stage or game.day or game.reserved_by)
    return is_finished and is_own_choice and game.seats.filter(bot="").count() == 1


def offer_for(seat: Seat) -> Offer | None:
    game = seat.game
    if game.setup.learning or not is_among_bots(game):
        return None
    if len(times := _latest_times(seat)) < FEWEST_TIMES:
        return None
    usual = median(times) - seat.head_start_ms
    quiet = game.signal == "quiet"
    pace = {level: usual / bots.usual_call(level, Timing(), quiet) for level in LEVELS}
    # Only the slowest is caught, so the slowest bot is the one to beat.
    met = min((Level(each.bot) for each in game.seats.exclude(bot="")), key=LEVELS.index)
    fitting = next((level for level in reversed(LEVELS) if pace[level] <= KEEPS_UP), Level.EASY)
    is_harder = LEVELS.index(fitting) > LEVELS.index(met)
    is_easier = fitting is not met and pace[met] > FALLS_BEHIND and not seat.won
    return Offer(BotLevel(fitting), is_harder) if is_harder or is_easier else None


def _latest_times(seat: Seat) -> list[int]:
    """From this match, and if it had few races from the last ones with the same signal."""
    assert seat.player_id is not None
    own = Seat.objects.filter(player=seat.player_id, game__signal=seat.game.signal)
    so_far = own.filter(played_at__lte=seat.played_at).order_by("-played_at")
    times: list[int] = []
    for each in so_far.select_related("game")[:MOST_MATCHES]:
        if not each.game.setup.learning:
            times += times_of(each.game).get(seat.player_id, [])
        if len(times) >= ENOUGH_TIMES:
            break
    return times
