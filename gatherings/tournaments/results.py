"""What the lasting page shows of a tournament that is over."""

from typing import Any, NamedTuple

from gatherings.tournaments import scoring
from gatherings.tournaments.scoreboard import Line, Scoreboard

PODIUM = 3


class Row(NamedTuple):
    """In text, since a template is slow with numbers, and everybody asks for this page at once."""

    place: str
    name: str
    score: str
    points: str
    in_final: str
    by_lot: bool
    is_own: bool


def of(read: Scoreboard, player: int | None) -> dict[str, Any]:
    final, own = read.tournament.heats + 1, read.line_of(player)
    leaders = read.leaders
    shown = [*leaders, own] if own and own.place > len(leaders) else leaders
    rows = [
        Row(
            str(line.place),
            line.entrant.label,
            str(scoring.shown(round(line.score * scoring.WHOLE))),
            str(line.points),
            str(line.played[final].points) if final in line.played else "",
            line.by_lot,
            line is own,
        )
        for line in shown
    ]
    return {
        "podium": leaders[:PODIUM],
        "entrant_count": len(read.lines),
        "rows": rows,
        "own": own,
        **(_parts_of(own) if own else {}),
        "final": read.seated[0].code if read.tournament.has_reached_final and read.seated else None,
    }


def _parts_of(line: Line) -> dict[str, Any]:
    heats = list(line.played.values())
    late = scoring.latecomers_score(line.entrant.heats_missed)
    late, *scores = scoring.shown_parts([late, *(each.score or 0 for each in heats)])
    return {"own_late_score": late, "own_heats": list(zip(heats, scores, strict=True))}
