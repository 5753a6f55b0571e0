"""Tournaments as files: one's spreadsheet, and a player's part of the account's download."""

from typing import Any

from accounts.models import Player
from accounts.streaming import Download, in_batches
from games import spreadsheets
from gatherings.models.tournaments import Entrant, Tournament
from gatherings.tournaments import scoreboard, scoring

DECIMALS = 4


def spreadsheet(read: scoreboard.Scoreboard, file_format: spreadsheets.Format) -> Download:
    """One row an entrant. Headings are the same in any language."""
    heats = range(1, read.tournament.heats + 1)
    headings = [
        *("place", "name", "score", "points"),
        *(f"heat_{heat}_{column}" for heat in heats for column in ("score", "points", "table")),
        *("final_points", "final_table", "late_score"),
    ]
    rows = []
    for line in read.lines:
        row = {"name": line.entrant.label, **_totals(line)}
        for played in line.played.values():
            prefix = f"heat_{played.heat}" if played.heat in heats else "final"
            row |= {f"{prefix}_{column}": cell for column, cell in _heat(played).items()}
        rows.append(row | _scores_as_on_the_page(line) if file_format == "xlsx" else row)
    name = f"tournament-{read.tournament.code}"
    return spreadsheets.download(name, file_format, headings, rows)


def _scores_as_on_the_page(line: scoreboard.Line) -> dict[str, int]:
    """Whole numbers that add up, out of 100 for a heat. The CSV keeps fractions of 1."""
    parts = {"late_score": scoring.latecomers_score(line.entrant.heats_missed)}
    for heat, played in line.played.items():
        if played.score is not None:
            parts[f"heat_{heat}_score"] = played.score
    shown = dict(zip(parts, scoring.shown_parts(parts.values()), strict=True))
    return shown | {"score": scoring.shown(round(line.score * scoring.WHOLE))}


def tournaments_of(player: Player, **kwargs: Any) -> dict[str, Any]:
    entries = player.entries.filter(tournament__has_name_list=False).values("tournament")
    own = Tournament.objects.filter(organiser=player) | Tournament.objects.filter(pk__in=entries)
    return {
        "tournaments": (
            {
                "code": each.code,
                "created": each.created_at,
                "status": each.status,
                "game": each.game,
                "heats": each.heats,
                "rounds": each.rounds,
                "minutes": each.minutes,
                "deck": each.deck_code or None,
                "organiser": each.is_organiser(player.pk),
                "entry": _entry(each, entrant) if (entrant := each.entry_of(player.pk)) else None,
            }
            for each in in_batches(own)
        )
    }


def _entry(tournament: Tournament, entrant: Entrant) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": entrant.name, "state": entrant.state}
    if line := scoreboard.of(tournament).line_of(entrant.player_id):
        heats = [{"heat": heat, **_heat(played)} for heat, played in line.played.items()]
        entry |= {**_totals(line), "heats": heats}
    return entry


def _totals(line: scoreboard.Line) -> dict[str, Any]:
    return {
        "place": line.place,
        "score": round(line.score, DECIMALS),
        "points": line.points,
        "late_score": scoring.latecomers_score(line.entrant.heats_missed) / scoring.WHOLE,
    }


def _heat(played: scoreboard.Played) -> dict[str, Any]:
    if played.score is None:
        return {"table": played.code}
    score = round(played.score / scoring.WHOLE, DECIMALS)
    return {"table": played.code, "score": score, "points": played.points}
