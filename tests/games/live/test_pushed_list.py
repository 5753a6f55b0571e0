"""What the home page's socket sends, against what the same visitor would have fetched."""

import json
import re

import pytest
from django.test.signals import template_rendered

from accounts.models import Player
from games.live.list_feeds import HomeFeed, HomePage
from games.models import Game
from games.tables.public_list import NO_TOKEN, Reader
from tests.games.visitors import Visitor, account, guest

pytestmark = pytest.mark.usefixtures("runtime")

TOKEN = re.compile(r'(?<=name="csrfmiddlewaretoken" value=")\w+')


class Frames(list):
    def offer(self, frame):
        self.append(json.loads(frame))


@pytest.fixture
def open_page(runtime, monkeypatch):
    monkeypatch.setattr(HomeFeed, "gather_seconds", 0)
    runtime.feed(HomeFeed).chore("home pages", every_ms=3_600_000)

    def open_page(visitor=None, language="en"):
        player = visitor and Player.objects.get(pk=visitor.id)
        reader = Reader(player.pk, not player.is_guest) if player else Reader()
        page = HomePage(Frames(), language, reader)
        runtime.feed(HomeFeed).add(page)
        return page.outbox

    return open_page


def push(runtime):
    runtime.call(runtime.feed(HomeFeed).push())


@pytest.mark.parametrize("language", ["en", "it"])
def test_each_visitor_is_sent_what_their_page_would_show_but_no_token(runtime, open_page, language):
    host, removed, stranger, member = guest("Ada"), guest("Bob"), guest("Cy"), account("Di")
    Game.objects.filter(code=host.open_table()).update(removed=[removed.id])
    account("Ed").open_table(rated="on")
    presenter = guest("Flo")
    full = guest("Gus").open_table(seats=2, seat_2="easy")
    Game.objects.filter(code=full).update(presenter=presenter.id)
    visitors = [None, host, removed, stranger, member, presenter]
    pages = [open_page(visitor, language) for visitor in visitors]
    push(runtime)

    for visitor, [frame] in zip(visitors, pages, strict=True):
        fetched = (visitor or Visitor()).get("/", headers={"accept-language": language}).text
        assert frame["html"] in TOKEN.sub(NO_TOKEN, fetched)
        assert f'data-mark="{frame["own"]}"' in fetched
        assert set(TOKEN.findall(frame["html"])) <= {NO_TOKEN}
        assert NO_TOKEN not in TOKEN.findall(fetched)
    rows_and_forms = [(f["html"].count("<li>"), f["html"].count("<form")) for [f] in pages]
    assert rows_and_forms == [(3, 0), (2, 0), (3, 0), (3, 1), (3, 2), (2, 1)]


def test_a_name_stays_text(runtime, open_page):
    guest('<img src="x">').open_table()
    frames = open_page()
    push(runtime)
    assert "&lt;img src=&quot;x&quot;&gt;" in frames[0]["html"]


def test_a_change_is_drawn_once_a_language_however_many_look(runtime, open_page):
    guests = [guest(f"Guest {number}") for number in range(10)]
    pages = [open_page(each, language) for each in guests for language in ("en", "it")]
    push(runtime)
    code, drawn = guest("Ada").open_table(), []
    runtime.feed(HomeFeed).changed()

    def note(template, **kwargs):
        drawn.append(template.name)

    template_rendered.connect(note)
    push(runtime)
    pages.append(latecomer := open_page(guests[0]))
    push(runtime)
    template_rendered.disconnect(note)

    assert all(code in frames[-1]["html"] for frames in pages)
    assert (len(pages[0]), len(latecomer)) == (2, 1)
    assert drawn.count("games/home/public_table.html") == 2
    assert drawn.count("games/home/public_tables.html") == 2


def test_a_private_table_changes_its_players_mark_and_is_nobody_elses_news(runtime, open_page):
    ada = guest("Ada")
    own, others = open_page(ada), open_page(guest("Bob"))

    def look_again():
        runtime.advance()
        runtime.feed(HomeFeed).changed()
        push(runtime)

    look_again()
    code = ada.open_table(public="")
    look_again()
    ada.press("start_match", code, fill="on")
    look_again()
    look_again()
    ada.press("leave_table", code)
    look_again()

    none, waiting, playing, left = (frame["own"] for frame in own)
    assert none == left == ""
    assert len({none, waiting, playing}) == 3
    assert len(others) == 1
