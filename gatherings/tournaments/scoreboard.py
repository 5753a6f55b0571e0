"""A tournament as everybody may see it. docs/interface.md describes the fields."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Count

from games.models import Game
from games.records.timestamps import as_milliseconds
from games.rules.table import label_for
from gatherings.models.tournaments import Entrant, Seating, Tournament
from gatherings.tournaments import changes, hooks, scoring
from gatherings.tournaments.api_types import ListedName, OwnPart, SharedPart


class Played(NamedTuple):
    """A `Seating`, without the cost of a model: a large tournament has a thousand."""

    entrant: int
    heat: int
    code: str
    score: int | None
    points: int
    absent: bool
    table_status: str


class Line(NamedTuple):
    """Of the standings."""

    place: int
    entrant: Entrant
    score: float
    points: int
    played: dict[int, Played]
    """By heat."""
    by_lot: bool
    """It is level with another line in everything, so a lot has put them in order."""


@dataclass
class Scoreboard:
    tournament: Tournament
    lines: list[Line]
    seated: list[Played]
    """At the present or last heat, by table and seat."""
    rounds_played: dict[str, int]
    """At each of those tables, by its code."""
    _by_player: dict[int | None, Line] = field(init=False)

    def __post_init__(self) -> None:
        self._by_player = {line.entrant.player_id: line for line in self.lines}

    def line_of(self, player: int | None) -> Line | None:
        return self._by_player.get(player) if player else None

    @property
    def leaders(self) -> list[Line]:
        """Those who never played are not counted, or the last who did could be among these."""
        players = sum(
            any(each.score is not None and not each.absent for each in line.played.values())
            for line in self.lines
        )
        return self.lines[: scoring.count_leaders(players)]

    @cached_property
    def free_names(self) -> list[ListedName]:
        return list(hooks.ask(hooks.free_names_requested, tournament=self.tournament))

    def shared(self, now: datetime) -> SharedPart:
        tournament, deck = self.tournament, self.tournament.deck
        next_at = None if tournament.held else tournament.next_at
        shared: SharedPart = {
            "status": tournament.status,
            "heat": tournament.heat,
            "heats": tournament.heats,
            "game": tournament.game,
            "rounds": tournament.rounds,
            "minutes": tournament.minutes,
            "final": tournament.has_final,
            "deck": deck and {"code": deck.code, "version": deck.version},
            "generated_names": tournament.generated_names,
            "locked": tournament.locked,
            "held": tournament.held,
            "attended": tournament.is_attended(now),
            "next_at": _moment(next_at),
            "heat_ends_at": _moment(tournament.heat_ends_at),
            "ends_at": _moment(tournament.ends_at),
            "tables": [
                {"code": code, "entrants": [each.entrant for each in table]}
                for code, table in groupby(self.seated, attrgetter("code"))
            ],
            "in_play": list(dict.fromkeys(each.code for each in self.seated if each.score is None)),
            "rounds_played": self.rounds_played,
            "leaders": len(self.leaders),
            "standings": [
                {
                    "id": entrant.pk,
                    "name": entrant.name,
                    "label": label_for(entrant.name, entrant.twin),
                    "face": entrant.face,
                    "state": entrant.state,
                    "score": score,
                    "points": points,
                    "place": place,
                }
                for place, entrant, score, points, *_ in self.lines
            ],
        }
        if tournament.has_name_list and not (tournament.locked or tournament.is_over):
            shared["free"] = self.free_names
        return shared

    def own(self, player: int | None) -> OwnPart:
        own: OwnPart = {"you": None, "table": None}
        if line := self.line_of(player):
            seat = line.played.get(self.tournament.heat)
            is_expected = seat and seat.score is None and line.entrant.state in Entrant.STAYING
            own = {"you": line.entrant.pk, "table": seat.code if seat and is_expected else None}
        if self.tournament.has_name_list and self.tournament.is_organiser(player):
            own["missing"] = [each["name"] for each in self.free_names]
        return own


def _moment(moment: datetime | None) -> int | None:
    return as_milliseconds(moment) if moment else None


def read(key: int) -> Scoreboard:
    """It takes the lock only if the tournament changed while it was being read."""
    scoreboard = of(Tournament.objects.get(pk=key))
    if Tournament.objects.filter(pk=key, version=scoreboard.tournament.version).exists():
        return scoreboard
    with changes.locked(key) as tournament:
        return of(tournament)


def of(tournament: Tournament) -> Scoreboard:
    entrants = {each.pk: each for each in tournament.entrants.exclude(state=Entrant.State.REMOVED)}
    rows = Seating.objects.filter(entrant__tournament=tournament).order_by("game", "number")
    columns = ("entrant", "heat", "game__code", "score", "points", "absent", "game__status")
    seatings = [Played(*row) for row in rows.values_list(*columns)]
    played: dict[int, dict[int, Played]] = defaultdict(dict)
    for each in seatings:
        played[each.entrant][each.heat] = each
    ranked = scoring.ranked(
        _standing(entrant, played[key], tournament.heats) for key, entrant in entrants.items()
    )
    tied = scoring.tied(ranked)
    lines = [
        Line(place, entrants[key], score / scoring.WHOLE, points, played[key], key in tied)
        for place, (key, score, points, *_) in enumerate(ranked, start=1)
    ]
    seated = [each for each in seatings if each.heat == tournament.heat]
    tables = Game.objects.filter(code__in={each.code for each in seated}).order_by("pk")
    rounds_played = dict(tables.values_list("code").annotate(Count("rounds")))
    return Scoreboard(tournament, lines, seated, rounds_played)


def _standing(entrant: Entrant, played: dict[int, Played], heats: int) -> scoring.Standing:
    counting = [each for heat, each in played.items() if heat <= heats]
    score = entrant.carried_score + sum(each.score or 0 for each in counting)
    final = played.get(heats + 1)
    finish = None
    if final and final.score is not None:  # Its score follows the places at that table.
        finish = scoring.Finish(final.points, final.absent, tiebreak=final.score)
    return scoring.Standing(
        entrant.pk,
        score + scoring.latecomers_score(entrant.heats_missed),
        sum(each.points for each in counting),
        entrant.lot,
        finish,
    )
