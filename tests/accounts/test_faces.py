import json
import re

import pytest
from django.conf import settings
from django.template.loader import render_to_string

from accounts import faces, players, signals
from accounts.models import Player
from games.rules import bots
from games.rules.table import FACES, Level
from tests.accounts.support import errors, log_in_with_guest, sign_up, who

pytestmark = pytest.mark.django_db

PAGE = "/account/face/"


def layers(html):
    return re.findall(r"faces\.svg#([\w-]+)", html)


def test_every_face_and_every_bot_is_drawn_in_every_mood():
    sprite = (settings.SOURCES_DIR / "static/site/faces.svg").read_text()
    seats = [{"face": face} for face in faces.NAMES]
    seats += [{"bot": level, "name": name} for level in Level for name in bots.names_for(level)]
    used = {
        layer
        for seat in seats
        for mood in ("awake", "asleep", "caught", "happy")
        for layer in layers(render_to_string("site/face.html", {"seat": seat, "mood": mood}))
    }
    assert list(faces.NAMES) == list(range(1, FACES + 1))
    assert len(used) == FACES + 3 * len(bots.NAMES) + len(Level) + 8
    assert used <= set(re.findall(r'<symbol id="([\w-]+)"', sprite))


def test_a_seat_without_a_face_goes_by_its_number():
    html = render_to_string("site/face.html", {"seat": {"face": 0}, "number": 4})
    assert layers(html) == ["person-5", "person-awake"]


def test_a_guest_chooses_a_face_and_the_tables_are_told(guest, client_of, listen):
    told = listen(signals.face_chosen, lambda player: (player.pk, player.face))
    client = client_of(guest)
    assert "Picked for you" in client.get("/account/").text
    assert client.post(PAGE, {"face": "9"}).url == "/account/"
    assert told == [(guest.pk, 9)]
    assert layers(client.get("/account/").text) == ["person-9", "person-awake"]
    assert 'value="9" aria-current="true"' in client.get(PAGE).text
    assert json.loads(client.get("/account/data/").getvalue())["account"]["face"] == 9


@pytest.mark.parametrize("data", [{}, {"face": "0"}, {"face": "13"}, {"face": "cat"}])
def test_only_the_twelve_can_be_chosen_and_the_way_back_is_kept(guest, client_of, data):
    response = client_of(guest).post(PAGE, data | {"next": "/t/K7QX2M/"})
    assert errors(response) == "Choose one of the faces below."
    assert 'name="next" value="/t/K7QX2M/"' in response.text
    assert Player.objects.get().face == 0


@pytest.mark.parametrize(
    ("wanted", "back"),
    [
        ("/t/K7QX2M/", "/t/K7QX2M/"),
        ("//example.org/", "/account/"),
        ("javascript:alert(1)", "/account/"),
        ("account_delete", "/account/"),
    ],
)
def test_the_choice_leads_back_to_a_path_on_this_site_only(guest, client_of, wanted, back):
    client = client_of(guest)
    assert client.get(PAGE, {"next": wanted}).context["back"] == back
    assert client.post(PAGE, {"face": "2", "next": wanted}).url == back


def test_a_guest_who_signs_up_keeps_their_face(guest, client_of):
    players.choose_face(guest, 7)
    client = client_of(guest)
    sign_up(client, "Bo Peep")
    assert (who(client).is_guest, who(client).face) == (False, 7)


@pytest.mark.parametrize(("own", "kept"), [(0, 7), (3, 3)])
def test_an_account_takes_a_guests_face_only_if_it_has_none(ada, guest, client_of, own, kept):
    players.choose_face(ada, own)
    players.choose_face(guest, 7)
    log_in_with_guest(client_of(guest), "Ada")
    assert Player.objects.get().face == kept
