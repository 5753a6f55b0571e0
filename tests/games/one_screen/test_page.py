"""/one-screen/, and the waiting room's part."""

import pytest
from django.urls import reverse

from accounts.models import Player
from games import occupants, tables
from games.models import Game
from tests.games.visitors import Visitor, code_in, errors, guest, labels, words

PAGE = "/one-screen/"


def test_two_newcomers_are_dealt_in_with_a_bot_and_next_time_need_one_press():
    family = Visitor()
    sent = {"name": "Ada", "face": 4, "name_2": "Bo", "face_2": 9, "game": "pig"}
    table = tables.look(code_in(family.post(PAGE, sent)))
    assert (table.phase, table.setup.game) == ("passing", "pig")
    assert [(seat.face, seat.owner, seat.bot) for seat in table.seats] == [
        (4, None, None),
        (9, family.id, None),
        (0, None, "medium"),
    ]
    shown = family.get(PAGE).context["form"].initial
    again = tables.look(code_in(family.post(PAGE, shown)))
    assert (again.setup, again.seats[1].player) == (table.setup, table.seats[1].player)

    family.post(reverse("account_logout"))
    assert "Bo " not in words(family.get(PAGE))
    assert "known" in errors(family.post(PAGE, shown | {"name": "Eve"}))


def test_four_need_no_bot_and_may_stop_in_the_waiting_room():
    sent = {"name_2": "Bo", "name_3": "Cy", "name_4": "Di", "wait": "on"}
    code = code_in(guest("Ada").post(PAGE, sent))
    assert (labels(code), tables.look(code).phase) == (["Ada", "Bo", "Cy", "Di"], "lobby")


@pytest.mark.parametrize(
    ("sent", "problem"),
    [
        ({}, "It takes two"),
        ({"name_2": "Bo", "name_3": "bo"}, "already has that name"),
        ({"name_2": "B" * 25}, "at most 24"),
        ({"name_2": "Bo", "name_3": "Cy", "on_a_phone": "on"}, "A phone has room for two"),
    ],
)
def test_a_refused_form_makes_nobody(db, sent, problem):
    assert problem in words(Visitor().post(PAGE, {"name": "Ada"} | sent))
    assert not Player.objects.exists()
    assert not Game.objects.exists()


def test_a_guest_of_the_host_adds_a_player_whom_all_see_and_only_they_take_off():
    gran, ada = guest("Gran"), guest("Ada")
    code = gran.open_table(public="")
    ada.press("join_table", code)
    ada.press("seat_companion", code, name="Bo")
    assert "Bo On this screen" in words(ada.room(code))
    assert "On the screen of Ada" in words(gran.room(code))
    assert "Every seat" in errors(ada.press("seat_companion", code, name="Cy"))["name"]
    made_public = gran.press("change_setup", code, seats=3, public="on")
    assert "only at a private" in errors(made_public)["public"]

    bo = occupants.tag_of(code, tables.look(code).seats[2].player)
    gran.press("unseat_companion", code, occupant=bo)
    assert labels(code) == ["Gran", "Ada", "Bo"]
    ada.press("unseat_companion", code, occupant=bo)
    assert labels(code) == ["Gran", "Ada", None]


def test_a_screen_takes_no_fifth_person():
    ada = guest("Ada")
    code = ada.open_table(public="", seats=6)
    for name in ("Bo", "Cy", "Di"):
        ada.press("seat_companion", code, name=name)
    assert "room for four" in errors(ada.press("seat_companion", code, name="Ed"))["name"]
    assert labels(code) == ["Ada", "Bo", "Cy", "Di", None, None]
