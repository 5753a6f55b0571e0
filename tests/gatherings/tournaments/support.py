"""A tournament in the test's own process, used through its routes, on the `runtime`'s clock."""

from django.test import Client

from accounts import tokens
from accounts.models import Player
from games import tables
from games.process import runtime
from games.rules.actions import Attend, Call, Tick
from games.rules.table import Attendance
from gatherings.models import Tournament
from gatherings.tournaments.scheduler import Scheduler
from tests.games.visitors import Visitor


class Program:
    def __init__(self, name):
        self.player = Player.objects.create(name=name, is_guest=True)
        self.client = Client(headers={"Authorization": f"Bearer {tokens.issue(self.player)}"})
        self.id = None

    def post(self, path, **body):
        return self.client.post(f"/api/v1/{path}", body, content_type="application/json")

    @property
    def browser(self):
        return Visitor(self.player)


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


class Event:
    """False calls decide its rounds, so that a test chooses who is caught."""

    def __init__(self, entrants=4, **choices):
        self.live = runtime.current()
        self.organiser = Program("Teacher")
        created = self.organiser.post("tournaments", **{"heats": 2, "rounds": 1, **choices})
        self.code = created.json()["code"]
        self.url = f"/tournaments/{self.code}/"
        self.entrants = []
        for number in range(entrants):
            self.enter(f"Pupil {number}")

    def enter(self, name):
        program = Program(name)
        program.id = self.ask(program, "join").json()["id"]
        self.entrants.append(program)
        return program

    def ask(self, program, what):
        return program.post(f"tournaments/{self.code}/{what}")

    def order(self, order, by=None, **fields):
        browser = (by or self.organiser).browser
        return browser.post(f"{self.url}order/", {"order": order, **fields})

    def start(self):
        assert self.ask(self.organiser, "start").json() == {}
        return self

    def seen(self, by=None):
        return (by.client if by else Client()).get(f"/api/v1/tournaments/{self.code}").json()

    @property
    def row(self):
        return Tournament.objects.get(code=self.code)

    def line(self, program):
        return next(line for line in self.seen()["standings"] if line["id"] == program.id)

    def seated(self):
        """The programs at each table, by its code."""
        by_id = {each.id: each for each in self.entrants}
        return {t["code"]: [by_id[key] for key in t["entrants"]] for t in self.seen()["tables"]}

    def wait(self, milliseconds=0):
        self.live.advance(milliseconds)
        self.live.call(Scheduler(self.live).run())

    def arrive(self, code, absent=()):
        players = [each.player.pk for each in self.seated()[code] if each not in absent]
        tables.act(code, Attend(Attendance(self.live.service.node, tuple(players))))

    def catch(self, code, program):
        """One round, in which everybody else gets a point."""
        while (table := tables.look(code)).phase != "passing":
            self.live.clock.time = self.live.call(self.live.service.load(code)).due
            tables.act(code, Tick())
        tables.act(code, Call(program.player.pk, table.cards.number))
        assert tables.look(code).result.false_call

    def play_table(self, code, absent=()):
        """The last person in seat order is caught every time, and the others end level."""
        self.arrive(code, absent)
        loser = [each for each in self.seated()[code] if each not in absent][-1]
        while tables.look(code).phase != "over":
            self.catch(code, loser)
        self.wait()

    def play_heat(self, absent=()):
        for code in self.seen()["in_play"]:
            self.play_table(code, absent)
        return self

    def play_to_the_end(self):
        while self.play_heat().seen()["status"] == "interval":
            self.ask(self.organiser, "next")
        return self
