"""Random actions of every kind: plausible often enough to be accepted, but with no promise."""

from itertools import product
from typing import get_args

from games.rules import actions
from games.rules.cards import DECK
from games.rules.decks import Deck
from games.rules.passing import PASSINGS
from games.rules.setup import EndingName, FalseCall, Setup, Signal
from games.rules.table import Attendance, Level, Person, Seat

PLAYERS = range(100, 108)
COMPANIONS = range(200, 203)
NAMES = ("Ada", "ada", "Ada (2)", "Dormouse", "Ａｄａ", "ليلى")
NODES = ("node0", "node1", "node2")
COMBINATIONS = [
    dict(zip(("passing", "signal", "false_call", "ending"), rules, strict=True))
    for rules in product(PASSINGS, get_args(Signal), get_args(FalseCall), get_args(EndingName))
]


def deck_for(number, seats):
    """In turn: none, the smallest learning deck for the seats, none again, and pictures."""
    smallest = Deck("words", 2, (0, *(2, 4, 1, 12, 3, 2, 5, 4, 2)[: seats + 1], 0))
    return (None, smallest, None, Deck("pictures", 1, (1,) * 15))[number % 4]


def any_setup(rng):
    return Setup(
        limit=rng.randint(1, 3),
        turn_seconds=rng.choice([0, 5, 15]),
        public=rng.random() < 0.5,
        no_drumming=rng.random() < 0.5,
        rated=rng.random() < 0.2,
        deck=deck_for(rng.randrange(4), rng.randint(2, 8)),
        **rng.choice(COMBINATIONS),
    )


def any_action(rng, table):
    def mostly(likely, *others):
        return likely if rng.random() < 0.8 else rng.choice(others)

    def person():
        guest, by_token = rng.random() < 0.6, rng.random() < 0.1
        cover = rng.choice(["", "", "", "Vega 10"])
        return Person(rng.choice(PLAYERS), rng.choice(NAMES), guest, by_token, cover=cover)

    def someone(seat):
        return mostly(seat.player or PLAYERS[-1], *PLAYERS)

    def companion():
        return Person(rng.choice(COMPANIONS), rng.choice(NAMES), guest=True)

    def successor(player):
        """A companion never logs in to an account."""
        return mostly(companion() if player in COMPANIONS else person()._replace(guest=False), None)

    cards = table.round
    player = someone(rng.choice([*table.people().values()] or [Seat("")]))
    hosting = Seat("", table.presenter) if table.host is None else table.seat(table.host)
    host = someone(hosting)
    seat = mostly(rng.randrange(len(table.seats)), -1, 8)
    away = [number for number, each in table.people().items() if each.away]
    number = mostly(cards.number if cards else 0, 0, 1, 2, 99)
    owing = rng.choice(table.passing.owing(cards) or cards.ring) if cards else 0
    giver = someone(table.seat(owing)) if cards else player
    passes = mostly(table.passing.count_named_by(cards, owing) if cards else 0, 0, 1, 200)
    card = mostly(rng.choice(cards.hands[owing] if cards else DECK), *DECK, "", "K")
    deal = mostly(table.deals, None, None, table.deals - 1)
    claimant = mostly(table.claims[0].person.player if table.claims else player, *PLAYERS)
    sockets = tuple(rng.choices([*PLAYERS, *COMPANIONS], k=rng.randrange(5)))
    weights = [
        (6, actions.Pass(giver, number, passes, card, deal)),
        (12, actions.Call(player, number, rng.choice([None, 0, 250.5, 700, 1e300]), deal)),
        (6, actions.Ready(player, number)),
        (1, actions.Here(player)),
        (2, actions.SendEmote(player, "wave")),
        (4, actions.Join(person(), rng.random() < 0.5)),
        (3, actions.Join(companion(), rng.random() < 0.5, owner=player)),
        (1, actions.Leave(player)),
        (4, actions.AskForSeat(person(), rng.choice([seat, *away]))),
        (3, actions.Start(host, rng.choice([None, *Level]))),
        (2, actions.Configure(host, rng.randint(1, 9), any_setup(rng))),
        (1, actions.Configure(host, rng.randint(2, 6), any_setup(rng), (None, Level.EASY))),
        (2, actions.AddBot(host, seat, rng.choice([*Level]))),
        (2, actions.Remove(host, seat, mostly(None, actions.A_BOT, player))),
        (1, actions.Readmit(host, rng.choice(table.removed or PLAYERS))),
        (1, actions.SetLock(host, rng.random() < 0.4)),
        (2, actions.Rename(host, seat, rng.choice(NAMES), mostly(None, player))),
        (2, actions.SetHeadStart(host, seat, rng.choice([0, 300, 1500]))),
        (1, actions.EvenUp(host, {each: [rng.randrange(2500)] for each in rng.sample(PLAYERS, 4)})),
        (1, actions.StandUp(host)),
        (0.3, actions.Leave(host)),
        (0.3, actions.HandOverSeat(host, successor(host))),
        (3, actions.SetPause(host, rng.random() < 0.3)),
        (0.3, actions.End(host)),
        (4, actions.AnswerClaim(host, claimant, rng.random() < 0.7)),
        (6, actions.Attend(Attendance(rng.choice(NODES), sockets, rng.randrange(2)))),
        (2, actions.NodeLost(rng.choice(NODES))),
        (2, actions.HandOverSeat(player, successor(player))),
        (0.5, actions.SetName(person())),
        (0.3, actions.ShowOnBigScreen()),
        (0.3, actions.LabelSeat(seat, f"Pupil {seat}", 0)),
        (1, actions.Rematched("NEXT22")),
        (0.3, actions.CallOff()),
        (1, actions.Tick()),
    ]
    return rng.choices([action for _, action in weights], [weight for weight, _ in weights])[0]
