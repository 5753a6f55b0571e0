"""The part of a group's page that is live. It is the same for every member, so it is drawn once."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.utils import timezone

from games.daily.results import results_on
from games.models import Game
from games.records.seat_names import replacement_name_of
from games.rules.setup import Setup
from games.rules.table import FACES
from gatherings.groups.standings import standings, todays
from gatherings.groups.tables import last_table, present_table, present_tournaments
from gatherings.models.groups import Group
from gatherings.models.tournaments import Tournament

QUARTER_HOUR = 900
"""Every time zone's midnight is at the start of one."""


def board(group: Group, here: Collection[int]) -> dict[str, Any]:
    """`here` are the players who have the page open."""
    table, lines = present_table(group), standings(group)
    seats = list(table.seats.all()) if table else []
    seated = {seat.player_id for seat in seats if not seat.left}
    members = sorted((line.player for line in lines), key=lambda player: player.pk)
    for player in members:
        player.face = player.face or player.pk % FACES + 1  # The one that a table would lend them.
    by_key = {player.pk: player for player in members}
    daily_results = results_on(timezone.localdate(), list(by_key))
    return {
        "group": group,
        "table": table,
        "table_names": [replacement_name_of(seat) or seat.label for seat in seats],
        "tournaments": present_tournaments(group),
        "next_game": (last.setup if (last := last_table(group)) else Setup()).game,
        "here": [player for player in members if player.pk in here],
        "at_table": [each for each in members if each.pk in seated and each.pk not in here],
        "standings": lines,
        "today": todays(group),
        "daily": [(by_key[each.counted.player], each) for each in daily_results],
    }


def marks(groups: Collection[int]) -> dict[int, list[object]]:
    """For each group that still exists, something cheap that changes whenever its board may."""
    under_way = defaultdict(list)
    tables = Game.objects.open().filter(group_table__group__in=groups).order_by("pk")
    tournaments = Tournament.objects.open().filter(group__in=groups).order_by("pk")
    for group, *state in [
        *tables.values_list("group_table__group", "code", "version"),
        *tournaments.values_list("group", "code", "status", "heat"),
    ]:
        under_way[group].append(state)
    quarter = timezone.now().timestamp() // QUARTER_HOUR
    revisions = Group.objects.filter(pk__in=groups).values_list("pk", "revision")
    return {group: [revision, under_way[group], quarter] for group, revision in revisions}
