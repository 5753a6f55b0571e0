"""Stages played at live tables, begun from the page and from the API."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import Player
from games import tables
from games.ladder.progress import progress_of
from games.ladder.stages import STAGES
from games.models import Game
from games.rules import actions, next_due
from games.rules.cards import has_four_of_a_kind, rank_of
from games.rules.refusals import Refusal, Refused
from games.rules.setup import Setup
from games.rules.table import Attendance, Level
from tests.games.ladder.test_ladder import climb
from tests.games.visitors import Visitor, code_in, guest, words

pytestmark = pytest.mark.usefixtures("runtime")
PASSWORD = "seven sleepy dormice"


def win(runtime, code, recorded=True):
    """Seat 0 keeps its largest group, and calls the moment that it may."""
    table = tables.look(code)
    player = table.seat(0).player
    action = actions.Attend(Attendance(runtime.service.node, (player,)))
    while (table := runtime.call(runtime.service.act(code, action))[0].table).phase != "over":
        cards, hand = table.cards, table.cards.hands[0]
        has_reason = table.race or has_four_of_a_kind(hand)
        if not table.result and has_reason and not (table.race and 0 in table.race.asleep):
            action = actions.Call(player, cards.number, 0)
        elif 0 in table.owing:
            card = min(hand, key=lambda card: [*map(rank_of, hand)].count(rank_of(card)))
            action = actions.Pass(
                player, cards.number, table.passing.count_named_by(cards, 0), card
            )
        else:
            runtime.clock.time, action = next_due(table), actions.Tick()
    assert 0 in table.winners
    if recorded:
        runtime.advance()


def begin(visitor, number):
    return code_in(visitor.post(reverse("ladder_stage", args=[number])))


def states(player):
    return [rung.state for rung in progress_of(player).rungs[:3]]


@pytest.fixture
def program(client):
    token = client.post("/api/v1/guests", {"name": "Ada"}, "application/json").json()["token"]
    return Client(headers={"Authorization": f"Bearer {token}"})


def test_a_program_climbs(runtime, program):
    stages = program.get("/api/v1/ladder").json()["stages"]
    assert len(stages) == 12
    assert stages[:2] == [
        {"number": 1, "game": "sleep", "state": "open", "stars": 0},
        {"number": 2, "game": "pig", "state": "locked", "stars": 0},
    ]
    refused = program.post("/api/v1/ladder/2")
    assert (refused.status_code, refused.json()["error"]["code"]) == (403, "locked")
    assert not Game.objects.exists()

    begun = program.post("/api/v1/ladder/1")
    code = begun.json()["code"]
    assert (begun.status_code, tables.look(code).phase) == (201, "passing")
    assert program.get(f"/api/v1/matches/{code}").json()["status"] == "playing"
    win(runtime, code)

    first, second, *_ = program.get("/api/v1/ladder").json()["stages"]
    assert (first["state"], second["state"]) == ("won", "open")
    assert first["stars"] == (3 if tables.look(code).seat(0).fours else 2)


def test_the_next_stage_can_be_begun_before_the_win_is_recorded(runtime, program):
    code = program.post("/api/v1/ladder/1").json()["code"]
    win(runtime, code, recorded=False)
    assert not Game.objects.get(code=code).is_over

    assert program.post("/api/v1/ladder/2").status_code == 201


def test_the_routes_refuse_what_they_cannot_answer(client, program):
    assert client.get("/api/v1/ladder").status_code == 401
    assert client.post("/api/v1/ladder/1").status_code == 401
    assert program.get("/api/v1/ladder/1").status_code == 405
    for number in ("0", "13", "-1", "one", "9" * 30):
        assert program.post(f"/api/v1/ladder/{number}").json()["error"]["code"] == "not_found"


def test_a_newcomer_is_made_a_guest_only_by_an_open_stage(client):
    assert "Win stage 1 to open this one." in words(client.post("/ladder/2/", follow=True))
    assert not Player.objects.exists()

    code = begin(client, 1)

    assert tables.look(code).seat(0).player == Player.objects.get(is_guest=True).pk
    assert f'href="/t/{code}/">Back to your match' in client.get("/ladder/").text


def test_starting_afresh_ends_an_unfinished_try_but_not_a_win_that_is_still_unrecorded(runtime):
    ada = guest("Ada")
    begin(ada, 1)
    win(runtime, begin(ada, 1), recorded=False)
    begin(ada, 1)
    runtime.advance()

    statuses = Game.objects.order_by("pk").values_list("status", flat=True)
    assert list(statuses) == ["abandoned", "finished", "playing"]
    assert states(ada.id) == ["won", "open", "locked"]


def test_every_stage_is_dealt_as_its_page_shows_it():
    ada = guest("Ada")
    climb(Player.objects.get(), len(STAGES))
    for stage in STAGES:
        table = tables.look(begin(ada, stage.number))
        page = words(ada.get(f"/ladder/{stage.number}/"))

        assert (table.setup, table.phase) == (stage.setup, "passing")
        assert tuple(seat.bot for seat in table.taken[1:]) == stage.bots
        assert " ".join(f"{seat.label} {seat.bot.title()}" for seat in table.taken[1:]) in page


def test_a_stage_cannot_be_changed_and_survives_a_rebuild(runtime):
    ada = guest("Ada")
    code = begin(ada, 1)
    changes = [
        actions.Configure(ada.id, 2, Setup(limit=1)),
        actions.SetHeadStart(ada.id, 0, 1500),
        actions.AddBot(ada.id, 1, Level.EASY),
        actions.Remove(ada.id, 1),
    ]
    runtime.call(runtime.service.rebuild(runtime.call(runtime.service.load(code))))
    assert tables.look(code).redealt == "restart"

    for change in changes:
        with pytest.raises(Refused, match=Refusal.ALREADY_STARTED):
            tables.act(code, change)
    assert tables.look(code).setup == STAGES[0].setup
    win(runtime, code)

    assert states(ada.id) == ["won", "open", "locked"]


def test_a_friend_can_neither_join_nor_ask_for_the_seat(runtime):
    ada, bea = guest("Ada"), guest("Bea")
    code = begin(ada, 1)
    runtime.advance(runtime.timing.away)
    assert tables.look(code).seat(0).away

    assert "Every seat at this table is taken." in words(bea.press("join_table", code))
    assert "is played alone" in words(bea.press("ask_for_seat", code, seat=0))
    assert tables.look(code).claims == ()


def test_bots_do_not_play_a_stage_on_for_somebody_who_has_gone(runtime):
    ada = guest("Ada")
    code = begin(ada, 1)

    runtime.advance(runtime.timing.abandon)

    assert Game.objects.get(code=code).status == "abandoned"
    assert states(ada.id) == ["open", "locked", "locked"]
    assert 'href="/ladder/1/"' in ada.get(f"/t/{code}/").text


def test_a_rematch_is_an_ordinary_match(runtime):
    ada = guest("Ada")
    code = begin(ada, 1)
    tables.act(code, actions.End(ada.id))

    rematch = code_in(ada.post(reverse("rematch", args=[code])))
    win(runtime, rematch)

    assert states(ada.id) == ["open", "locked", "locked"]


def test_signing_up_keeps_progress(runtime):
    ada = guest("Ada")
    climb(Player.objects.get(), 1)

    fields = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    ada.post(reverse("account_signup"), fields)

    assert not Player.objects.get(pk=ada.id).is_guest
    assert states(ada.id) == ["won", "open", "locked"]


def test_logging_in_keeps_progress_and_the_stage_in_play(runtime):
    account = Player.objects.create_user("Ada", password=PASSWORD)
    visitor = Visitor()
    win(runtime, begin(visitor, 1))
    code = begin(visitor, 2)

    visitor.post(
        reverse("account_login"), {"login": "Ada", "password": PASSWORD, "guest": visitor.id}
    )
    assert states(account.pk) == ["won", "open", "locked"]
    win(runtime, code)

    assert states(account.pk) == ["won", "won", "open"]
