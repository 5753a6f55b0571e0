"""How far a player has climbed. It is stored nowhere, and follows from their recorded matches."""

from typing import Literal, NamedTuple, TypeAlias

from django.db.models import QuerySet

from games.ladder.stages import MOST_STARS, STAGES, Stage, numbered
from games.models import Game, Seat

State: TypeAlias = Literal["locked", "open", "won"]


class Rung(NamedTuple):
    """One stage, for one player."""

    stage: Stage
    state: State
    stars: int
    """Of their best match there."""


class Progress(NamedTuple):
    rungs: list[Rung]

    def at(self, stage: Stage) -> Rung:
        return self.rungs[stage.number - 1]

    @property
    def stars(self) -> int:
        return sum(rung.stars for rung in self.rungs)

    @property
    def most_stars(self) -> int:
        return MOST_STARS * len(self.rungs)

    @property
    def reached(self) -> Rung | None:
        """The stage to win next, or `None` at the top."""
        return next((rung for rung in self.rungs if rung.state == "open"), None)

    @property
    def suggested(self) -> Rung:
        """From the top, the way on is back to the stars that are missing."""
        unfinished = (rung for rung in self.rungs if rung.stars < MOST_STARS)
        return self.reached or next(unfinished, self.rungs[-1])


class Attempt(NamedTuple):
    """How one match at a stage went."""

    stage: Stage
    stars: int
    won_by_stand_in: bool

    @property
    def opened(self) -> Stage | None:
        return numbered(self.stage.number + 1) if self.stars else None


def progress_of(player: int | None) -> Progress:
    """`None` is a visitor who has yet to play."""
    best = _best_stars(Seat.objects.filter(player=player)) if player is not None else {}
    rungs, is_open = [], True
    for stage in STAGES:
        stars = best.get(stage.number, 0)
        rungs.append(Rung(stage, "won" if stars else "open" if is_open else "locked", stars))
        is_open = stars > 0
    return Progress(rungs)


def attempt_of(seat: Seat) -> Attempt | None:
    stage = numbered(seat.game.stage)
    if stage is None:
        return None
    stars = _best_stars(Seat.objects.filter(pk=seat.pk)).get(stage.number, 0)
    return Attempt(stage, stars, won_by_stand_in=seat.won and not stars)


def matches_in_play(player: int, number: int) -> QuerySet[Game]:
    """A player's unfinished matches at a stage, the latest first."""
    return Game.objects.open().filter(stage=number, seats__player=player).order_by("-pk")


def _best_stars(seats: QuerySet[Seat]) -> dict[int, int]:
    wins = seats.filter(
        outcome__in=[Seat.Outcome.WON, Seat.Outcome.SHARED], game__stage__isnull=False
    ).exclude(reactions__stood_in=True)
    best: dict[int, int] = {}
    for number, caught, fours in wins.order_by().values_list("game__stage", "caught", "fours"):
        if stage := numbered(number):
            best[stage.number] = max(best.get(stage.number, 0), stage.stars_for_win(caught, fours))
    return best
