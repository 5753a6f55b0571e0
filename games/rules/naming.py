"""The name that a person goes by at a table: their own, the host's choice, or a cover."""

from . import namesakes
from .table import Person, Seat, Table


def as_known_at(table: Table, person: Person, seat: Seat | None = None) -> Person:
    """A host's choice sticks to the person, and to the `seat` that is handed to them."""
    if given := dict(table.renamed).get(person.player):
        return person._replace(name=given, alias=True, cover="")
    if seat and seat.alias and not person.alias:
        return person._replace(name=seat.name, alias=True, cover="")
    if person.alias:
        return person._replace(cover="")
    if person.cover and table.among_strangers:
        return person._replace(name=person.cover, cover="")
    return person


def note_renamed(table: Table, player: int, name: str | None) -> Table:
    """Remember the host's choice for when they leave and come back, or with `None` forget it."""
    others = tuple(each for each in table.renamed if each[0] != player)
    return table._replace(renamed=(*others, (player, name)) if name else others)


def screened(table: Table) -> Table:
    """Put every cover on, if strangers can come. The names beneath do not stay in the table."""
    if not table.among_strangers:
        return table
    for number, seat in table.people().items():
        if seat.cover and seat.name:
            twin = namesakes.twin_number(table.with_seat(number, None).taken, seat.cover)
            table = table.with_seat(number, seat._replace(name=seat.cover, twin=twin, cover=""))
    claims = (claim._replace(person=as_known_at(table, claim.person)) for claim in table.claims)
    return table._replace(claims=tuple(claims))
