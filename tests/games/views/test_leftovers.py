"""Tables and sessions do not pile up without end."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts import guests, session_cleanup, tokens
from accounts.models import Player
from games import tables
from games.models import Game
from games.records import cleanup

pytestmark = pytest.mark.both_databases


class Program:
    def __init__(self, address="192.0.2.1"):
        token = tokens.issue(guests.create_guest("Ada", address))
        self.client = Client(headers={"Authorization": f"Bearer {token}"}, REMOTE_ADDR=address)

    def post(self, path, **body):
        return self.client.post(f"/api/v1/{path}", body, content_type="application/json")

    def open_and_leave(self):
        opened = self.post("tables", seats=2)
        if opened.status_code == 201:
            self.post(f"tables/{opened.json()['code']}/leave")
        return opened.status_code


def clean_up_after(days):
    cleanup.expire(timezone.now() + timedelta(days=days))


def test_tables_that_are_opened_and_left_are_limited(runtime, settings, monkeypatch):
    settings.SLEEP_RATE_LIMITS = True
    for name, count in (("NEW_TABLES_BY_PLAYER", 2), ("NEW_TABLES_BY_ADDRESS", 3)):
        monkeypatch.setattr(tables, name, replace(getattr(tables, name), count=count))
    ada, neighbour = Program(), Program()

    assert [ada.open_and_leave() for _ in range(3)] == [201, 201, 429]
    assert [neighbour.open_and_leave() for _ in range(2)] == [201, 429]
    assert neighbour.post("ladder/1").status_code == 429
    assert Program("192.0.2.2").open_and_leave() == 201


def test_groups_that_are_made_and_left_are_limited_and_so_are_tournaments(runtime, settings):
    settings.SLEEP_RATE_LIMITS = True
    ada = Program()
    for _ in range(30):
        ada.post(f"groups/{ada.post('groups', name='Owls').json()['code']}/leave")

    assert ada.post("groups", name="Owls").status_code == 429
    assert ada.post("tournaments").status_code == 429
    assert Program().post("tournaments").status_code == 201


def test_a_table_that_never_began_is_deleted_after_a_week(runtime):
    ada = Program()
    ada.open_and_leave()
    waiting, begun = (ada.post("tables", seats=2, bots=["easy"]).json()["code"] for _ in range(2))
    ada.post(f"tables/{begun}/start")
    ada.post(f"tables/{begun}/leave")

    clean_up_after(days=6)
    assert Game.objects.count() == 3
    clean_up_after(days=8)
    assert {game.code for game in Game.objects.all()} == {waiting, begun}


def test_a_clock_that_was_a_month_fast_does_not_make_new_guests_old(runtime):
    runtime.advance(30 * 24 * 3600 * 1000)
    newcomer = guests.create_guest("Ada", "192.0.2.1")
    runtime.call(runtime.expire())
    assert Player.objects.get() == newcomer


def test_a_player_keeps_their_newest_sessions_and_nobodys_go(runtime, settings, monkeypatch):
    settings.SLEEP_RATE_LIMITS = True
    monkeypatch.setattr(session_cleanup, "MOST_A_PLAYER", 2)
    monkeypatch.setattr(session_cleanup, "BATCH", 2)

    def log_in(player):
        client = Client()
        client.force_login(player)
        return client.session.session_key

    def kept_after(days):
        session_cleanup.expire(timezone.now() + timedelta(days=days))
        return set(Session.objects.values_list("pk", flat=True))

    ada, bea, gone = (guests.create_guest(name, "") for name in ("Ada", "Bea", "Cy"))
    beas, _, *adas = map(log_in, (bea, ada, ada, ada))
    nobodys = {log_in(gone), Client().session.session_key}
    gone.delete()

    assert kept_after(days=6) == {beas, *adas, *nobodys}
    right_key, settings.SECRET_KEY = settings.SECRET_KEY, "a mistake"
    assert kept_after(days=8) == {beas, *adas, *nobodys}
    settings.SECRET_KEY = right_key
    assert kept_after(days=8) == {beas, *adas}
