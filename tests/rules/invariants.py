"""What is true of every table, and of every step from one table to the next."""

import json
import re

from games.rules.cards import DECK
from games.rules.passing.turns import PASS_LIMIT, replay
from games.rules.view import own_views, shared_view

QUOTED_CARD = re.compile(r'"([A2-9TJQK][SHDC])"')


def check_table(table):
    _check_seats(table)
    if table.phase == "lobby":
        assert table.round is None
    if table.round:
        _check_cards(table)
        _check_scores(table)


def _check_seats(table):
    assert 2 <= len(table.seats) <= 6
    people = table.people()
    players = [seat.player for seat in people.values() if seat.player is not None]
    assert len(players) == len(set(players)), "a player has two seats"
    assert table.host in people
    labels = [seat.label.casefold() for seat in table.seats if seat and seat.name]
    assert len(labels) == len(set(labels)), "two seats look alike"
    for claim in table.claims:
        assert table.seat(claim.seat).away
        assert table.seat(claim.seat).guest
        assert claim.person.player not in players
    if table.phase == "over":
        assert not table.listed
        return
    assert not table.seat(table.host).left
    for seat in people.values():
        assert (seat.offline_since is None) == bool(table.sockets_of(seat.player))
    if table.phase in ("passing", "result") and all(seat.away for seat in people.values()):
        assert table.pause, "bots are playing alone"
    if table.setup.rated:
        assert table.setup.no_drumming
        assert not any(seat and (seat.bot or seat.guest or seat.by_token) for seat in table.seats)


def _check_cards(table):
    cards = table.cards
    assert all(table.seats)
    held = [card for hand in cards.hands for card in hand]
    assert sorted([*held, *cards.stock, *cards.discards]) == sorted(DECK)
    sizes = [5 if seat == cards.turn else 4 for seat in range(len(table.seats))]
    assert [len(hand) for hand in cards.hands] == sizes
    assert cards.passes < PASS_LIMIT or (cards.passes == PASS_LIMIT and table.race)


def _check_scores(table):
    scores = [seat.caught for seat in table.seats]
    finished = table.cards.number if table.result else table.cards.number - 1
    assert sum(scores) == finished, "each round catches exactly one seat"
    assert max(scores) <= table.setup.limit
    if max(scores) == table.setup.limit:
        assert table.phase == "over"
        assert table.winners == tuple(n for n, score in enumerate(scores) if score == min(scores))
    else:
        assert table.winners is None
    if table.race:
        assert len(table.race.asleep) == len(set(table.race.asleep))
    if table.result:
        assert table.result.caught != table.race.opener


def check_step(before, after):
    if before.race and after.deals == before.deals:
        assert after.round == before.round, "a card moved during the race"
    if before.phase == "over":
        assert (after.phase, after.winners) == ("over", before.winners)
    if before.round:
        assert all(b.caught <= a.caught for b, a in zip(before.seats, after.seats, strict=True))
        rounds = after.cards.number - before.cards.number
        assert rounds == 0 or (rounds == 1 and before.result)
        assert after.cards.dealer == (before.cards.dealer + rounds) % len(after.seats)


def check_secrecy(table, now):
    seats = [None, *range(len(table.seats))]
    shared = shared_view(table)
    for seat, own in zip(seats, own_views(table, seats, now), strict=True):
        text = json.dumps(shared | own)
        assert table.secret not in text
        allowed = set()
        if table.round:
            assert table.cards.seed not in text
            if table.result:
                allowed = {card for hand in table.cards.hands for card in hand}
            elif seat is not None:
                allowed = set(table.cards.hands[seat])
        assert set(QUOTED_CARD.findall(text)) == allowed


def check_replay(cards):
    *_, last = replay(cards.number, cards.dealer, len(cards.hands), cards.seed, cards.given)
    assert last == cards
