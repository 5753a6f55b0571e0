"""A host without a seat, through the pages and the interface."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import players
from accounts.models import Player
from games import tables
from games.models import Game
from games.records import cleanup, restoring
from games.rules.actions import End
from games.rules.table import Timing
from tests.games.api.test_api import ask as ask
from tests.games.visitors import SETUP, Visitor, account, connect, guest, labels, words

pytestmark = pytest.mark.usefixtures("runtime")


def screen(code):
    return reverse("big_screen", args=[code])


def player(visitor):
    return Player.objects.get(pk=visitor.id)


def test_a_table_is_opened_run_and_played_again_from_the_big_screen():
    television, bea = Visitor(), guest("Bea")
    code = television.open_table(no_seat="on", seat_3="easy")
    page = television.get(reverse("table", args=[code]), follow=True)
    assert page.redirect_chain == [(screen(code), 302)]
    assert "You are the host" in words(page)
    assert f"{code}?screen=1" in page.text
    assert "at least one person" in words(television.press("start_match", code, fill="on"))

    assert "The host is at the big screen" in words(bea.press("join_table", code))
    assert bea.press("add_bot", code, seat=1, level="hard").status_code == 403
    television.press("add_bot", code, seat=1, level="hard")
    television.press("start_match", code)
    assert [seat.bot for seat in tables.look(code).seats] == [None, "hard", "easy"]
    assert "Back to your match" in words(television.get("/"))

    connect(code, television, bea)
    tables.act(code, End(television.id))
    assert "Play again" in words(television.get(reverse("table", args=[code])))
    page = television.press("rematch", code)
    assert page.redirect_chain[-1][0] == screen(tables.look(code).next_code)
    assert "Not here yet" in words(page)


def test_anybody_elses_big_screen_only_watches():
    code = guest("Ada").open_table(no_seat="on")
    for visitor in (Visitor(), guest("Bea")):
        assert f"{code}?watch=1" in visitor.get(screen(code)).text
        assert "You are the host" not in words(visitor.room(code))
        assert visitor.press("start_match", code, fill="on").status_code == 403


def test_a_host_stands_up_in_the_waiting_room_and_sits_down_again():
    ada = guest("Ada")
    code = ada.open_table()
    assert ada.press("stand_up", code).redirect_chain[-1][0] == screen(code)
    assert labels(code) == [None] * 3
    assert "Nobody is seated yet" in words(ada.get("/"))
    assert ada.press("join_table", code).redirect_chain[-1][0] == f"/t/{code}/"
    assert (labels(code)[0], tables.look(code).host) == ("Ada", 0)


def test_the_same_form_sent_again_by_its_other_button_changes_the_same_table():
    ada = guest("Ada")
    code = ada.open_table(draft="one")
    assert ada.open_table(draft="one", no_seat="on") == code
    assert labels(code) == [None] * 3
    assert ada.open_table(draft="one") == code
    assert labels(code) == ["Ada", None, None]


@pytest.mark.both_databases
def test_it_survives_a_rebuild_from_the_record(runtime):
    ada, bea = guest("Ada"), guest("Bea")
    code = ada.open_table(no_seat="on")
    for phase in ("lobby", "passing"):
        table, _ = restoring.restore(code, Timing(), runtime.store.now(), 0)
        assert (table.phase, table.host, table.presenter) == (phase, None, ada.id)
        bea.press("join_table", code)
        ada.press("start_match", code, fill="on")


def test_the_table_follows_a_login_and_outlives_a_deletion():
    television, bea, ada = guest("Television"), guest("Bea"), account("Ada")
    code = television.open_table(no_seat="on")
    bea.press("join_table", code)
    players.merge(player(television), player(ada))
    assert tables.look(code).presenter == Game.objects.get().presenter == ada.id
    assert list(players.export(player(ada))["hosted_without_a_seat"]) == [code]
    players.delete(player(ada))
    assert Game.objects.values_list("host", "presenter").get() == (0, None)


def test_a_presenter_is_no_idle_guest_and_has_the_usual_limit_of_tables(monkeypatch):
    monkeypatch.setattr(tables, "MAX_OPEN_TABLES", 1)
    ada = guest("Ada")
    ada.open_table(no_seat="on")
    assert ada.post(reverse("setup"), SETUP | {"no_seat": "on"}).status_code == 429
    cleanup.expire(timezone.now() + timedelta(days=8))
    assert Player.objects.exists()


def test_a_program_keeps_seat_0_unless_it_asks_otherwise(ask):
    ada, bea = (ask("guests", body={"name": name})[1]["token"] for name in ("Ada", "Bea"))
    usual = ask("tables", ada, {"seats": 2})[1]["code"]
    assert (labels(usual), tables.look(usual).host) == (["Ada", None], 0)

    code = ask("tables", ada, {"seats": 2, "bots": ["easy"], "seated": False})[1]["code"]
    assert ask(f"tables/{code}/start", ada, {"fill": "easy"}) == (409, "nobody_seated")
    assert ask(f"tables/{code}/join", bea) == (200, {"seat": 0})
    assert ask(f"tables/{code}/start", bea) == (403, "not_host")
    assert ask(f"tables/{code}/start", ada) == (200, {})
