"""The deadlines that players can see counting down."""

from .table import Table


def turn_deadline(table: Table) -> int | None:
    """When a card is passed for the person on turn. Keeping only bots waiting is allowed."""
    if not table.setup.turn_seconds or table.seat(table.cards.turn).automated:
        return None
    people = 0
    for seat in table.seats:
        people += seat is not None and seat.bot is None
    return table.waiting_since + table.setup.turn_seconds * 1000 if people > 1 else None


def race_deadline(table: Table) -> int:
    assert table.race is not None
    return table.race.opened_at + table.timing.race


def next_deal(table: Table) -> int:
    return table.waiting_since + table.timing.result


def shown_deadline(table: Table) -> int | None:
    match table.phase:
        case "lobby":
            return table.starts_at
        case "passing" if not table.pause:
            return turn_deadline(table)
        case "race":
            return race_deadline(table)
        case "result" if not table.pause:
            return next_deal(table)
    return None
