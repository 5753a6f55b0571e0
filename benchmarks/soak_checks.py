"""What the soak holds against the views that a seat was sent, and the record of its match."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import psycopg

View = dict[str, Any]
Record = dict[str, Any]

CARDS = ("hand", "chosen", "upcoming", "stock", "discards")
SETUP = ("game", "passing", "signal", "false_call", "ending", "limit")
VERDICT = ("caught", "reason", "reactions")
SCORE = ("caught", "points", "place")


def _of_seats(view: View, name: str) -> list[Any]:
    return [seat[name] for seat in view["seats"]]


def _fell(before: View, after: View, name: str) -> bool:
    pairs = zip(_of_seats(before, name), _of_seats(after, name), strict=True)
    return any(new < old for old, new in pairs)


def _part(whole: dict[str, Any], names: Sequence[str]) -> list[Any]:
    return [whole[name] for name in names]


def loss_between(before: View, after: View) -> str | None:
    """What a seat had seen and is gone from its next view, if anything."""
    if before["phase"] == "lobby":
        return None
    if after["round"] < before["round"] or after["deal"] < before["deal"]:
        return "a deal"
    if any(_fell(before, after, name) for name in ("caught", "points", "fours", "out")):
        return "a score"
    if after["round"] > before["round"]:
        return None  # The record must answer for the rest of that round.
    if before["result"] and (
        not after["result"] or _part(before["result"], VERDICT) != _part(after["result"], VERDICT)
    ):
        return "a result"
    if after["deal"] > before["deal"]:
        return None if after["redealt"] in ("outage", "dead_heat") else "a deal"
    # Seat by seat: where all move at once, one's new pass would hide the loss of another's.
    if _fell(before, after, "passes"):
        return "a pass"
    if after["called"][: len(before["called"])] != before["called"]:
        return "a call"
    is_still = (before["passes"], before["phase"]) == (after["passes"], after["phase"])
    return "a card" if is_still and _part(before, CARDS) != _part(after, CARDS) else None


def misrecorded(views: Sequence[View], record: Record) -> Iterator[str]:
    """Where a record differs from one seat's views, the last of which ends the match."""
    final = views[-1]
    if _part(record, SETUP) != _part(final, SETUP):
        yield "the setup"
    if record["winners"] != final["winners"]:
        yield "the winners"
    for name in SCORE:
        if _of_seats(record, name) != _of_seats(final, name):
            yield f"each seat's {name}"
    rounds = {each["number"]: each for each in record["rounds"]}
    if [each["number"] for each in record["rounds"]] != list(range(1, final["round"] + 1)):
        yield "the rounds"
        return
    for view in {view["round"]: view for view in views if view["result"]}.values():
        stored = rounds[view["round"]]
        if _part(stored, VERDICT) != _part(view["result"], VERDICT):
            yield f"the result of round {view['round']}"
        moves = Counter(seat for seat, _ in stored["moves"])
        if moves != Counter(dict(enumerate(_of_seats(view, "passes")))):
            yield f"the passes of round {view['round']}"


def chances_recorded(database_url: str, tables: list[str]) -> Counter[str]:
    """By pupil, from the rounds themselves."""
    query = """
        SELECT seat.name FROM games_game game
        JOIN games_round round ON round.game_id = game.id
        CROSS JOIN jsonb_array_elements(round.chances) chance
        JOIN games_seat seat ON seat.game_id = game.id AND seat.number = (chance ->> 0)::int
        WHERE game.code = ANY(%s)
    """
    with psycopg.connect(database_url) as connection:
        return Counter(name for (name,) in connection.execute(query, [tables]))
