"""What the lasting page shows of a tournament that is over."""

from typing import Any, NamedTuple

from django.utils.formats import get_format

from gatherings.tournaments import scoring
from gatherings.tournaments.sheet import Sheet

PODIUM = 3


class Row(NamedTuple):
    """In text, since a template is slow with numbers, and everybody asks for this page at once."""

    place: str
    name: str
    score: str
    points: str
    in_final: str
    is_own: bool


def of(read: Sheet, player: int | None) -> dict[str, Any]:
    final, own = read.tournament.heats + 1, read.line_of(player)
    comma = get_format("DECIMAL_SEPARATOR")

    def written(score: float) -> str:
        return f"{round(score, 2):g}".replace(".", comma)

    rows = [
        Row(
            str(line.place),
            line.entrant.label,
            written(line.score),
            str(line.points),
            str(line.played[final].points) if final in line.played else "",
            line is own,
        )
        for line in read.lines
    ]
    own_heats = [
        (played, written((played.score or 0) / scoring.WHOLE))
        for played in (own.played.values() if own else ())
    ]
    return {
        "podium": read.lines[:PODIUM],
        "rows": rows,
        "own": own,
        "own_heats": own_heats,
        "final": read.seated[0].code if read.tournament.has_reached_final and read.seated else None,
    }
