"""The stages of the ladder, and what earns their stars. `benchmarks.ladder` measures them.

A recorded match names its stage by number, so a new stage goes last.
"""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.rules import creation, match_steps
from games.rules.setup import Setup, setup_for
from games.rules.table import Level, Person, Seat, Table, Timing

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MOST_STARS = 3
SPARE_DEALS = 1
"""A round is dealt again for a lost connection this often, so hanging up wins no stars."""
EASY, MEDIUM, HARD = Level.EASY, Level.MEDIUM, Level.HARD
EXPERT, MASTER = Level.EXPERT, Level.MASTER


class Stage(NamedTuple):
    number: int
    name: "StrOrPromise"
    line: "StrOrPromise"
    setup: Setup
    bots: tuple[Level, ...]
    fours: int
    """The rounds with four of a kind that the third star asks for."""

    def stars_for_win(self, caught: int, fours: int) -> int:
        """A shared first place is a win, as it is on the podium."""
        if caught:
            return 1
        return MOST_STARS if fours >= self.fours else 2

    def dealt(self, code: str, secret: str, person: Person, timing: Timing, now: int) -> Table:
        """It is never a lobby, the only place where seats, rules and head starts can change."""
        table = creation.new_table(code, secret, person, self.bots, self.setup, timing, now)
        return match_steps.start_match(table._replace(spare_deals=SPARE_DEALS), now)

    def seats_with(self, person: Person) -> list[Seat]:
        """Theirs first, with the names and faces that the table will give."""
        return self.dealt("", "", person, Timing(), 0).taken


STAGES = (
    Stage(
        1,
        _("Bedtime"),
        _("Two drowsy bots are yawning already. Fall asleep before they do."),
        setup_for("sleep", limit=2),
        (EASY, EASY),
        fours=1,
    ),
    Stage(
        2,
        _("The pigsty"),
        _("Nobody makes a sound here. Keep one eye on your cards and one on their noses."),
        setup_for("pig", ending="limit", limit=2),
        (EASY, EASY, EASY),
        fours=1,
    ),
    Stage(
        3,
        _("Midnight snack"),
        _("The cards never stop. When a spoon goes missing, grab one!"),
        setup_for("spoons", ending="limit", limit=2),
        (EASY, EASY, EASY),
        fours=1,
    ),
    Stage(
        4,
        _("Hee-haw!"),
        _("Enough tiptoeing. Slap the table, and let somebody else be the donkey."),
        setup_for("donkey", limit=5),
        (MEDIUM, MEDIUM),
        fours=3,
    ),
    Stage(
        5,
        _("The sleepover"),
        _("Eight in one room, and everybody passes at once. Who is last to nod off?"),
        setup_for("sleep", passing="together", limit=2),
        (MEDIUM, *[HARD] * 6),
        fours=1,
    ),
    Stage(
        6,
        _("Don’t wake the baby"),
        _("They fall asleep without a sound, and a call too soon gets you caught."),
        setup_for("sleep", signal="quiet", false_call="caught", limit=2),
        (MEDIUM, HARD),
        fours=1,
    ),
    Stage(
        7,
        _("Stampede"),
        _("Donkey at a gallop: the cards never stop, and these bots are wide awake."),
        setup_for("donkey", passing="flow", limit=3),
        (HARD, EXPERT),
        fours=2,
    ),
    Stage(
        8,
        _("Three little pigs"),
        _("Now you can be knocked out. Between the last two, only the cards decide."),
        setup_for("pig"),
        (HARD, HARD),
        fours=3,
    ),
    Stage(
        9,
        _("The last spoon"),
        _("One slip and you are out. Can you get your hand on the very last spoon?"),
        setup_for("spoons"),
        (HARD, EXPERT, EXPERT),
        fours=2,
    ),
    Stage(
        10,
        _("Counting sheep"),
        _("Quick hands are not enough. Four of a kind scores most, so count every card."),
        setup_for("sleep", passing="together", ending="points", limit=8),
        (EXPERT,) * 3,
        fours=4,
    ),
    Stage(
        11,
        _("The night owls"),
        _("Five Masters who never blink. Slap fast, and collect fours to break the tie."),
        setup_for("donkey", limit=2),
        (MASTER,) * 5,
        fours=2,
    ),
    Stage(
        12,
        _("Goodnight, champion"),
        _("Seven Masters guard the moon, and one catch puts you out. Send them all to bed."),
        setup_for("sleep", passing="together", ending="knockout", limit=1),
        (MASTER,) * 7,
        fours=3,
    ),
)


def numbered(number: int | None) -> Stage | None:
    return next((stage for stage in STAGES if stage.number == number), None)
