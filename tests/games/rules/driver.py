"""One table on a fake clock. The person who first sat in seat `n` is player `100 + n`."""

from games import rules
from games.rules import actions, creation
from games.rules.cards import DECK
from games.rules.setup import setup_for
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
    "2C 3C 4C 5C",
    "6C 8C 9C TC",
)


def player(seat):
    return 100 + seat


def person(seat, **details):
    return Person(player(seat), details.pop("name", NAMES[seat]), **details)


class Driver:
    def __init__(self, table, now=START):
        self.table, self.now = table, now
        self.unreachable = set()
        """The seats whose sockets look open, but carry nothing."""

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
        self.answer_check()

    def answer_check(self):
        """As the table page does."""
        seen = self.view() if self.table.race else {}
        if (seat := seen.get("checking")) is None or seat in self.unreachable:
            return
        if seen["seats"][seat]["online"]:
            self.do(actions.Here(self.table.seat(seat).player))
            self.do(actions.Tick())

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

    def pass_card(self, card=None, seat=None):
        assert self.offer(self.table.owing[0] if seat is None else seat, card) is None

    def offer(self, seat, card=None):
        """Try to pass, by default the newest card, and return the refusal if any."""
        cards, giver = self.table.cards, self.table.seat(seat).player
        count = self.table.passing.count_named_by(cards, seat)
        return self.attempt(actions.Pass(giver, cards.number, count, card or self.hand(seat)[-1]))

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
        self.table = self.table._replace(round=cards._replace(given="", movers=""))
        return self

    def hold(self, hands):
        """Give each seat in play its four of `hands`, or nothing of use. A fifth card stays."""
        cards = self.table.cards
        held = tuple(
            hand and (*hands.get(seat, ODD_HANDS[seat]).split(), *["JC"] * (len(hand) - 4))
            for seat, hand in enumerate(cards.hands)
        )
        self.table = self.table._replace(round=cards._replace(hands=held))
        return self

    def open_race(self, opener=0):
        if self.table.passing.takes_turns and not self.table.out:
            self.rig({opener: KINGS}, turn=opener)
        else:
            self.hold({opener: KINGS})
        assert self.call(opener) is None
        return self

    def catch(self, loser, opener=None):
        """Play a round among people that `loser` loses, after dealing it if need be."""
        if self.phase == "result":
            self.wait_until(lambda: self.phase == "passing")
        others = sorted(set(self.table.cards.ring) - {loser})
        self.open_race(others[0] if opener is None else opener)
        for seat in set(others) & set(self.table.awake):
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
    """`seats` has a word for each seat: `you` (a connected person), `open`, or a bot's level.

    A `companion` is connected too, and shares the screen of the last `you` before them.
    """
    kinds = seats.split()
    others = [None if kind in ("you", "companion", "open") else Level(kind) for kind in kinds[1:]]
    host = person(0, guest=guests)
    game = Driver(
        creation.new_table("K7QX2M", secret, host, others, setup_for(**setup), Timing(), START)
    )
    for seat, kind in enumerate(kinds):
        if kind == "you":
            owner = player(seat)
            game.do(actions.Join(person(seat, guest=guests)))
            game.connect(seat)
        elif kind == "companion":
            game.do(actions.Join(person(seat, guest=True), owner=owner))
            game.connect(seat)
    return game


def match(seats, **options):
    """A match just started. `seats` is as for `lobby`, or a number of people."""
    return lobby("you " * seats if isinstance(seats, int) else seats, **options).start()
