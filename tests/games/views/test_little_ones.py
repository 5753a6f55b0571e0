import pytest
from django.urls import reverse

from games import tables
from games.rules.table import Level
from tests.games.visitors import Visitor, code_in, guest, labels

pytestmark = pytest.mark.usefixtures("runtime")


def test_alone_a_newcomer_is_dealt_animals_at_once():
    child = Visitor()
    assert child.get("/").text.count(f'href="{reverse("little_ones")}"') == 1
    assert reverse("little_ones_play") in child.get(reverse("little_ones")).text

    table = tables.look(code_in(child.post(reverse("little_ones_play"))))
    setup = table.setup
    assert (setup.game, setup.deck.code) == ("donkey", "animals")
    assert (setup.limit, setup.turn_seconds, setup.ending) == (3, 0, "tiebreak")
    assert not setup.public
    assert [seat.bot for seat in table.seats] == [None, Level.EASY, Level.EASY]
    assert table.phase == "passing"


def test_with_others_the_seats_that_nobody_takes_get_easy_bots():
    ada = guest("Ada")
    code = code_in(ada.post(reverse("little_ones_play"), {"others": ""}))
    guest("Bo").press("join_table", code, name="Bo")
    assert {"Ada", "Bo"} < set(labels(code))
    assert tables.look(code).phase == "lobby"
    ada.press("start_match", code, fill="on")
    assert [seat.bot for seat in tables.look(code).seats if seat.bot] == [Level.EASY] * 2
