"""Made-up players, whose matches are played by the real rules and recorded like any other."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import cycle
from random import Random
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.codes import TABLE_CODES
from games.records import timestamps, writing
from games.rules import apply, bots, creation, next_due
from games.rules.actions import Action, Attend, Call, Join, Pass, Start, Tick
from games.rules.cards import has_four_of_a_kind
from games.rules.passing import PASSINGS
from games.rules.setup import PRESETS, Setup
from games.rules.table import Attendance, Level, Person, Table, Timing
from games.rules.view import view

NAMES = ("Owl", "Firefly", "Nightjar", "Moth", "Lynx", "Cricket", "Pipistrelle", "Fennec")
DAYS = 60
THINKING_MS = 700
NOTICING_MS = 600
"""What a quiet sign adds to a reaction."""
FALSE_CALL_CHANCE = 0.004
RATED_CHANCE = 0.45
MOST_PRACTICE_GAIN = 0.2


class Actor(NamedTuple):
    person: Person
    reflex_ms: float


def play_season(players: list[Player], matches: int, luck: Random) -> Iterator[str]:
    """Play each game in turn over the last weeks, yielding codes. The first player hosts most."""
    reflexes = {player: luck.uniform(430, 600) for player in players}
    season = timedelta(days=DAYS)
    opening_day = timezone.now() - season - timedelta(days=1)
    for number, preset in zip(range(matches), cycle(PRESETS.values()), strict=False):
        progress = (number + luck.random()) / matches
        practice = 1 - MOST_PRACTICE_GAIN * progress
        most_seats = min(PASSINGS[preset.passing].most_seats, len(players))
        rated = luck.random() < RATED_CHANCE
        size = min(luck.choice([2, 3, 3, 4, 4, 4, 5, 6, 8]), most_seats)
        seated = luck.sample(players, size if rated else luck.randint(1, size))
        if players[0] not in seated and luck.random() < 0.5:
            seated[0] = players[0]
        yield play_match(
            [Actor(Person(each.pk, each.name), reflexes[each] * practice) for each in seated],
            luck.choices(list(Level), k=size - len(seated)),
            preset._replace(rated=rated).enforced(),
            timestamps.as_milliseconds(opening_day + season * progress),
            luck,
        )


@transaction.atomic
def play_match(
    actors: list[Actor], levels: list[Level], setup: Setup, now: int, luck: Random
) -> str:
    host, *guests = [actor.person for actor in actors]
    others = [*[None] * len(guests), *levels]
    secret = luck.randbytes(32).hex()

    def save(code: str) -> Table:
        table = creation.new_table(code, secret, host, others, setup, Timing(), now)
        writing.create(table)
        return table

    table = TABLE_CODES.save_with_new(save)
    attendance = Attendance("demo", tuple(actor.person.player for actor in actors))
    preparations: list[Action] = [*map(Join, guests), Attend(attendance), Start(host.player)]
    for action in preparations:
        table = apply(table, action, now).table
    writing.record(table, version=1)

    while table.phase != "over":
        # Drawn once a round: whoever is slow to notice four of a kind is slow in the race too.
        delays = [round(actor.reflex_ms * luck.lognormvariate(0, 0.25)) for actor in actors]
        while table.result is None:
            now, action = _next_action(table, delays, now, luck)
            table = apply(table, action, now).table
        writing.record(table, version=table.cards.number + 1)
        if due := next_due(table):
            now, table = due, apply(table, Tick(), due).table
    return table.code


def _next_action(table: Table, delays: list[int], now: int, luck: Random) -> tuple[int, Action]:
    """What happens next, and when: a timer, or somebody's call or pass."""
    cards, race, owing = table.cards, table.race, table.owing
    noticing = NOTICING_MS if table.cards_move else 0
    calls, passes = {}, {}
    for number in set(table.people()) & set(table.awake if race else cards.ring):
        if race:
            calls[number] = race.opened_at + noticing + delays[number]
        if has_four_of_a_kind(cards.hands[number]):
            calls.setdefault(number, table.owing_since[number] + delays[number])
        elif number in owing:
            passes[number] = table.owing_since[number] + THINKING_MS + delays[number] // 2
    due = next_due(table)
    moment = min([*calls.values(), *passes.values(), *([due] if due else [])])
    for number, seat in table.people().items():
        assert seat.player is not None
        call = Call(seat.player, cards.number, deal=table.deals)
        if calls.get(number) == moment:
            return max(now, moment), call
        if passes.get(number) == moment:
            slips = not race and luck.random() < FALSE_CALL_CHANCE
            return max(now, moment), call if slips else _pass(table, number, seat.player, luck)
    return max(now, moment), Tick()


def _pass(table: Table, seat: int, player: int, luck: Random) -> Pass:
    cards = table.cards
    card = bots.choose(Level.HARD, view(table, seat, 0), cards.given_by(seat), str(luck.random()))
    return Pass(player, cards.number, table.passing.count_named_by(cards, seat), card)
