"""What is true of every table, and of every step from one table to the next."""

import re

import msgspec

from games.rules.cards import DECK, has_four_of_a_kind
from games.rules.passing.turns import PASS_LIMIT
from games.rules.view import own_views, shared_view

QUOTED_CARD = re.compile(r'"([A2-9TJQK][SHDC])"')


def check_table(table):
    _check_seats(table)
    _check_screens(table)
    if table.phase == "lobby":
        assert table.round is None
    if table.round:
        _check_cards(table)
        _check_scores(table)
        _check_conduct(table)


def _check_seats(table):
    assert 2 <= len(table.seats) <= (6 if table.setup.passing == "turns" else 8)
    assert len(table.seats) < _most_ranks(table)
    people = table.people()
    players = [seat.player for seat in people.values() if seat.player is not None]
    assert len(players) == len(set(players)), "a player has two seats"
    assert table.host is None or (table.host in people and not table.reserved)
    assert table.presenter not in players
    labels = [seat.label.casefold() for seat in table.seats if seat and seat.name]
    assert len(labels) == len(set(labels)), "two seats look alike"
    if table.among_strangers:
        assert not any(seat.name and seat.cover for seat in table.taken), "a rude name shows"
        assert not any(claim.person.cover for claim in table.claims)
    for claim in table.claims:
        seat = table.seat(claim.seat)
        assert seat.away or not table.sockets_of(seat.player)
        assert seat.guest
        assert claim.person.player not in players
    assert not any(news.player in players for news in table.claim_news)
    if table.phase == "over":
        assert not table.listed
        return
    if table.host is None:
        assert table.reserved or table.presenter is not None, "nobody can run it"
    else:
        assert not table.seat(table.host).left
    if table.presenter is not None:
        is_online = bool(table.sockets_of(table.presenter))
        assert (table.presenter_offline_since is None) == is_online
        assert table.host is None or not is_online
    for seat in people.values():
        assert (seat.offline_since is None) == bool(table.sockets_of(seat.player))
    if table.phase in ("passing", "result") and all(seat.away for seat in people.values()):
        assert table.pause or table.reserved, "bots are playing alone"
    if table.reserved:
        assert all(table.seats)
        assert not any((table.pause, table.claims, table.quick))
    if table.setup.rated:
        assert table.setup.no_drumming
        assert not table.setup.deck
        assert not any(seat.head_start_ms for seat in table.taken)
        assert not any(seat and (seat.bot or seat.guest or seat.by_token) for seat in table.seats)


def _check_screens(table):
    for number, seat in enumerate(table.seats):
        if seat and seat.owner is not None:
            assert seat.player is not None
            assert table.seat_of(seat.owner) is not None, "a companion is there without the owner"
            owner = table.seat(table.seat_of(seat.owner))
            assert owner.owner is None
            assert (seat.left, seat.awaited) == (owner.left, owner.awaited), "a screen was split"
            assert number not in (table.host, *(claim.seat for claim in table.claims))
            assert not any((table.setup.public, table.setup.rated, table.reserved, table.quick))
            assert table.starts_at is None


def _check_cards(table):
    cards, ring = table.cards, table.cards.ring
    assert all(table.seats)
    assert table.reserved or not table.awaited, "somebody was dealt in unasked"
    assert len(ring) >= 2
    assert ring[-1] == cards.dealer
    if not table.result:
        assert sorted(ring) == [n for n, seat in enumerate(table.seats) if not seat.out]
    assert all(bool(hand) == (seat in ring) for seat, hand in enumerate(cards.hands))
    held = [card for hand in (*cards.hands, *cards.piles) for card in hand]
    pack = {"turns": _check_turns, "together": _check_beat, "flow": _check_flow}
    ranks = "AKQJT98765432"[: _most_ranks(table)]
    assert sorted([*held, *cards.stock, *cards.discards]) == sorted(
        card for card in pack[table.setup.passing](table) if card[0] in ranks
    )


def _most_ranks(table):
    deck = table.setup.deck
    return min(13, sum(map(bool, deck.fronts))) if deck else 13


def _check_conduct(table):
    cards, setup, race = table.cards, table.setup, table.race
    for seat, conduct in enumerate(table.conduct):
        assert setup.deck or not conduct.automatic
        assert all(cards.moves[move][0] == seat for move in conduct.automatic)
        if conduct.forfeit:
            assert setup.false_call == "forfeit"
            assert not race or seat not in (race.opener, *race.holders), "a forfeit cost nothing"
    if table.phase == "passing" and not table.pause:
        able = [seat for seat in cards.ring if not table.conduct[seat].forfeit]
        if setup.learning:
            able = [n for n in able if not table.seat(n).away and table.seat(n).kept_for is None]
        assert able, "nobody can call, and the race has not opened"


def _check_turns(table):
    cards = table.cards
    assert all(len(cards.hands[seat]) == 4 + (seat == cards.turn) for seat in cards.ring)
    assert cards.passes < PASS_LIMIT or table.race
    assert cards.passes <= PASS_LIMIT or table.setup.signal == "quiet"
    return DECK


def _check_beat(table):
    cards = table.cards
    assert all(len(cards.hands[seat]) == 4 for seat in cards.ring)
    assert all(card in (None, *hand) for card, hand in zip(cards.chosen, cards.hands, strict=True))
    assert len({cards.passes_by(seat) - bool(cards.chosen[seat]) for seat in cards.ring}) == 1
    assert table.race or not all(cards.chosen[seat] for seat in cards.ring), "a beat is overdue"
    return [card for card in DECK if card[0] in "AKQJT98765432"[: max(5, len(cards.ring) + 1)]]


def _check_flow(table):
    cards = table.cards
    first, *others = cards.ring
    sources = {first: cards.stock + cards.discards} | {seat: cards.piles[seat] for seat in others}
    for seat, source in sources.items():
        assert len(cards.hands[seat]) in ((5,) if source else (4, 5))
    return DECK


def _check_scores(table):
    seats, setup = table.seats, table.setup
    finished = table.cards.number if table.result else table.cards.number - 1
    assert sum(seat.caught for seat in seats) == finished, "each round catches exactly one seat"
    for seat in seats:
        assert seat.out == (setup.ending == "knockout" and seat.caught == setup.limit)
        assert seat.fours + seat.caught <= finished
        if setup.ending == "points":
            assert seat.points == finished - seat.caught + 2 * seat.fours
        elif setup.ending == "fours":
            most_lost = seat.caught if setup.false_call == "caught" else 0
            assert 0 <= seat.fours - seat.points <= most_lost
        else:
            assert (seat.points, seat.caught <= setup.limit) == (0, True)
    places = _final_places(table, finished)
    if places:
        assert table.phase == "over"
        assert [seat.place for seat in seats] == places
        assert table.winners == tuple(n for n, place in enumerate(places) if place == 1)
    else:
        assert table.winners is None
        assert all((seat.place is not None) == seat.out for seat in seats)
    if table.race:
        assert len(table.race.asleep) == len(set(table.race.asleep))
        assert set(table.race.asleep) <= set(table.cards.ring)
    if table.result:
        assert table.result.caught != table.race.opener
        assert table.result.caught in table.cards.ring


def _final_places(table, finished):
    """Worked out apart from the rules' own endings. `None` while the match should go on."""
    seats, limit = table.seats, table.setup.limit
    is_over = any(seat.caught == limit for seat in seats)
    match table.setup.ending:
        case "limit":
            keys = [seat.caught for seat in seats]
        case "tiebreak":
            keys = [(seat.caught, -seat.fours) for seat in seats]
        case "knockout":
            left = [seat for seat in seats if not seat.out]
            gone = sorted(seat.place for seat in seats if seat.out)
            assert gone == list(range(len(left) + 1, len(seats) + 1))
            is_over = len(left) == 1 or all(seat.bot for seat in left)
            keys = [(seat.place if seat.out else 0, seat.caught) for seat in seats]
        case "points":
            keys = [-seat.points for seat in seats]
            is_over = finished == limit + 5 or (finished >= limit and keys.count(min(keys)) == 1)
        case "fours":
            keys = [(-seat.points, seat.caught) for seat in seats]
            is_over = finished == limit
    is_over = is_over or (table.reserved and table.phase == "over" and table.winners)  # Called off.
    return [sorted(keys).index(key) + 1 for key in keys] if is_over else None


def check_step(before, after):
    if before.race and after.deals == before.deals:
        if before.result or before.setup.signal == "loud" or before.race.opener is None:
            assert after.round == before.round, "a card moved during the race"
        for seat in before.race.asleep:
            assert after.cards.passes_by(seat) == before.cards.passes_by(seat)
        if before.setup.passing == "together":
            assert after.cards.hands == before.cards.hands, "a beat was completed in a race"
    if after.race and not before.race and (opener := after.race.opener) is not None:
        assert has_four_of_a_kind(after.cards.hands[opener])
        assert not (after.setup.learning and after.conduct[opener].stood_in), "a stand-in called"
    if before.round and after.deals == before.deals:
        pairs = zip(before.conduct, after.conduct, strict=True)
        assert all(b.forfeit in (None, a.forfeit) for b, a in pairs), "a forfeit was lifted"
    if before.phase == "over":
        assert (after.phase, after.winners) == ("over", before.winners)
    if before.round:
        assert all(b.caught <= a.caught for b, a in zip(before.seats, after.seats, strict=True))
        rounds = after.cards.number - before.cards.number
        assert rounds == 0 or (rounds == 1 and before.result)
        pairs = zip(before.seats, after.seats, strict=True)
        assert all(b.place in (None, a.place) for b, a in pairs), "a place was changed"
        around = [(before.cards.dealer + step) % len(after.seats) for step in range(rounds, 9)]
        assert after.cards.dealer == next(seat for seat in around if seat not in after.cards.out)


def check_secrecy(table, now):
    seats = [None, *range(len(table.seats))]
    shared = shared_view(table)
    for seat, own in zip(seats, own_views(table, seats, now), strict=True):
        text = msgspec.json.encode(shared | own).decode()
        assert table.secret not in text
        allowed = set()
        if table.round:
            assert table.cards.seed not in text
            if table.result:
                allowed = {card for hand in table.cards.hands for card in hand}
            elif seat is not None:
                allowed = {*table.cards.hands[seat], *_next_card(table, seat)}
            if seat is not None:
                allowed |= _own_mistakes(table, seat, own)
        assert set(QUOTED_CARD.findall(text)) == allowed
        assert ("fronts" in own) == ("deck" in shared) == bool(table.setup.deck)
        assert not table.setup.deck or set(own["fronts"]) == allowed


def _own_mistakes(table, seat, own):
    """The cards that a seat is reminded of. It has held each of them."""
    forfeit = table.conduct[seat].forfeit
    assert own.get("forfeit") == (forfeit and {"card": forfeit.card})
    assert (table.result and table.setup.learning) or "missed" not in own
    named = {*own.get("missed", ()), *([forfeit.card] if forfeit else [])}
    assert not named or named <= {*table.cards.hands[seat], *table.cards.given_by(seat)}
    return named


def _next_card(table, seat):
    cards = table.cards
    if table.setup.passing != "flow" or not table.cards_move:
        return ()
    return (cards.stock if seat == cards.ring[0] else cards.piles[seat])[:1]


def check_replay(table):
    cards = table.cards
    seats, ranks = len(cards.hands), _most_ranks(table)
    dealt = table.passing.deal(cards.number, cards.dealer, seats, cards.seed, cards.out, ranks)
    *_, last = table.passing.replay(dealt, cards.moves, table.race.passes)
    assert last == cards
