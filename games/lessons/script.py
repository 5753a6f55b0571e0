"""The course of a guided round: call first, see a false call if it costs, then follow a call.

The rules move the cards and the bots. This only stacks the pack and has one bot call too soon.
"""

from typing import Literal, TypeAlias

from games import rules
from games.rules import actions, creation, match_steps
from games.rules.cards import SUITS, Card, rank_of
from games.rules.refusals import Outcome, Refusal
from games.rules.round import Round
from games.rules.setup import Setup
from games.rules.table import Attendance, Level, Person, Table, Timing

Part: TypeAlias = Literal["collect", "bluff", "follow"]

PUPIL = 1
YOU, SLOTH, KOALA = 0, 2, 3
BOTS = (Level.MEDIUM, Level.HARD, Level.EASY)
NEVER = 24 * 3_600_000
QUIET_PATIENCE = 3
"""Bots follow a quiet sign this much more slowly, so that there is time to act on the coach."""
CARDS_BEFORE_THE_FOURTH = {"turns": 0, "together": 1, "flow": 4}


def begin(setup: Setup, name: str, timing: Timing, now: int) -> Table:
    timing = timing._replace(result=NEVER, outage=NEVER)
    table = creation.new_table("", "lesson", Person(PUPIL, name, face=1), BOTS, setup, timing, now)
    table = rules.apply(table, actions.Attend(Attendance("", (PUPIL,))), now).table
    return apply(table, actions.Start(PUPIL), now).table


def part_of(table: Table) -> Part:
    if table.cards.number == 1:
        return "collect"
    # Where one catch is the end, a bluff would leave too few seats for a race.
    has_bluff = table.setup.false_call == "caught" and table.setup.limit > 1
    return "bluff" if has_bluff and table.cards.number == 2 else "follow"


def is_over(table: Table) -> bool:
    return table.phase == "over" or (table.phase == "result" and part_of(table) == "follow")


def next_due(table: Table) -> int | None:
    if is_over(table):
        return None
    return table.dealt_at + 2 * table.timing.easy_call if _bluffs(table) else rules.next_due(table)


def apply(table: Table, action: actions.Action, now: int) -> Outcome:
    if is_over(table):
        return Outcome(table, Refusal.WRONG_PHASE)
    if isinstance(action, actions.Tick) and _bluffs(table):
        return Outcome(match_steps.catch_false_call(table, KOALA, now))
    after, refusal = rules.apply(table, action, now)
    if after.winners:  # A lesson has no podium: its end is the result of a round.
        after = after._replace(phase="result", winners=None)
    return Outcome(after if after.deals == table.deals else _fixed_deal(after, now), refusal)


def _bluffs(table: Table) -> bool:
    return table.phase == "passing" and part_of(table) == "bluff"


def _fixed_deal(table: Table, now: int) -> Table:
    """Whoever is to call first plays first, and so draws their fourth card from the stock."""
    collector, rank = (YOU, "K") if part_of(table) == "collect" else (SLOTH, "A")
    dealer = (collector - 1) % len(table.seats)
    table = match_steps.deal_round(table, table.cards.number, dealer, now)
    if part_of(table) == "follow" and table.setup.signal == "quiet":
        calls = ("easy_call", "medium_call", "hard_call")
        slower = {name: QUIET_PATIENCE * getattr(table.timing, name) for name in calls}
        table = table._replace(timing=table.timing._replace(**slower))
    cards = _stacked(table.cards, rank, CARDS_BEFORE_THE_FOURTH[table.setup.passing])
    return match_steps.plan_bot_calls(table._replace(round=cards), now)


def _stacked(cards: Round, rank: str, before_fourth: int) -> Round:
    """The first player holds three of `rank`. Dealt suit by suit, nobody else holds a pair."""
    pack = sorted(sum(cards.hands, cards.stock), key=lambda card: (SUITS.index(card[1]), card))
    *three, fourth = (card for card in pack if rank_of(card) == rank)
    rest = [card for card in pack if rank_of(card) != rank]
    hands: list[tuple[Card, ...]] = [()] * len(cards.hands)
    for seat in reversed(cards.ring):
        held = three if seat == cards.ring[0] else []
        missing = len(cards.hands[seat]) - len(held)
        hands[seat], rest = (*held, *rest[:missing]), rest[missing:]
    rest.insert(before_fourth, fourth)
    return cards._replace(hands=tuple(hands), stock=tuple(rest))
