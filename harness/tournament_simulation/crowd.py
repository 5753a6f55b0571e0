"""A tournament's people: how they play, and what they and its organiser do meanwhile."""

from dataclasses import dataclass

from accounts.models import Player
from games.decks import library
from games.engine.store import ABSENT
from games.rules.actions import Attend, Call, Pass, Ready
from games.rules.cards import has_four_of_a_kind
from games.rules.setup import PRESETS
from games.rules.table import Attendance
from gatherings.tournaments import entering, organising
from harness.client import least_useful

ADDRESS = "127.0.0.1"
BEAT_MS = 800
SLOW, FALSE_CALL = 0.2, 0.002
EVENTFULNESS = (0.2, 0.6, 1)


@dataclass
class Guest:
    player: Player
    habit: str
    """`steady` ones play every table, `fickle` ones come and go, and `absent` ones never come."""
    is_online: bool


class Crowd:
    def __init__(self, server, seed):
        self._server, self._live, self._rng = server, server.live, server.rng
        rng, game = server.rng, list(PRESETS)[seed % len(PRESETS)]
        server.tally[game] += 1
        self._eventfulness = rng.choice(EVENTFULNESS)
        organiser = Player.objects.create(name="Teacher", is_guest=True)
        choices = {"game": game, "heats": rng.randint(1, 3), "rounds": rng.randint(1, 2)}
        if seed % 7 == 6:
            server.tally["deck"] += 1
            choices["deck"] = library.for_table("animals")
        self.key, self._organiser = self._open(organiser, choices).pk, organiser.pk
        self.guests = {}
        self.cut_short = set()
        """The codes of tables that the organiser has tried to end."""
        for _ in range(rng.randint(4, 13)):
            self._enter(self.key, self._new_guest().player, ADDRESS)

    def _open(self, organiser, choices):
        return organising.create(organiser, **choices)

    def _enter(self, key, player, address):
        entering.join(key, player, address)

    def _new_guest(self):
        player = Player.objects.create(name=f"Pupil {len(self.guests)}", is_guest=True)
        [habit] = self._rng.choices(["steady", "fickle", "absent"], [4, 4, 1])
        self.guests[player.pk] = Guest(player, habit, is_online=habit != "absent")
        return self.guests[player.pk]

    def play(self, read, milliseconds):
        codes = list(dict.fromkeys(each.code for each in read.seated if each.score is None))
        self._live.call(self._play(codes, milliseconds))

    async def _play(self, codes, milliseconds):
        """Only at tables that the store has, so that nobody's visit does the scheduler's work."""
        live = self._live
        until = live.clock.time + milliseconds
        while live.clock.time < until:
            versions = zip(codes, await live.store.versions(codes), strict=True)
            found = [
                await live.service.load(code) for code, version in versions if version != ABSENT
            ]
            going = [each.table for each in found if each.table.phase != "over"]
            for table in going:
                await self._play_at(table)
            codes = [table.code for table in going]
            live.clock.time = live.clock.time + BEAT_MS if going else until
            for code in await live.store.due(live.clock.time, 100):
                await live.service.tick(code)

    async def _play_at(self, table):
        players = [seat.player for seat in table.taken if seat.player]
        online = tuple(
            each for each in players if each in self.guests and self.guests[each].is_online
        )
        act = self._live.service.act
        if any(bool(table.sockets_of(each)) != (each in online) for each in players):
            table = (await act(table.code, Attend(Attendance(self._live.node, online))))[0].table
        for player in self._rng.sample(online, len(online)):
            if self._rng.random() > SLOW and (move := self._move(table, player)):
                table = (await act(table.code, move))[0].table

    def _move(self, table, player):
        if not table.in_play:
            return None
        seat, cards = table.seat_of(player), table.cards
        call, hand = Call(player, cards.number, deal=table.deals), cards.hands[seat]
        if table.phase == "result":
            return Ready(player, cards.number)
        if table.phase == "race":
            return call if seat in table.awake else None
        if has_four_of_a_kind(hand) or self._rng.random() < FALSE_CALL:
            return call
        if seat not in table.owing:
            return None
        count = table.passing.count_named_by(cards, seat)
        return Pass(player, cards.number, count, least_useful(hand), table.deals)

    def do_something(self, read):
        """Perhaps one request, which may come at a wrong moment. Returns whether there was one."""
        if not read.tournament.heat:
            self._order("start", organising.start)
            return True
        if self._rng.random() > self._eventfulness:
            return False
        deeds = {self._come_or_go: 12, self._organise: 6, self._come_late: 1, self._interfere: 2}
        [deed] = self._rng.choices(list(deeds), list(deeds.values()))
        deed(read)
        return True

    def give_up(self, read):
        self.cut_short.update(each.code for each in read.seated)
        self._order("end", organising.end)

    def _ask(self, name, function, *arguments):
        self._server.tally[name] += 1
        self._server.attempt(name, function, self.key, *arguments)

    def _order(self, name, function, *arguments):
        self._ask(name, function, self._organiser, *arguments)

    def _come_late(self, read):
        self._ask("come late", self._enter, self._new_guest().player, ADDRESS)

    def _interfere(self, read):
        self._server.advance_unasked(self.key)

    def _come_or_go(self, read):
        if not (fickle := [each for each in self.guests.values() if each.habit == "fickle"]):
            return
        guest = self._rng.choice(fickle)
        guest.is_online = not guest.is_online
        if guest.is_online:
            self._ask("come back", self._enter, guest.player, ADDRESS)
        elif not self._server.happens("drop out", 0.5):
            self._ask("leave", entering.leave, guest.player.pk)

    def _organise(self, read):
        entrant = self._rng.choice(read.lines).entrant.pk if read.lines else 0
        table = self._rng.choice(read.seated).code
        orders = {
            ("next", organising.seat_now): 6,
            ("hold", organising.set_hold, True): 2,
            ("let go", organising.set_hold, False): 2,
            ("rename", organising.rename, entrant, "Swift Otter"): 2,
            ("remove", organising.remove, entrant): 3,
            ("end a table", organising.end_table, table): 2,
            ("end", organising.end): 1,
        }
        [order] = self._rng.choices(list(orders), list(orders.values()))
        if order[0] == "end a table":
            self.cut_short.add(table)
        if order[0] == "end":
            self.cut_short.update(each.code for each in read.seated)
        self._order(*order)
