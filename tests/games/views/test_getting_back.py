"""A guest's way back to their seat from another browser, and a quick match that was rebuilt."""

import pytest
from django.urls import reverse

from games import tables
from games.models import Game
from games.records import restoring
from games.rules import apply
from games.rules.actions import End, SetPause
from games.rules.refusals import Refusal
from tests.games.visitors import Visitor, code_in, connect, guest

pytestmark = pytest.mark.usefixtures("runtime")


def test_a_seat_can_be_asked_for_in_the_waiting_room():
    ada, bo, phone = guest("Ada"), guest("Bo"), Visitor()
    code = ada.open_table(seats=2)
    bo.press("join_table", code)
    connect(code, ada)
    phone.press("ask_for_seat", code, seat=1, name="Bo")
    assert [(c.seat, c.person.player) for c in tables.look(code).claims] == [(1, phone.id)]


@pytest.mark.parametrize("was_paused", [False, True])
def test_a_quick_match_rebuilt_from_its_record_still_cannot_be_stopped(runtime, was_paused):
    ada = guest("Ada")
    code = code_in(ada.post(reverse("quick_match")))
    runtime.advance(15_000)
    Game.objects.filter(code=code).update(paused=was_paused)
    now = runtime.clock.now()
    table, _ = restoring.restore(code, runtime.timing, now, 0)
    assert table.pause == "away"
    for action in SetPause(ada.id, True), End(ada.id):
        assert apply(table, action, now).refusal is Refusal.NOT_HOST
