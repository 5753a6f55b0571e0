"""What a table must still know after a rematch, or after it is rebuilt from its record."""

import pytest

from accounts.models import Player
from games import tables
from games.engine.recorder import is_worth_recording
from games.ladder import climbing
from games.ladder.stages import STAGES
from games.models import Game
from games.records import restoring, writing
from games.rules.actions import End, SetHeadStart, SetLock, Start
from games.rules.table import Timing
from tests.games.matches import Match, accounts
from tests.games.visitors import Visitor, connect, words

pytestmark = pytest.mark.usefixtures("runtime")


def rebuilt(code):
    return restoring.restore(code, Timing(), 0, 0)[0]


def test_a_quick_matchs_rematch_stays_quick_and_takes_no_new_strangers():
    ada, bo, cy = map(tables.person_of, accounts("Ada", "Bo", "Cy"))
    first = Match(*Player.objects.order_by("pk")[:2]).catch(0)
    Game.objects.update(quick=True)
    code = tables.rematch(first.code, ada)
    assert tables.quick_match(cy) != code
    assert rebuilt(code).is_quick_lobby
    tables.rematch(first.code, bo)
    connect(code, *map(Visitor, Player.objects.order_by("pk")[:2]))
    assert Game.objects.get(code=code).quick
    assert rebuilt(code).quick


def test_a_child_who_sat_a_match_out_has_their_head_start_again():
    ada, bo, _ = players = accounts("Ada", "Bo", "Cy")
    first = Match(*players).catch(0)
    second = tables.rematch(first.code, tables.person_of(ada))
    tables.rematch(first.code, tables.person_of(players[2]))
    tables.act(second, SetHeadStart(ada.pk, 1, 700))
    tables.act(second, Start(ada.pk))
    tables.act(second, End(ada.pk))
    third = tables.rematch(second, tables.person_of(ada))
    Visitor(bo).press("join_table", third)
    assert tables.look(third).seat(1)[:2] == ("Bo", bo.pk)
    assert tables.look(third).seat(1).head_start_ms == 700


def test_a_rebuilt_stage_remembers_that_its_spare_deal_is_used():
    [ada] = accounts("Ada")
    code = climbing.open_stage(tables.person_of(ada), STAGES[0])
    assert rebuilt(code).spare_deals == 1
    before = tables.look(code)
    after = before._replace(spare_deals=0)
    assert is_worth_recording(before, after)
    writing.record(after, Game.objects.get().version + 1)
    assert rebuilt(code).spare_deals == 0


def test_remove_does_not_promise_a_way_into_a_locked_table():
    ada, bo, _ = players = accounts("Ada", "Bo", "Cy")
    first = Match(*players).catch(0)
    code = tables.rematch(first.code, tables.person_of(ada))
    tables.rematch(first.code, tables.person_of(bo))
    tables.act(code, SetLock(ada.pk, True))
    room = words(Visitor(ada).room(code))
    assert "They can still join" not in room
    assert "They can join only if you unlock the table." in room
    assert "unless you let them back and unlock the table." in room
