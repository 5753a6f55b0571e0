"""No page gives away the player id behind a name at a table."""

import re

import pytest
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.urls import reverse

from accounts import tokens
from accounts.models import NameReport, Player
from games import routing
from tests.games.visitors import Visitor, guest, labels

pytestmark = pytest.mark.usefixtures("runtime")

ID = 987_654


def field(page, name):
    return re.findall(rf'name="{name}" value="(\d+)"', page.text)[-1]


def test_buttons_work_without_the_id_and_differ_from_table_to_table():
    host, bob = guest("Ada"), Visitor(Player.objects.create(pk=ID, name="Bob", is_guest=True))
    codes = host.open_table(), host.open_table()
    for code in codes:
        bob.press("join_table", code)
    here, there = (Visitor().get(reverse("table_names", args=[code])) for code in codes)
    hosts = host.get(reverse("table_names", args=[code]))

    assert str(ID) not in here.text + hosts.text + host.room(code).text
    assert field(here, "occupant") != field(there, "occupant")

    Visitor().press("report_seat", code, seat=1, occupant=ID)
    assert not NameReport.objects.exists()
    Visitor().press("report_seat", code, seat=1, occupant=field(there, "occupant"))
    assert NameReport.objects.get().player_id == ID

    host.press("free_seat", code, seat=1, occupant=field(there, "occupant"))
    assert str(ID) not in host.room(code).text
    host.press("readmit", code, removed=field(host.room(code), "removed"))
    bob.press("join_table", code)
    assert labels(code)[1] == "Bob"


def test_a_request_for_a_seat_is_shown_and_answered_without_the_id(runtime):
    host = guest("Ada")
    code = host.open_table()
    guest("Bo").press("join_table", code)
    phone = Visitor(Player.objects.create(pk=ID, name="Bo", is_guest=True))
    page = phone.press("ask_for_seat", code, seat=1)
    token = tokens.issue(Player.objects.get(pk=host.id))

    async def refuse():
        headers = [(b"authorization", f"Bearer {token}".encode())]
        routes = URLRouter(routing.websocket_urlpatterns)
        socket = WebsocketCommunicator(routes, f"/ws/v1/tables/{code}", headers)
        await socket.connect()
        [claim] = (view := await socket.receive_json_from(10))["claims"]
        await socket.send_json_to({"type": "answer_claim", "claim": claim["id"], "granted": False})
        while view["claims"]:
            view = await socket.receive_json_from(10)
        await socket.disconnect()
        return claim["id"], view["claim_news"]

    tag, news = runtime.call(refuse())
    assert tag != ID
    assert news == [{"id": tag, "outcome": "refused"}]
    assert f'class="seat-request" data-player="{tag}"' in page.text
