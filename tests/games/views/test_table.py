"""The pages of a table, before any script runs."""

import pytest
from django.urls import reverse

from games import tables
from games.rules.actions import End
from tests.games.visitors import Visitor, code_in, connect, guest, words

PAGES = ["table", "big_screen"]
A_DAY = 24 * 3_600_000


@pytest.fixture
def host(runtime):
    return guest("Ada")


@pytest.fixture
def code(host):
    """Of a match in progress."""
    return code_in(host.post(reverse("play_now")))


def test_only_a_table_in_its_lobby_has_the_waiting_room_and_htmx(host, code):
    lobby, match = (host.get(reverse("table", args=[each])) for each in (host.open_table(), code))
    for part in ('id="waiting-room"', "django_htmx/"):
        assert part in lobby.text
        assert part not in match.text


@pytest.mark.parametrize("page", PAGES)
def test_looking_takes_no_seat_makes_no_guest_and_is_never_cached(host, page):
    code = host.open_table()
    before = tables.look(code)
    stranger = Visitor()
    response = stranger.get(reverse(page, args=[code]))
    assert response.status_code == 200
    assert "no-store" in response["Cache-Control"]
    assert "_auth_user_id" not in stranger.session
    # A big screen only notes that a room may be reading the names.
    assert tables.look(code)._replace(on_big_screen=False) == before


@pytest.mark.parametrize("page", PAGES)
def test_a_code_in_any_case_leads_to_its_one_address(host, code, page):
    response = host.get(reverse(page, args=[f" {code.lower()}"]))
    assert response.url == reverse(page, args=[code])


@pytest.mark.parametrize("page", PAGES)
def test_an_unknown_code_is_not_found(host, page):
    assert host.get(reverse(page, args=["ZZZZZ0"])).status_code == 404


@pytest.mark.parametrize("page", PAGES)
def test_the_first_link_of_the_evening_leads_to_the_latest_rematch(host, code, page):
    latest = code
    for _ in range(2):
        tables.act(latest, End(host.id))
        latest = code_in(host.post(reverse("rematch", args=[latest])))
    assert Visitor().get(reverse(page, args=[code])).url == reverse(page, args=[latest])


@pytest.mark.parametrize("page", PAGES)
def test_an_expired_lobby_says_so(runtime, host, page):
    code = host.open_table()
    runtime.advance(A_DAY)
    assert "This table has closed" in words(host.get(reverse(page, args=[code])))


def test_an_abandoned_match_says_so_and_links_to_its_record(host, code):
    tables.act(code, End(host.id))
    response = host.get(reverse("table", args=[code]))
    assert "The match was abandoned" in words(response)
    assert reverse("match", args=[code]) in response.text


def test_a_refusal_is_shown_at_a_match_in_progress(host, code):
    connect(code, host)
    response = guest("Bo").press("ask_for_seat", code, seat=0)
    assert "Somebody is using that seat." in words(response)


def test_the_big_screen_watches_and_shows_the_public_link(host, code, settings):
    settings.SLEEP_PUBLIC_URL = "https://sleep.example"
    response = host.get(reverse("big_screen", args=[code]))
    assert f"/ws/v1/tables/{code}?watch=1" in response.text
    assert f"https://sleep.example/t/{code}/" in words(response)


def test_the_rules_answer_the_usual_questions(client, db):
    text = words(client.get(reverse("rules")))
    for subject in ("How many", "Must I hold", "match end", "nobody gets", "two play", "Spoons"):
        assert subject in text


def test_the_catalog_has_the_tables_messages_and_not_the_admins(client, db):
    catalog = client.get(reverse("javascript_catalog"), headers={"Accept-Language": "it"}).text
    assert "mazziere" in catalog
    assert "Midnight" not in catalog
