"""A finished round as a series of views, for the table's own code to draw."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.catalogue import GAMES
from games.history.card_names import CardNames
from games.history.durations import duration
from games.history.match_report import MASHED, name_of
from games.models import Reaction, Round, Seat
from games.records import restoring
from games.rules import scoring
from games.rules import table as live
from games.rules.cards import Hand
from games.rules.round import Round as Cards
from games.rules.round import left_of
from games.rules.view import View, view

Moments: TypeAlias = Iterator[tuple[live.Table, SafeString]]


class Frame(NamedTuple):
    view: View
    hands: tuple[Hand, ...]
    caption: SafeString


def frames_of(stored: Round, seats: list[Seat], viewer: int | None) -> list[Frame]:
    """The deal, each pass, each call and the result, with the viewer's seat at the bottom."""
    you = next((seat.number for seat in seats if viewer and seat.player_id == viewer), None)
    frames, fronts = [], restoring.fronts_of(stored)
    for table, caption in _moments(stored, seats):
        seen, hands = view(table, you, now=0), table.cards.hands
        if fronts:
            seen["fronts"] = {card: fronts[card] for hand in hands for card in hand}
        frames.append(Frame(seen, hands, caption))
    return frames


def _moments(stored: Round, seats: list[Seat]) -> Moments:
    names, phrases = list(map(name_of, seats)), GAMES[stored.game.preset].pages
    named = CardNames(stored)
    table, ended = _before_and_after(stored, seats)
    race, states = ended.race, list(restoring.states_of(stored))
    assert race is not None
    opening = stored.passes if stored.opened_after is None else stored.opened_after

    dealt = format_html(_("{name} deals."), name=names[stored.dealer])
    yield table._replace(round=states[0]), dealt
    shown = 0
    for seat, card, passes in sorted(stored.forfeits or (), key=itemgetter(2)):
        yield from _passes(table, states, range(shown, passes), names, named)
        shown, words = passes, _("{name} calls too soon: {card} does not belong.")
        caption = format_html(words, name=names[seat], card=named(card))
        yield table._replace(round=states[passes]), caption
    yield from _passes(table, states, range(shown, opening), names, named)

    table = table._replace(round=states[opening])
    if stored.false_call:
        yield table, format_html(phrases.calls_falsely, name=names[stored.caught])
    else:
        table = table._replace(phase="race", race=race._replace(answers=()))
        if race.opener is None:
            yield table, format_html("{}", _("Nobody has called, so the race begins by itself."))
        else:
            yield table, format_html(phrases.opens, name=names[race.opener])
        # Passes have no times. Each came before its own seat's call, so they all go first.
        yield from _passes(table, states, range(opening, stored.passes), names, named)
    for calls, (seat, time) in enumerate(race.answers, start=1):
        so_far = table._replace(round=states[-1], race=race._replace(answers=race.answers[:calls]))
        words = str(MASHED) if seat in race.penalised else phrases.follows
        yield so_far, format_html(words, name=names[seat], time=duration(time))

    verdict = _("{name} is caught by lot.") if stored.by_lot else _("{name} is caught.")
    if ended.seat(stored.caught).out:
        verdict += " " + _("{name} is out.")
    yield ended._replace(round=states[-1]), format_html(verdict, name=names[stored.caught])


def _before_and_after(stored: Round, seats: list[Seat]) -> tuple[live.Table, live.Table]:
    """The table as the round began and as it ended, scored by the rules from the first round on."""
    game = stored.game
    rounds: dict[Round, list[Reaction]] = defaultdict(list)
    so_far = Reaction.objects.filter(round__game=game, round__number__lte=stored.number)
    for each in so_far.select_related("round", "seat").order_by("round__number"):
        rounds[each.round].append(each)
    away = {each.seat_id for each in rounds[stored] if each.stood_in}
    table = live.Table(
        game.code,
        "",
        game.setup._replace(turn_seconds=0),
        live.Timing(),
        tuple(_unscored(seat, seat.pk in away) for seat in seats),
        game.host,
        0,
        "passing",
        deals=stored.number,
        # Or everybody would be drawn as offline.
        attendance=(live.Attendance("", tuple(seat.number for seat in seats)),),
    )
    for played, reactions in rounds.items():
        before, after = table, _scored(table, played, reactions)
        table = table._replace(seats=after.seats)
    return before, scoring.with_places(after) if scoring.is_decided(after) else after


def _unscored(seat: Seat, away: bool) -> live.Seat:
    return live.Seat(
        seat.name,
        player=seat.number,
        bot=live.Level(seat.bot) if seat.bot else None,
        twin=seat.twin,
        away=away,
        face=seat.face,
        head_start_ms=seat.head_start_ms,
    )


def _scored(table: live.Table, played: Round, reactions: list[Reaction]) -> live.Table:
    """A score follows from the ring and the race, so no card is dealt for it."""
    size = len(table.seats)
    stood_in = {each.seat.number for each in reactions if each.stood_in}
    ring = Cards(played.number, played.dealer, "", ((),) * size, (), (), None, "", out=played.out)
    ended = table._replace(
        phase="result",
        round=ring,
        conduct=tuple(
            each._replace(stood_in=seat in stood_in)
            for seat, each in enumerate(restoring.conduct_of(played, size))
        ),
        race=restoring.race_from(played, reactions, size),
        result=live.Result(played.caught, played.by_lot, 0, played.false_call),
    )
    return scoring.score_round(ended)


def _passes(
    table: live.Table,
    states: Sequence[Cards],
    moves: range,
    names: list[SafeString],
    named: CardNames,
) -> Moments:
    """Where cards move together, a beat is one moment. Only an unfinished one shows choices."""
    beats = [cards.passes for cards in states if cards.chosen and not any(cards.chosen)]
    for before, after in pairwise(states[moves.start : moves.stop + 1]):
        if not after.chosen:
            yield table._replace(round=after), _pass_caption(before, after, names, named)
        elif after.passes in beats:
            yield table._replace(round=after), _beat_caption(after, names, named)
        elif after.passes > max(beats, default=0):
            seat, card = after.moves[-1]
            chosen = format_html(_("{name} chooses {card}."), name=names[seat], card=named(card))
            yield table._replace(round=after), chosen


def _pass_caption(
    before: Cards, after: Cards, names: list[SafeString], named: CardNames
) -> SafeString:
    giver, card = int(after.movers[-1]), after.given[-2:]
    taker = left_of(giver, len(names), after.out)
    if giver != before.dealer:
        sentence = _("{giver} passes {card} to {taker}.")
    elif after.hands[taker] == before.hands[taker]:
        sentence = _("{giver} discards {card}.")
    else:
        sentence = _("{giver} discards {card}, and {taker} draws {drawn}.")
    return format_html(
        sentence,
        giver=names[giver],
        taker=names[taker],
        card=named(card),
        drawn=named(after.hands[taker][-1]),
    )


def _beat_caption(after: Cards, names: list[SafeString], named: CardNames) -> SafeString:
    ring = after.ring
    given = dict(after.moves[-len(ring) :])
    return format_html(
        _("Everybody passes a card: {cards}. {name} draws {drawn}."),
        cards=format_html_join(", ", "{}", ([named(given[seat])] for seat in ring)),
        name=names[ring[0]],
        drawn=named(after.hands[ring[0]][-1]),
    )
