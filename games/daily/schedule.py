"""What is played on each date. Only its deals are secret."""

from datetime import date

from games.ladder.stages import EASY, EXPERT, HARD, MASTER, MEDIUM, SPARE_DEALS
from games.rules import creation, match_steps
from games.rules.setup import Setup, setup_for
from games.rules.table import Challenge, Person, Table, Timing

ROUNDS = 5
GAMES_IN_TURN = ("pig", "spoons", "donkey")
A_DAY_OF_PIG = date(2027, 1, 4)
BOTS_BY_WEEKDAY = (
    (EASY, EASY, EASY),
    (EASY, MEDIUM, MEDIUM),
    (MEDIUM, MEDIUM, HARD),
    (HARD, HARD, HARD),
    (HARD, EXPERT, EXPERT),
    (EXPERT, EXPERT, MASTER),
    (EASY, MEDIUM, HARD),  # On Sunday, one for each of the family to beat.
)


def setup_of(day: date) -> Setup:
    """There is no turn clock, because it would pass cards for the player."""
    game = GAMES_IN_TURN[(day - A_DAY_OF_PIG).days % len(GAMES_IN_TURN)]
    return setup_for(game, ending="points", limit=ROUNDS, turn_seconds=0)


def dealt(
    day: date, practice: bool, code: str, secret: str, person: Person, timing: Timing, now: int
) -> Table:
    bots, challenge = BOTS_BY_WEEKDAY[day.weekday()], Challenge(day.isoformat(), practice)
    table = creation.new_table(code, secret, person, bots, setup_of(day), timing, now)
    table = table._replace(challenge=challenge, spare_deals=SPARE_DEALS)
    return match_steps.start_match(table, now)
