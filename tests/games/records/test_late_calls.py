"""A call that follows its round's result reaches the record, also once the match is settled."""

import pytest

from games.api.record import record_of
from games.engine.recorder import is_worth_recording
from games.records import restoring
from games.records.reaction_times import times_of
from games.rules import apply
from games.rules.actions import Call
from games.rules.table import Timing
from tests.games.matches import OPENS, Match, accounts

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def call_late(match, player, time):
    before = match.table
    call = Call(player.pk, before.cards.number, time)
    match.table, refusal = apply(before, call, before.race.opened_at + time)
    assert refusal == "wrong_phase"
    assert is_worth_recording(before, match.table)
    match.record().record()


@pytest.mark.parametrize(
    ("game", "column"),
    [("sleep", "times"), ("pig", "quiet_times"), ("spoons", "quiet_times"), ("donkey", "times")],
)
def test_late_times_count_for_stats_and_head_starts_in_the_last_round_too(client, game, column):
    ada, bo, cy = accounts("Ada", "Bo", "Cy")
    match = Match(ada, bo, cy, limit=2, game=game, ending="limit")
    call_late(match.round(OPENS, 300, None), cy, 1200)
    settled = record_of(match.round(OPENS, 300, None).game)
    assert settled["status"] == "finished"
    call_late(match, cy, 1450)

    assert getattr(match.game.seats.get(player=cy), column) == "1200 1450"
    assert times_of(match.game)[cy.pk] == [1200, 1450]
    assert record_of(match.game) == settled
    client.force_login(cy)
    page = client.get(f"/matches/{match.code}/").content.decode()
    assert "1.45 s" in page
    assert "Not in time" not in page


def test_a_rebuilt_table_keeps_a_late_time_and_takes_no_new_one():
    ada, bo, cy, dee = accounts("Ada", "Bo", "Cy", "Dee")
    match = Match(ada, bo, cy, dee).round(OPENS, 300, None, None)
    call_late(match, cy, 10_400)
    table, _ = restoring.restore(match.code, Timing(), match.now, 0)
    assert apply(table, Call(dee.pk, 1), match.now).table.race.late == ((2, 10_400),)
