"""A player's figures, as the stats page works them out."""

from games.stats import figures
from games.stats.totals import totals_of


def stats_of(player, game=None):
    return figures.stats_from(totals_of(player, game))


def rivals_of(player, only=None):
    return list(figures.head_to_head(player, only).values())
