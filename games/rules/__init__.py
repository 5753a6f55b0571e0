"""The rules. Standard library only: no I/O, no clock and no randomness of their own.

`apply` is the way in and `view` the way out. `table` states the invariants.
"""

from collections.abc import Callable
from typing import Any

from . import actions, clocks, hosting, moves, naming, presence, seating
from .actions import Action
from .clocks import next_due
from .refusals import Outcome, Refused
from .table import Table

__all__ = ["Outcome", "apply", "next_due"]

_HANDLERS: dict[type, Callable[[Table, Any, int], Table | Outcome]] = {
    actions.Pass: moves.pass_card,
    actions.Call: moves.call,
    actions.Ready: moves.ready,
    actions.Here: moves.here,
    actions.SendEmote: moves.send_emote,
    actions.Join: seating.join,
    actions.Leave: seating.leave,
    actions.AskForSeat: seating.ask_for_seat,
    actions.HandOverSeat: seating.hand_over_seat,
    actions.SetName: seating.set_name,
    actions.LabelSeat: naming.label_seat,
    actions.ShowOnBigScreen: naming.show_on_big_screen,
    actions.Rematched: seating.note_rematch,
    actions.Start: hosting.start,
    actions.Configure: hosting.configure,
    actions.AddBot: hosting.add_bot,
    actions.Remove: hosting.remove,
    actions.Readmit: hosting.readmit,
    actions.SetLock: hosting.set_lock,
    actions.Rename: hosting.rename,
    actions.SetHeadStart: hosting.set_head_start,
    actions.EvenUp: hosting.even_up,
    actions.StandUp: hosting.stand_up,
    actions.SetPause: hosting.set_pause,
    actions.End: hosting.end,
    actions.AnswerClaim: hosting.answer_claim,
    actions.Attend: presence.attend,
    actions.NodeLost: presence.lose_node,
    actions.CallOff: hosting.call_off,
    actions.Tick: clocks.run_due,
}


def apply(table: Table, action: Action, now: int) -> Outcome:
    """Apply one action. If `next_due(table)` has come, apply a `Tick` first."""
    if isinstance(action, actions.Move) and (seat := table.seat_of(action.player)) is not None:
        table = presence.note_activity(table, seat, now)
    try:
        result = _HANDLERS[type(action)](table, action, now)
    except Refused as refused:
        return Outcome(table, refused.refusal)
    return result if isinstance(result, Outcome) else Outcome(result)
