"""What one match's places say of each player's skill. docs/stats.md gives the reasons."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import BradleyTerryFull

MODEL = BradleyTerryFull()
STARTING_POINTS = 1000
POINTS_PER_SKILL = 40


class Skill(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def points(self) -> int:
        return STARTING_POINTS + round(POINTS_PER_SKILL * MODEL.rating(*self).ordinal())


class Entrant(NamedTuple):
    skill: Skill
    place: int
    absent: bool = False


def skills_after(entrants: Sequence[Entrant]) -> list[Skill]:
    return [
        _skill_after(own, [*entrants[:index], *entrants[index + 1 :]])
        for index, own in enumerate(entrants)
    ]


def _skill_after(own: Entrant, others: Sequence[Entrant]) -> Skill:
    # The mean of the duels, not their sum: a full table moves a rating no further than one rival.
    duels = [_duel(own, other) for other in others]
    mu, sigma = fmean(each.mu for each in duels), fmean(each.sigma for each in duels)
    if own.absent:
        # Whoever is gone by the end takes a loss in full and gains nothing, not even certainty.
        return Skill(min(mu, own.skill.mu), max(sigma, own.skill.sigma))
    if own.place == 1:
        # Sharing first place with a weaker player is still a win.
        return Skill(max(mu, own.skill.mu), min(sigma, own.skill.sigma))
    return Skill(mu, sigma)


def _duel(own: Entrant, other: Entrant) -> Skill:
    teams = [[MODEL.rating(*own.skill)], [MODEL.rating(*other.skill)]]
    (after,), _ = MODEL.rate(teams, ranks=[own.place, other.place])
    return Skill(after.mu, after.sigma)
