"""What the record of a match says is what happened."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.api.record import record_of
from games.history import exports
from games.models import Reaction
from games.records import restoring
from games.records.reaction_times import times_of
from games.rules.actions import Call, End
from games.rules.table import Timing
from games.rules.view import view
from tests.games.matches import OPENS, Match, accounts
from tests.games.visitors import words

pytestmark = pytest.mark.django_db


def mashed(late=False):
    """Cy mashes the button, and presses 0.15 s into the race."""
    ada, bo, cy = accounts("Ada", "Bo", "Cy")
    match = Match(ada, bo, cy, no_drumming=True)
    for _ in range(3):
        match.attempt(Call(cy.pk, 1))
    match.open_race(0)
    match.now += 150
    match.attempt(Call(bo.pk, 1, 140))
    while late and not match.table.result:
        match.tick()
    match.attempt(Call(cy.pk, 1, 150))
    return match, cy


@pytest.mark.parametrize("late", [False, True])
def test_a_mashing_penalty_is_never_given_as_a_measured_time(client, late):
    match, cy = mashed(late)
    seat = match.game.seats.get(player=cy)
    assert (seat.caught, seat.times, seat.quickest_ms) == (1, "", None)
    assert cy.pk not in times_of(match.game)

    rebuilt, _ = restoring.restore(match.code, Timing(), match.now, 99)
    for table in (match.table, rebuilt):
        assert view(table, None, 0)["result"]["penalised"] == (2,)
    assert record_of(match.game)["rounds"][0]["penalised"] == [2]
    assert next(exports.matches_and_rating(cy)["matches"])["rounds"][0]["penalised"]

    client.force_login(cy)
    page = words(client.get(f"/matches/{match.code}/"))
    assert "Cy pressed too often before the race" in page
    assert " 1 s" not in page
    replay = client.get(f"/matches/{match.code}/rounds/1/")
    assert late or "pressed too often" in replay.context["captions"][-2]


@pytest.mark.both_databases
def test_penalties_that_earlier_releases_stored_leave_the_stats():
    match, cy = mashed()
    Reaction.objects.update(penalised=False)
    match.game.seats.filter(player=cy).update(times="1000 1200", quickest_ms=1000)
    migration = import_module("games.migrations.0015_mark_earlier_penalties")
    migration.mark_penalties(apps, SimpleNamespace(connection=connection))
    seat = match.game.seats.get(player=cy)
    assert (seat.times, seat.quickest_ms, seat.reactions.get().penalised) == ("1200", None, True)


@pytest.mark.parametrize(
    ("game", "caught", "places"),
    [("sleep", (), [None] * 3), ("spoons", (0,), [None, None, 3])],
)
def test_an_abandoned_match_places_only_those_who_were_out(client, game, caught, places):
    players = accounts("Ada", "Bo", "Cy")
    match = Match(*players, game=game).catch(*caught).act(End(players[0].pk))
    client.force_login(players[0])
    page = client.get(f"/matches/{match.code}/")
    assert [line.place for line in page.context["standings"]] == places
    assert "None" not in words(page)
    assert [seat["place"] for seat in record_of(match.game)["seats"]] == places[::-1]


@pytest.mark.parametrize(("game", "passes"), [("sleep", 7), ("pig", 2), ("spoons", 2)])
def test_a_matchs_page_counts_passes_as_the_table_and_the_replay_do(client, game, passes):
    players = accounts("Ada", "Bo", "Cy")
    match = Match(*players, game=game).round(OPENS, 300, 400, passes=7)
    client.force_login(players[0])
    assert f" {passes} passes" in words(client.get(f"/matches/{match.code}/"))
