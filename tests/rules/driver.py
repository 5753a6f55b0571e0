"""One table on a fake clock. The person who first sat in seat `n` is player `100 + n`."""

from games import rules
from games.rules import actions, creation
from games.rules.cards import DECK
from games.rules.setup import Setup
from games.rules.table import Attendance, Level, Person, Timing
from games.rules.view import view

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
SECOND, MINUTE, HOUR = 1000, 60_000, 3_600_000
START = 1_000_000

KINGS = "KS KH KD KC"
ODD_HANDS = (
    "2S 3S 4S 5S",
    "2H 3H 4H 5H",
    "2D 3D 4D 5D",
    "6S 8S 9S TS",
    "6H 8H 9H TH",
    "6D 8D 9D TD",
)


def player(seat):
    return 100 + seat


def person(seat, **details):
    return Person(player(seat), details.pop("name", NAMES[seat]), **details)


class Driver:
    def __init__(self, table, now=START):
        self.table, self.now = table, now

    def attempt(self, action):
        """Apply an action and return its refusal, if any."""
        self.table, refusal = rules.apply(self.table, action, self.now)
        return refusal

    def do(self, action):
        refusal = self.attempt(action)
        assert refusal is None, refusal

    def wait(self, milliseconds):
        """Let time pass, with every timer firing on the dot."""
        end = self.now + milliseconds
        while (due := rules.next_due(self.table)) is not None and due <= end:
            self.step()
        self.now = end

    def step(self):
        self.now = max(self.now, rules.next_due(self.table))
        before = self.table
        self.do(actions.Tick())
        assert self.table != before, "a timer was due, but nothing happened"

    def wait_until(self, condition):
        """Returns how long it took."""
        start = self.now
        while not condition():
            self.step()
        return self.now - start

    def stall(self, milliseconds):
        """Let time pass with the server not running."""
        self.now += milliseconds
        self.do(actions.Tick())

    def start(self, fill=None):
        self.do(actions.Start(player(self.table.host), fill and Level(fill)))
        return self

    def connect(self, *seats):
        """Each person's socket is on a server of its own."""
        for seat in seats:
            self.do(actions.Attend(Attendance(f"node{seat}", (player(seat),))))

    def disconnect(self, *seats):
        for seat in seats:
            self.do(actions.Attend(Attendance(f"node{seat}")))

    def pass_card(self, card=None):
        """The seat on turn passes, by default the card it has just been given."""
        cards = self.table.cards
        giver = self.table.seat(cards.turn).player
        self.do(actions.Pass(giver, cards.number, cards.passes, card or self.hand(cards.turn)[-1]))

    def call(self, seat, reaction_ms=None):
        return self.attempt(actions.Call(player(seat), self.table.cards.number, reaction_ms))

    def ready(self, *seats):
        for seat in seats:
            self.do(actions.Ready(player(seat), self.table.cards.number))

    def rig(self, hands=None, turn=0, drawn="JC"):
        """Replace the deal. Seats not in `hands` hold nothing of use; `turn` also holds `drawn`."""
        size, hands = len(self.table.seats), hands or {}
        held = [tuple(hands.get(seat, ODD_HANDS[seat]).split()) for seat in range(size)]
        held[turn] += (drawn,)
        stock = tuple(card for card in DECK if not any(card in hand for hand in held))
        cards = self.table.cards._replace(
            hands=tuple(held), stock=stock, discards=(), turn=turn, dealer=(turn - 1) % size
        )
        self.table = self.table._replace(round=cards._replace(given=""))
        return self

    def open_race(self, opener=0):
        self.rig({opener: KINGS}, turn=opener)
        assert self.call(opener) is None
        return self

    def catch(self, loser):
        """Play a round among people that `loser` loses, after dealing it if need be."""
        if self.phase == "result":
            self.wait_until(lambda: self.phase == "passing")
        opener, *others = (seat for seat in range(len(self.table.seats)) if seat != loser)
        self.open_race(opener)
        for seat in others:
            assert self.call(seat) is None
        self.wait_until(lambda: self.table.result)
        assert self.caught == loser
        return self

    def view(self, seat=None):
        return view(self.table, seat, self.now)

    def hand(self, seat):
        return self.view(seat)["hand"]

    def each(self, field):
        """One field of every seat, as a watcher sees it."""
        return [seat and seat[field] for seat in self.view()["seats"]]

    @property
    def phase(self):
        return self.table.phase

    @property
    def caught(self):
        return self.view()["result"]["caught"]


def lobby(seats="you open", secret="secret", guests=False, **setup):
    """`seats` has a word for each seat: `you` (a connected person), `open`, or a bot's level."""
    kinds = seats.split()
    others = [None if kind in ("you", "open") else Level(kind) for kind in kinds[1:]]
    host = person(0, guest=guests)
    game = Driver(
        creation.new_table("K7QX2M", secret, host, others, Setup(**setup), Timing(), START)
    )
    for seat, kind in enumerate(kinds):
        if kind == "you":
            game.do(actions.Join(person(seat, guest=guests)))
            game.connect(seat)
    return game


def match(seats, **options):
    """A match just started. `seats` is as for `lobby`, or a number of people."""
    return lobby("you " * seats if isinstance(seats, int) else seats, **options).start()
