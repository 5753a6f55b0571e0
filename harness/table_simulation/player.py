"""A person at a browser, who acts on the newest state that has reached them."""

from games.rules.actions import Call, Join, Pass, Ready, Start
from games.rules.cards import has_four_of_a_kind, rank_of

DOZES, CALLS_FALSELY, YET_TO_NOTICE = 0.001, 0.01, 0.5


class Player:
    def __init__(self, site, person, owner=None):
        self.site, self.world, self.person, self.owner = site, site.world, person, owner
        self.server = self.seen = None
        self.dozing_until = 0
        self.world.later(self.world.rng.randint(1, 1000), self._look_up)

    def see(self, snapshot):
        if self.seen is None or snapshot.version > self.seen.version:
            before, self.seen = self.seen, snapshot
            if not (before and self._is_others_business(before.table, snapshot.table)):
                self._play()

    def _is_others_business(self, before, after):
        """Where all pass at once, nobody sends their card again for each that others send."""
        seat = after.seat_of(self.person.player)
        if after.passing.takes_turns or not (before.round and after.phase == "passing"):
            return False
        own = [(t.deals, t.cards.hands[seat], t.cards.passes_by(seat)) for t in (before, after)]
        return own[0] == own[1]

    def _look_up(self):
        """Once a second: reconnect if need be, and repeat whatever seems not to have arrived."""
        is_done = self.site.ledger.table.phase == "over"
        if self.server and (is_done or not self.server.is_alive):
            self.server.players.remove(self)
            self.server = None
        elif self.server and self.seen:
            self._play()
        elif not (self.server or is_done):
            self.server, self.seen = self.world.rng.choice(self.site.servers), None
            self.server.admit(self)
        self.world.later(20_000 if is_done else 1000, self._look_up)

    def _play(self):
        now = self.world.clock.time
        action = self.server and now >= self.dozing_until and self._choose(self.seen.table)
        if not action:
            return
        if self.world.happens("player dozed", DOZES):
            self.dozing_until = now + self.world.rng.randrange(20_000)
        else:
            self.world.send(self.server.receive, action)

    def _choose(self, table):
        player, rng = self.person.player, self.world.rng
        seat = table.seat_of(player)
        match table.phase:
            case "lobby" if seat is None:
                return Join(self.person, owner=self.owner)
            case "lobby" if seat == table.host:
                return Start(player)
            case "passing" | "race" if table.seat(seat).out:
                return None
            case "passing" if seat in table.owing or rng.random() < 0.1:
                return self._pass_or_call(table, seat)
            case "race" if seat in table.owing and rng.random() < YET_TO_NOTICE:
                return self._pass_or_call(table, seat)
            case "race" if seat not in table.race.asleep:
                return Call(player, table.cards.number, rng.randrange(600), self._deal(table))
            case "result" if not table.conduct[seat].ready:
                return Ready(player, table.cards.number)
        return None

    def _deal(self, table):
        """Every other player is a program from before deals were named."""
        return table.deals if self.person.player % 2 else None

    def _pass_or_call(self, table, seat):
        cards, player = table.cards, self.person.player
        hand, rng = cards.hands[seat], self.world.rng
        may_call = has_four_of_a_kind(hand) and (table.race or not table.forfeit_of(seat))
        if may_call or rng.random() < CALLS_FALSELY:
            return Call(player, cards.number, deal=self._deal(table))
        if seat not in table.owing:
            return None
        ranks = [rank_of(card) for card in hand]
        card = min(hand, key=lambda card: ranks.count(rank_of(card)) + rng.random())
        count = table.passing.count_named_by(cards, seat)
        return Pass(player, cards.number, count, card, self._deal(table))
