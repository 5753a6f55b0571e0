"""Makes a deck of a pasted or uploaded list: a row is a set."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from anyascii import anyascii
from django.utils.translation import gettext as _

from accounts.names import isolated
from accounts.refusals import Declined, invalid
from games import lists
from games.decks import contents

# What the columns of a word list are called. Each line is one heading, in several languages.
HEADINGS = """
    term terms termine termini termino termo terme begriff
    definition definitions definizione definizioni definicion definicao
    word words parola parole palabra palavra mot wort
    translation traduzione traduccion traducao traduction ubersetzung
    meaning significato significado signification bedeutung
    question questions domanda domande pregunta pergunta frage
    answer answers risposta risposte respuesta resposta reponse antwort
    front fronte anverso frente recto vorderseite
    back retro reverso verso ruckseite
    synonym synonyms sinonimo sinonimi synonyme
    opposite antonym contrario contraire gegenteil
    example esempio ejemplo exemplo exemple beispiel
    sum operazione suma soma calcul aufgabe
    label name etichetta nome etiqueta nombre nom
    set category insieme categoria categorie kategorie
    card carta tarjeta carte karte
    column colonna columna coluna colonne spalte
    fraction frazione fraccion fracao bruch
    decimal decimale dezimalzahl
    percent percentage percentuale porcentaje percentagem pourcentage prozent
    country paese stato pais pays land
    capital capitale hauptstadt
    english inglese ingles anglais englisch
    italian italiano italien italienisch
    spanish spagnolo espanol espanhol espagnol spanisch
    portuguese portoghese portugues portugais portugiesisch
    french francese frances francais franzosisch
    latin latino latim latein
    german tedesco aleman alemao allemand deutsch
"""
HEADING_OF = {word: at for at, line in enumerate(HEADINGS.splitlines()) for word in line.split()}
HEADING = re.compile(r"([a-z]+)[ _]?(\d*):?")


class ReadSet(TypedDict):
    label: str
    fronts: list[str]


class ReadDeck(TypedDict):
    name: str | None
    sets: list[ReadSet]
    left_out: list[lists.LeftOut]


class Draft(NamedTuple):
    """A list's rows, each checked alone. Together they may not make a deck yet."""

    name: str | None
    written: list[contents.Row]
    good: list[contents.Row]
    left_out: list[lists.LeftOut]


def read_deck(data: bytes) -> ReadDeck:
    """A deck that can be saved as it is. Raises Declined.

    A row that cannot be a set is left out, if the others still make a deck.
    """
    name, written, good, left_out = read_draft(data)
    # With too few good rows, what is wrong with the first bad one is the more useful message.
    sets = contents.checked_sets(good if len(good) >= contents.MIN_SETS else written)
    return {
        "name": name,
        "sets": [
            {"label": each.label, "fronts": [front.text for front in each.fronts]} for each in sets
        ],
        "left_out": left_out,
    }


def read_draft(data: bytes, first_column_is_label: bool = False, named: str = "") -> Draft:
    """For the editor, where rows can still be added, changed and dropped. Raises Declined."""
    titles, rows = lists.split_titles(lists.read_rows(data))
    name = _name(titles)
    unused = titles[1:] if name and named in ("", name) else titles
    left_out = [lists.LeftOut(row=row.number, why=_("It is a title.")) for row in unused]
    if _names_the_columns(rows[0]):
        left_out.append(lists.LeftOut(row=rows[0].number, why=_("It names the columns.")))
        rows = rows[1:]

    written, good = [], []
    for row in rows:
        _refuse_dates(row)
        written.append(_as_set(row, first_column_is_label))
        try:
            contents.checked_set(written[-1])
            good.append(written[-1])
        except Declined as problem:
            left_out.append(lists.LeftOut(row=row.number, why=str(problem.message)))
    return Draft(name, written, good, left_out)


def _as_set(row: lists.Row, first_column_is_label: bool) -> contents.Row:
    if first_column_is_label:
        return contents.Row(row.number, row.filled[1:], label=row.filled[0])
    return contents.Row(row.number, row.filled)


def _name(titles: Sequence[lists.Row]) -> str | None:
    if not titles:
        return None
    try:
        return contents.checked_text(titles[0].filled[0][: contents.MAX_TEXT_LENGTH])
    except Declined:
        return None


def _names_the_columns(row: lists.Row) -> bool:
    headings = set()
    for cell in row.filled:
        found = HEADING.fullmatch(anyascii(cell).lower())
        if not found or found[1] not in HEADING_OF:
            return False
        headings.add((HEADING_OF[found[1]], found[2]))
    return len(headings) > 1  # "question, domanda" is a pair of words to learn.


def _refuse_dates(row: lists.Row) -> None:
    if not row.dates:
        return
    from openpyxl.utils import get_column_letter

    column = min(row.dates)
    message = _(
        "The spreadsheet turned cell %(cell)s, in row %(row)d, into a date: %(date)s. "
        "Type it there again with an apostrophe in front, such as '1/2."
    )
    name, date = f"{get_column_letter(column + 1)}{row.number}", isolated(row.cells[column])
    raise invalid(message % {"cell": name, "row": row.number, "date": date})
