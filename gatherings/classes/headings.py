"""What schools call the columns of names, in English, Italian, Spanish, Portuguese, French and
German. A heading is compared without its accents, capitals, spaces or marks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from anyascii import anyascii

FIRST = {
    *("first", "firstname", "firstnames", "givenname", "givennames", "forename", "forenames"),
    *("preferredname", "preferredfirstname", "primernombre", "nombrepila", "primeironome"),
    *("nomeproprio", "prenome", "prenom", "prenoms", "vorname", "vornamen", "rufname"),
}
FAMILY = {
    *("last", "lastname", "surname", "familyname", "cognome", "cognomi", "apellido", "apellidos"),
    *("primerapellido", "apellido1", "apellidopaterno", "sobrenome", "apelido", "apelidos"),
    *("ultimonome", "nomfamille", "nachname", "familienname", "zuname"),
}
# Beside "Cognome" it is the first name, beside "Vorname" the family name, and alone it is both.
NAME = {"name", "names", "nome", "nomi", "nombre", "nombres", "nomes", "nom", "noms", "namen"}
WHOLE = {"fullname", "nominativo", "nomecompleto", "nombrecompleto", "nomcomplet"}
FAMILY_THEN_FIRST = {a + b for a in FAMILY for b in FIRST | NAME} | {
    a + b for a in NAME for b in FIRST
}
FIRST_THEN_FAMILY = {a + b for a in FIRST | NAME for b in FAMILY} | {
    a + b for a in FIRST for b in NAME
}

# "Nome dell'alunno" is "Nome". "Parent's name" is not, so a parent's is never read.
PUPIL = re.compile(
    "students?|pupils?|child|children|learners?|alunn[oai]|student(e|i|essa)|alumn[oa]s?"
    "|estudiantes?|alun[oa]s?|estudantes?|eleves?|schuler(in|innen)?|schulers|kind(er|es)?"
)
FILLERS = {"legal", "s", "of", "the", "and", "e", "y", "et", "und", "a", "in", "l"} | {
    *("de", "del", "dell", "dello", "do", "da", "des")
}


class Columns(NamedTuple):
    """Where the names are. Without `family`, the column `first` may have whole names."""

    first: int
    family: int | None = None
    whole: bool = False
    family_first: bool | None = None
    """In whole names. None if nothing says."""


def named_columns(cells: Sequence[str]) -> Columns | None:
    """None unless these cells are headings, one of which is for first names or whole ones."""
    headings = list(map(_plain, cells))

    def column(known: set[str]) -> int | None:
        return next((at for at, heading in enumerate(headings) if heading in known), None)

    first, family, name = column(FIRST), column(FAMILY), column(NAME)
    if first is not None:
        return Columns(first, name if family is None else family)
    if name is not None and family is not None:
        return Columns(name, family)
    for known, family_first in (
        (FAMILY_THEN_FIRST, True),
        (FIRST_THEN_FAMILY, False),
        (NAME | WHOLE, None),
        ({"pupil"}, None),
    ):
        if (at := column(known)) is not None:
            return Columns(at, whole=True, family_first=family_first)
    return None


def _plain(heading: str) -> str:
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", anyascii(heading[:60]))
    words = [word for word in re.findall("[a-z0-9]+", spaced.lower()) if word not in FILLERS]
    return "".join(word for word in words if not PUPIL.fullmatch(word)) or "pupil" * bool(words)
