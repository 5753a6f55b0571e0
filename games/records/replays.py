"""A finished round as a series of views, for the table's own code to draw."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.models import Round, Seat
from games.records import restoring
from games.rules import table as live
from games.rules.cards import Card, Hand
from games.rules.race import Race
from games.rules.round import Round as Cards
from games.rules.round import left_of
from games.rules.view import View, view

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


class Frame(NamedTuple):
    view: View
    hands: tuple[Hand, ...]
    caption: SafeString


def frames_of(stored: Round, seats: list[Seat], viewer: int | None) -> list[Frame]:
    """The deal, each pass, each call and the result, with the viewer's seat at the bottom."""
    names = [format_html('<bdi translate="no">{}</bdi>', seat.label) for seat in seats]
    you = next((seat.number for seat in seats if viewer and seat.player_id == viewer), None)
    return [
        Frame(view(table, you, now=0), table.cards.hands, caption)
        for table, caption in _moments(stored, _table_before(stored, seats), names)
    ]


def _table_before(stored: Round, seats: list[Seat]) -> live.Table:
    game = stored.game
    caught = list(game.rounds.filter(number__lt=stored.number).values_list("caught", flat=True))
    away = set(stored.reactions.filter(stood_in=True).values_list("seat", flat=True))
    players = tuple(
        live.Seat(
            seat.name,
            bot=live.Level(seat.bot) if seat.bot else None,
            twin=seat.twin,
            caught=caught.count(seat.number),
            away=seat.pk in away,
        )
        for seat in seats
    )
    setup = game.setup._replace(turn_seconds=0)
    return live.Table(game.code, "", setup, live.Timing(), players, game.host, 0, "passing")


def _moments(
    stored: Round, table: live.Table, names: list[SafeString]
) -> Iterator[tuple[live.Table, SafeString]]:
    states = list(restoring.states_of(stored))
    dealt = format_html(_("{name} deals."), name=names[stored.dealer])
    yield table._replace(round=states[0]), dealt
    for before, after in pairwise(states):
        yield table._replace(round=after), _pass_caption(before, after, names)

    cards, race, result = restoring.finished_round(stored)
    table = table._replace(round=cards, phase="race")
    for calls in range(len(race.answers) + 1):
        so_far = race._replace(answers=race.answers[:calls])
        yield table._replace(race=so_far), _race_caption(so_far, names)

    loser = table.seat(result.caught)
    table = table.with_seat(result.caught, loser._replace(caught=loser.caught + 1))
    verdict = _("{name} is caught by lot.") if result.by_lot else _("{name} is caught.")
    ended = table._replace(phase="result", race=race, result=result)
    yield ended, format_html(verdict, name=names[result.caught])


def _pass_caption(before: Cards, after: Cards, names: list[SafeString]) -> SafeString:
    giver, card = after.moves[-1]
    taker = left_of(giver, len(names), after.out)
    if giver == before.dealer:
        sentence = _("{giver} discards {card}, and {taker} draws {drawn}.")
    else:
        sentence = _("{giver} passes {card} to {taker}.")
    return format_html(
        sentence,
        giver=names[giver],
        taker=names[taker],
        card=_card(card),
        drawn=_card(after.hands[taker][-1]),
    )


def _race_caption(race: Race, names: list[SafeString]) -> SafeString:
    if race.answers:
        seat, time = race.answers[-1]
        return format_html(_("{name} calls in {time} ms."), name=names[seat], time=time)
    if race.opener is None:
        return format_html("{}", _("Nobody has called, so the race opens by itself."))
    return format_html(_("{name} has four of a kind and calls Sleep."), name=names[race.opener])


def _card(card: Card) -> SafeString:
    return format_html(
        '<b translate="no">{}{}</b>', card[0].replace("T", "10"), SUIT_SIGNS[card[1]]
    )
