"""What every page shares: navigation, language, the manifest and the error pages."""

import struct
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import reverse
from django.views.defaults import server_error

from games.engine.errors import Unavailable
from games.views import lobby
from tests.games.visitors import Visitor, account, guest, words


@pytest.mark.django_db
def test_the_navigation_fits_who_is_looking():
    def header(visitor):
        return words(visitor.get(reverse("find_table"))).split("Leaderboard ")[1].split(" Find")[0]

    assert header(Visitor()) == "Log in Sign up"
    assert header(guest("Ada")) == "Account Ada Log in Sign up"
    assert header(account("Bob")) == "Account Bob"


def test_the_language_switch_overrides_the_browser_and_returns_to_the_page(client):
    page = reverse("find_table")
    assert '<html lang="it"' in client.get(page, headers={"Accept-Language": "it"}).text

    headers = {"Referer": f"http://testserver{page}", "Accept-Language": "it"}
    switched = client.post(reverse("set_language"), {"language": "en"}, headers=headers)
    assert switched.url.endswith(page)
    assert '<html lang="en"' in client.get(page, headers=headers).text


def test_the_manifest_makes_the_site_installable(client):
    manifest = client.get(reverse("manifest")).json()
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        png = Path(finders.find(icon["src"].removeprefix(settings.STATIC_URL))).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]


def test_an_unknown_address_offers_a_way_on(client):
    response = client.get("/no/such/page/")
    assert response.status_code == 404
    assert "Back to the home page Type a code" in words(response)


def test_the_page_for_a_crash_needs_no_database(rf):
    assert "Something went wrong on our side" in words(server_error(rf.get("/")))


@pytest.mark.django_db
def test_storage_that_is_away_gets_a_page_of_its_own(monkeypatch):
    def away(person, address):
        raise Unavailable

    monkeypatch.setattr(lobby.tables, "quick_match", away)
    response = guest("Ada").post(reverse("quick_match"))
    assert response.status_code == 503
    assert "cannot reach its storage" in words(response)


@pytest.mark.parametrize(
    ("origin", "has_cookie", "advice"),
    [
        ("https://sleep.example:8443", True, "SLEEP_PUBLIC_URL"),
        ("http://testserver", False, "needs cookies"),
        ("http://testserver", True, "out of date"),
    ],
)
def test_a_refused_form_names_its_cause(origin, has_cookie, advice):
    browser = Client(enforce_csrf_checks=True)
    if has_cookie:
        browser.get(reverse("find_table"))
    response = browser.post(reverse("play_now"), headers={"Origin": origin})
    assert response.status_code == 403
    assert advice in words(response)
    assert ("SLEEP_PUBLIC_URL" in response.text) == (advice == "SLEEP_PUBLIC_URL")
