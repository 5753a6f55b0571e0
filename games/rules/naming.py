"""The name that a person goes by at a table: their own, the host's choice, or a made-up one."""

from . import namesakes
from .actions import LabelSeat, ShowOnBigScreen
from .refusals import Refusal, Refused
from .table import Person, Seat, Table, label_for


def as_known_at(table: Table, person: Person, seat: Seat | None = None) -> Person:
    """A host's choice sticks to the person, and to the `seat` that is handed to them."""
    if given := dict(table.renamed).get(person.player):
        return person._replace(name=given, alias=True, cover="")
    if seat and seat.alias and seat.name and not person.alias:
        return person._replace(name=seat.name, alias=True, cover="")
    if person.alias:
        return person._replace(cover="")
    if person.cover and table.hides_unfit_names:
        return person._replace(name=person.cover, cover="")
    return person


def note_renamed(table: Table, player: int, name: str | None) -> Table:
    """Remember the host's choice for when they leave and come back, or with `None` forget it."""
    others = tuple(each for each in table.renamed if each[0] != player)
    return table._replace(renamed=(*others, (player, name)) if name else others)


def hide_unfit_names(table: Table) -> Table:
    """If strangers or a room can see the table, replace each rude name for good."""
    if not table.hides_unfit_names:
        return table
    for number, seat in table.people().items():
        if seat.cover and seat.name:
            twin = namesakes.free_number_among(table.with_seat(number, None).taken, seat.cover)
            table = table.with_seat(number, seat._replace(name=seat.cover, twin=twin, cover=""))
    claims = (claim._replace(person=as_known_at(table, claim.person)) for claim in table.claims)
    return table._replace(claims=tuple(claims))


def show_on_big_screen(table: Table, action: ShowOnBigScreen, now: int) -> Table:
    return hide_unfit_names(table._replace(on_big_screen=True))


def label_seat(table: Table, action: LabelSeat, now: int) -> Table:
    if not (table.reserved and action.seat in range(len(table.seats))):
        raise Refused(Refusal.NO_SUCH_SEAT)
    seat = table.seat(action.seat)
    return table.with_seat(action.seat, seat._replace(name=action.name, twin=action.twin))


def namesake_number(table: Table, number: int, person: Person) -> int:
    """The number after this person's name in that seat. A reserved table keeps the event's."""
    others, seat = table.with_seat(number, None).taken, table.seats[number]
    kept = person.twin or (seat.twin if seat else 0)
    if table.reserved and not namesakes.free_number_among(others, label_for(person.name, kept)):
        return kept
    return namesakes.free_number_among(others, person.name)
