"""What a group's open pages are sent, with each `GroupFeed` standing for a server process."""

import asyncio
import json
import re
from datetime import UTC, timedelta

import pytest
from django.utils import timezone

from accounts import players
from games import tables
from games.api.protocol import Close
from games.live.outbox import Outbox
from games.rules.actions import Start
from games.rules.table import Level
from gatherings.groups import feed, membership, visits
from gatherings.models import Visit
from tests.games.visitors import guest
from tests.gatherings.groups.support import group_of, player, press_play


class Tab:
    def __init__(self):
        self.frames, self.closed_with = [], None

    async def send(self, message):
        if "text" in message:
            self.frames.append(json.loads(message["text"]))
        else:
            self.closed_with = message["code"]

    @property
    def html(self):
        return self.frames[-1]["html"]

    @property
    def here(self):
        crowd = self.html.split('class="crowd"')[1].split("</ul>")[0]
        return re.findall(r">([^<]+)</bdi></li>", crowd)


class Process:
    def __init__(self, runtime):
        self.runtime, self.pages = runtime, feed.GroupFeed(runtime)
        self.pages.gather_seconds = 0

    def open(self, group, visitor, language="en"):
        tab = Tab()
        visit = visits.begin(group.pk, visitor.id)
        audience = feed.Audience(group.pk, language, UTC)
        tab.page = feed.GroupPage(Outbox(tab.send, self.runtime.tasks), visit, audience)
        self.pages.add(tab.page)
        return tab

    def beat(self):
        self.runtime.call(self.pages.renew_visits())
        self.runtime.call(self.pages.push())
        self.runtime.call(asyncio.sleep(0))


@pytest.fixture
def process(runtime):
    return Process(runtime)


def test_pages_on_two_processes_show_who_comes_and_goes(runtime, process):
    ada, bea = guest("Ada"), guest("Bea")
    group, other = group_of(ada, bea, guest("Cat")), Process(runtime)
    adas, beas = process.open(group, ada), other.open(group, bea, "it")
    process.beat(), other.beat()
    assert adas.here == beas.here == ["Ada", "Bea"]
    assert "Here now" in adas.html
    assert "Chi c’è adesso" in beas.html

    other.pages.discard(beas.page)
    other.beat(), process.beat()
    assert adas.here == ["Ada"]


def test_the_visits_of_a_dead_process_run_out_and_a_living_ones_are_renewed(
    runtime, process, monkeypatch
):
    ada, bea = guest("Ada"), guest("Bea")
    group = group_of(ada, bea)
    adas = process.open(group, ada)
    Process(runtime).open(group, bea)
    now = timezone.now()
    for seconds, here in [(15, ["Ada", "Bea"]), (30, ["Ada"])]:
        monkeypatch.setattr(timezone, "now", lambda s=seconds: now + timedelta(seconds=s))
        process.beat()
        assert adas.here == here
    assert Visit.objects.count() == 1


def test_the_visits_of_a_dead_process_do_not_outlast_a_clock_set_back(
    runtime, process, monkeypatch
):
    ada, bea = guest("Ada"), guest("Bea")
    group = group_of(ada, bea)
    adas = process.open(group, ada)
    Process(runtime).open(group, bea)
    earlier = timezone.now() - timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: earlier)
    process.beat()
    assert adas.here == ["Ada"]


def test_a_change_is_drawn_once_for_all_and_no_change_sends_nothing(process, monkeypatch):
    members = [guest(f"Member {number}") for number in range(5)]
    group, drawn, draw = group_of(*members), [], feed.board
    tabs = [process.open(group, member) for member in members]
    process.beat(), process.beat()
    monkeypatch.setattr(feed, "board", lambda *args: drawn.append(args) or draw(*args))

    code = press_play(members[0], group)
    process.beat()
    assert len(drawn) == 1
    assert all(len(tab.frames) == 2 and "A table is open" in tab.html for tab in tabs)
    tables.act(code, Start(members[0].id, Level.EASY))
    players.rename(player(members[1]), "Bea")
    process.beat()
    assert "A match is on" in tabs[0].html
    assert "Bea" in tabs[0].here


def test_a_page_follows_a_new_link_unless_its_member_was_removed(process):
    ada, bea = guest("Ada"), guest("Bea")
    group = group_of(ada, bea)
    adas, beas = process.open(group, ada), process.open(group, bea)
    membership.remove(group, group.members.last())
    membership.change_link(group)
    process.beat()
    assert adas.frames[-1]["path"] == group.get_absolute_url()
    assert (beas.frames, beas.closed_with) == ([], Close.COME_BACK)
    assert visits.begin(group.pk, bea.id) is None


@pytest.mark.parametrize("cause", ["logout", "deletion"])
def test_a_page_is_sent_to_connect_again(process, cause):
    ada = guest("Ada")
    group = group_of(ada)
    tab = process.open(group, ada)
    process.beat()
    if cause == "logout":
        ada.logout()
    else:
        group.delete()
    process.beat()
    assert tab.closed_with == Close.COME_BACK
    assert not Visit.objects.exists()


def test_only_a_member_may_visit(runtime):
    ada = guest("Ada")
    group = group_of(ada)
    assert visits.begin(group.pk, None) is visits.begin(group.pk, guest("Bea").id) is None
    assert visits.begin(group.pk, ada.id)
