"""A class in the test's own process, used through its routes."""

from collections import Counter

from games import tables
from games.process import runtime
from games.rules import actions, next_due
from games.rules.cards import has_four_of_a_kind
from games.rules.decks import deal_fronts
from harness.client import least_useful
from tests.gatherings.tournaments.support import Event, Program

NAMES = ["Adaeze", "Bohdan", "Cyrille", "Dagny", "Eirlys", "Farouk"]
"""None is part of anything else that a page or a database has."""


def teacher(name="Hill"):
    program = Program(name)
    program.player.is_guest = False
    program.player.save()
    return program


class Class:
    def __init__(self, names=NAMES, by=None):
        self.teacher = by or teacher()
        self.code = self.teacher.post("classes", name="4B", pupils=names).json()["code"]
        self.url = f"/classes/{self.code}/"

    def get(self, path=""):
        return self.teacher.client.get(f"/api/v1/classes/{self.code}{path}").json()

    @property
    def ids(self):
        return {each["name"]: each["id"] for each in self.get()["pupils"]}


class Lesson(Event):
    """A class game. Each of `devices` is a name, or a pair of names."""

    def __init__(self, school_class=None, devices=NAMES[:4], **choices):
        self.live, self.school_class = runtime.current(), school_class or Class()
        self.organiser = self.school_class.teacher
        choices = {"class": self.school_class.code, "deck": "sums"} | choices
        if "minutes" not in choices:
            choices = {"heats": 2, "rounds": 2} | choices
        self.code = self.organiser.post("tournaments", **choices).json()["code"]
        self.url = f"/tournaments/{self.code}/"
        self.entrants = []
        for each in devices:
            self.enter(*([each] if isinstance(each, str) else each))

    def pick(self, program, *names):
        ids = self.school_class.ids
        return program.post(f"tournaments/{self.code}/join", pupils=[ids[each] for each in names])

    def enter(self, *names, device=None):
        device = device or Program("Laptop")
        device.id, device.drops = self.pick(device, *names).json()["id"], set()
        self.entrants = [each for each in self.entrants if each.id != device.id] + [device]
        return device

    def seen(self, by=None):
        return super().seen(by or self.organiser)

    def free(self, device):
        assert self.order("remove", entrant=device.id).status_code == 204

    def play_table(self, code, absent=(), rounds=None):
        """All play well, but that a device passes away its matches in the sets that it `drops`."""
        self.arrive(code, absent)
        devices = {each.player.pk: each for each in self.seated()[code] if each not in absent}

        async def play(table):
            while table.phase != "over" and not (table.result and table.cards.number == rounds):
                if not (action := _next_move(table, devices)):
                    self.live.clock.time = max(self.live.clock.time, next_due(table))
                    action = actions.Tick()
                snapshot, refusal = await self.live.service.act(code, action)
                assert refusal is None
                table = snapshot.table

        self.live.call(play(tables.look(code)))
        self.wait()


def _next_move(table, devices):
    if table.phase not in ("passing", "race"):
        return None
    cards = table.cards
    for number, seat in enumerate(table.taken):
        if seat.player not in devices:
            continue
        hand = cards.hands[number]
        if number in table.awake if table.race else has_four_of_a_kind(hand):
            return actions.Call(seat.player, cards.number, 0)
        if number in table.owing and not table.race:
            dropped = [
                card
                for card in _matches(hand)
                if _set_of(table, card) in devices[seat.player].drops
            ]
            card = dropped[0] if dropped else least_useful(hand)
            return actions.Pass(
                seat.player, cards.number, table.passing.count_named_by(cards, number), card
            )
    return None


def _matches(hand):
    ranks = Counter(card[0] for card in hand)
    return [card for card in hand if ranks[card[0]] > 1]


def _set_of(table, card):
    return table.setup.deck and deal_fronts(table.setup.deck, table.cards.seed)[card][0]
