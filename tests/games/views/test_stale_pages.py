"""A page is drawn for one reader, and the browser may belong to somebody else a moment later."""

import json
import re
from html import unescape

import pytest
from django.conf import settings
from django.urls import reverse

from tests.games.matches import Match, accounts
from tests.games.visitors import Visitor, guest, words
from tests.gatherings.groups.support import finished, group_of

pytestmark = pytest.mark.usefixtures("runtime")

HTMX = {"HX-Request": "true"}
CHANGED = "logged in or out"


def token_in(page):
    return {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', page.text)[1]}


def test_the_browser_keeps_no_page_that_depends_on_its_reader():
    ada, bo = accounts("Ada", "Bo")
    code, visitor = Match(ada, bo).catch(1).code, Visitor(ada)
    for path in ("/history/", "/stats/", "/leaderboard/", "/rules/", f"/matches/{code}/"):
        assert "no-store" in visitor.get(path).get("Cache-Control", ""), path
    assert "no-store" not in visitor.get("/messages.js").get("Cache-Control", "")
    assert "max-age=60" in visitor.get(f"/t/{code}/qr.svg")["Cache-Control"]


@pytest.mark.parametrize("somebody_else", [False, True])
def test_historys_filter_starts_afresh_for_another_reader(somebody_else):
    ada, bo = accounts("Ada", "Bo")
    Match(ada, bo).catch(1)
    visitor = Visitor(ada)
    found = re.search(r"hx-headers='(.*?)'", visitor.get("/history/").text)
    headers = HTMX | json.loads(unescape(found[1]) if found else "{}")
    assert 'id="matches"' in visitor.get("/history/?result=won", headers=headers).text

    visitor.logout()
    if somebody_else:
        visitor.force_login(bo)
    assert visitor.get("/history/?result=won", headers=headers).get("HX-Refresh") == "true"
    assert CHANGED in words(visitor.get("/history/"))


def test_a_form_from_before_a_logout_says_why_it_is_refused():
    visitor = Visitor(*accounts("Ada"), enforce_csrf_checks=True)
    token = token_in(visitor.get("/"))
    visitor.post(reverse("account_logout"), token)

    answer = visitor.post(reverse("play_now"), token)
    assert (answer.status_code, CHANGED in words(answer)) == (403, True)
    assert visitor.post(reverse("play_now"), token_in(visitor.get("/"))).status_code == 302


def test_a_refused_press_through_htmx_redraws_the_page_and_says_why():
    host = guest("Ada")
    code = host.open_table()
    lock, page = reverse("lock_table", args=[code]), reverse("table", args=[code])
    host.handler.enforce_csrf_checks = True
    token = token_in(host.get(page))

    host.cookies[settings.CSRF_COOKIE_NAME] = "a" * 32  # As after logging in from another tab.
    assert host.post(lock, token, headers=HTMX).get("HX-Refresh") == "true"
    assert CHANGED in words(redrawn := host.get(page))

    host.session.delete()
    assert host.post(lock, token_in(redrawn), headers=HTMX).get("HX-Refresh") == "true"
    assert "Only the host" in words(host.get(page))


def test_a_button_that_needs_the_session_says_why_it_did_nothing_once_that_has_ended():
    ada = guest("Ada")
    tournament = ada.post(reverse("new_tournament")).url.split("/")[2]
    buttons = {
        "leave_table": ada.open_table(),
        "leave_tournament": tournament,
        "leave_group": group_of(ada).code,
        "keep_group": finished(ada, guest("Bo")).code,
    }
    ada.session.delete()
    assert [name for name in buttons if CHANGED not in words(ada.press(name, buttons[name]))] == []
