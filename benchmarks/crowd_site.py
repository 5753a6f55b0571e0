"""Fills a site for `benchmarks.crowd`, straight in its database."""

import json
import time
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.test import Client

from accounts.models import Player
from games import codes, rules
from games.records import writing
from games.rules import creation
from games.rules.actions import Action, Join, Start
from games.rules.setup import Setup
from games.rules.table import Person, Timing

SEATS = 4


@transaction.atomic
def fill(path: str, guests: int, seated: int) -> None:
    """Log guests in, seat the first of them at matches in play, and list them all in a file."""
    players = [
        Player.objects.create(name=f"Guest {number}", password="!", is_guest=True)
        for number in range(guests)
    ]
    crowd = [{"cookie": _cookie_of(player)} for player in players]
    for first in range(0, seated, SEATS):
        code = _start_match(players[first : first + SEATS])
        for each in crowd[first : first + SEATS]:
            each["code"] = code
    Path(path).write_text(json.dumps(crowd))


def _cookie_of(player: Player) -> str:
    client = Client()
    client.force_login(player)
    return client.cookies[settings.SESSION_COOKIE_NAME].OutputString(attrs=["none"])


def _start_match(players: list[Player]) -> str:
    host, *others = (Person(player.pk, player.name) for player in players)
    now, setup = int(time.time() * 1000), Setup(public=False, turn_seconds=60)
    table = creation.new_table(
        codes.new_code(), codes.new_secret(), host, [None] * len(others), setup, Timing(), now
    )
    writing.create(table)
    actions: list[Action] = [*map(Join, others), Start(host.player)]
    for action in actions:
        table = rules.apply(table, action, now).table
    assert table.in_play
    writing.record(table, 1)
    return table.code
