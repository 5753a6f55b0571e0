"""Filters of the lobby pages."""

from django import template
from django.utils.html import json_script

from games import bot_names, occupants, wording
from games.catalogue import GAMES, Entry, for_the_table
from games.models import Game
from games.rules.setup import GameName

register = template.Library()


@register.filter
def rank_on_card(rank: str) -> str:
    return wording.rank_on_card(rank)


@register.filter
def catalogue_entry(game: GameName) -> Entry:
    return GAMES[game]


@register.filter
def tag_at(player: int | None, code: str) -> str:
    return "" if player is None else str(occupants.tag_of(code, player))


@register.simple_tag
def games_as_data() -> str:
    return json_script({"games": for_the_table(), "bots": bot_names.NAMES}, "game-definitions")


@register.filter
def is_among_bots(game: Game) -> bool:
    return sum(not (seat.bot or seat.left) for seat in game.seats.all()) == 1
