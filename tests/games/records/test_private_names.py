"""From a day after its end, a private match or tournament shows outsiders made-up names."""

import asyncio
import json
import re
from datetime import timedelta
from html import unescape

import pytest
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import tokens
from games import routing
from games.live import consumers
from games.models import Game
from games.urls import at_a_table
from gatherings import routing as gatherings_routing
from gatherings.models import Tournament
from gatherings.tournaments import consumer
from gatherings.tournaments.feed import TournamentFeed
from tests.games.matches import Match, accounts
from tests.games.visitors import Visitor, account
from tests.gatherings.tournaments.support import Event
from tests.support.workbooks import workbook_rows

pytestmark = pytest.mark.usefixtures("runtime")

SOCKETS = gatherings_routing.websocket_urlpatterns + routing.websocket_urlpatterns


def let_pass(**time):
    for model in (Game, Tournament):
        model.objects.update(ended_at=F("ended_at") - timedelta(**time))


def long_link(page):
    return unescape(re.search(r'id="long-link" value="http://testserver(.+?)"', page.text)[1])


def first_message(runtime, path, token=None):
    async def listen():
        headers = [(b"authorization", f"Bearer {token}".encode())] if token else []
        socket = WebsocketCommunicator(URLRouter(SOCKETS), path, headers)
        await socket.connect()
        async with asyncio.timeout(10):
            while await socket.receive_nothing(0.01):
                await runtime.feed(TournamentFeed).push()
        message = await socket.receive_from()
        await socket.disconnect()
        return message

    return runtime.call(listen())


@pytest.fixture
def match():
    match = Match(*accounts("Pupil A", "Pupil B"), rated=True, at=timezone.now()).catch(1)
    assert match.game.is_over
    return match


def records_of(code):
    return [f"/matches/{code}/", f"/matches/{code}/rounds/1/", f"/api/v1/matches/{code}"]


def test_a_match_has_real_names_for_a_day_and_then_on_no_route(match, runtime):
    code, outsider = match.code, account("Zoe")
    let_pass(hours=23)
    assert all("Pupil A" in outsider.get(path).text for path in records_of(code))
    assert "long-link" not in outsider.get(f"/matches/{code}/").text

    let_pass(hours=2)
    for path in [*records_of(code), *(f"/t/{code}/{page.pattern}" for page in at_a_table)]:
        for visitor in (outsider, Visitor()):
            for ask in (visitor.get, visitor.post):
                assert "Pupil" not in ask(path, follow=True).text, path
    page = outsider.get(f"/t/{code}/", follow=True).text
    seats = json.loads(first_message(runtime, f"/ws/v1/tables/{code}"))["seats"]
    record = outsider.get(f"/api/v1/matches/{code}").json()
    assert [seat["label"] for seat in seats] == [seat["name"] for seat in record["seats"]]
    assert len({seat["name"] for seat in seats if seat["name"] in page}) == 2
    assert "These names are made up" in page
    assert record["winners"] == [0]
    # Either would lead to the leaderboard.
    assert "/players/" not in page
    assert "Rating" not in page


def test_its_players_and_their_long_link_still_get_the_real_ones(match, runtime):
    let_pass(days=2)
    code, player = match.code, Visitor(match.players[1])
    token = tokens.issue(match.players[1])
    link = long_link(player.get(f"/matches/{code}/"))
    query = link[link.index("?") :]

    program = Client(headers={"Authorization": f"Bearer {token}"})
    assert "Pupil A" in program.get(f"/api/v1/matches/{code}").text
    assert "Pupil A" in first_message(runtime, f"/ws/v1/tables/{code}", token)
    assert "Pupil A" in first_message(runtime, f"/ws/v1/tables/{code}{query}")
    for path in records_of(code):
        assert "Pupil A" in Visitor().get(path + query).text
        assert "Pupil" not in Visitor().get(path + query[:-2]).text
    onward = re.findall(rf'href="(/(?:matches|t)/{code}/.*?)"', Visitor().get(link).text)
    assert len(onward) >= 2
    assert all("Pupil A" in Visitor().get(path).text for path in onward)

    other = Match(*match.players).catch(1).code
    let_pass(days=30)
    assert "Pupil" not in Visitor().get(f"/matches/{other}/{query}").text


def test_a_public_match_keeps_its_names():
    code = Match(*accounts("Pupil A", "Pupil B"), public=True).catch(1).code
    let_pass(days=30)
    assert "Pupil A" in Visitor().get(f"/matches/{code}/").text


def test_an_old_code_does_not_lead_outsiders_to_a_rematch(match, runtime):
    player = Visitor(match.players[0])
    rematch = player.post(reverse("rematch", args=[match.code])).url
    let_pass(days=2)
    assert player.get(f"/t/{match.code}/").url == rematch
    assert Visitor().get(f"/t/{match.code}/").url == f"/matches/{match.code}/"
    assert json.loads(first_message(runtime, f"/ws/v1/tables/{match.code}"))["next"] is None


def test_a_tournament_and_its_heats_follow_the_same_rule(runtime):
    event = Event(heats=1).start().play_to_the_end()
    winner = event.seen()["standings"][0]["name"]
    heat = Game.objects.earliest("pk").code
    pages = [
        event.url,
        f"{event.url}screen/",
    ]
    pages += records_of(heat)[:2]
    paths = [*pages, f"/api/v1/tournaments/{event.code}", f"/api/v1/matches/{heat}"]
    socket = f"/ws/v1/tournaments/{event.code}"
    assert all(winner in Visitor().get(path).text for path in paths)

    let_pass(days=2)
    link = long_link(event.organiser.browser.get(event.url))
    query = link[link.index("?") :]
    for path in paths:
        assert "Pupil" not in Visitor().get(path).text, path
        assert winner in Visitor().get(path + query).text, path
    csv = reverse("tournament_csv", args=[event.code])
    assert b"Pupil" not in Visitor().get(csv).getvalue()
    assert winner.encode() in Visitor().get(csv + query).getvalue()
    workbook = reverse("tournament_workbook", args=[event.code])
    assert "Pupil" not in str(workbook_rows(Visitor().get(workbook).getvalue()))
    assert winner in str(workbook_rows(Visitor().get(workbook + query).getvalue()))
    for insider in (event.organiser, event.entrants[1]):
        assert all(winner in insider.browser.get(path).text for path in pages)
        assert winner in str(event.seen(insider))
    assert "Pupil" not in Visitor().post(f"{event.url}join/", {"name": "Zoe"}, follow=True).text
    assert json.loads(first_message(runtime, socket))["standings"] == event.seen()["standings"]
    assert len({line["name"] for line in event.seen()["standings"]}) == 4
    assert f'/matches/{event.seen()["tables"][0]["code"]}/{query}"' in Visitor().get(link).text


def test_an_outsider_at_an_old_match_or_tournament_counts_as_a_watcher(
    match, runtime, settings, monkeypatch
):
    event = Event(4, heats=1)
    event.start().play_to_the_end()
    let_pass(days=2)
    settings.SLEEP_RATE_LIMITS = True
    for module, name in [(consumers, "WATCHING_A_TABLE"), (consumer, "WATCHERS")]:
        monkeypatch.setattr(module, name, getattr(module, name)._replace(most=0))
    for path in (f"/ws/v1/tables/{match.code}", f"/ws/v1/tournaments/{event.code}"):
        assert "200 watchers" in json.loads(first_message(runtime, path))["message"], path
