"""What search engines and chat apps are told, and the privacy page."""

import re
import struct
from pathlib import Path
from urllib.robotparser import RobotFileParser

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.urls import reverse

from tests.games.visitors import Visitor, guest, words

ORIGIN = "http://sleep.example"
FORGED = {"Host": "forged.example", "X-Forwarded-Host": "forged.example"}

pytestmark = pytest.mark.usefixtures("runtime")


@pytest.fixture(autouse=True)
def public_url(settings):
    settings.SLEEP_PUBLIC_URL = ORIGIN


def open_graph(address):
    page = Visitor().get(address, headers=FORGED).text
    return dict(re.findall(r'property="og:([\w:]+)" content="([^"]*)"', page))


@pytest.mark.parametrize(
    ("address", "title", "picture"),
    [
        ("/", "Sleep · The reflex card game", "home"),
        ("/it/rules/pig/", "Come si gioca a Maiale", "pig"),
        ("/rules/", "How to play Sleep", "sleep"),
        ("/rules/spoons/", "How to play Spoons", "spoons"),
        ("/learn/donkey/", "How to play Donkey", "donkey"),
    ],
)
def test_a_page_has_its_title_and_a_picture_of_the_size_that_it_states(address, title, picture):
    tags = open_graph(address)
    assert tags["title"] == title
    assert tags["image"] == f"{ORIGIN}{settings.STATIC_URL}previews/{picture}.png"
    png = Path(finders.find(f"previews/{picture}.png")).read_bytes()
    assert struct.unpack(">II", png[16:24]) == (int(tags["image:width"]), int(tags["image:height"]))


def test_an_invitation_names_the_game_and_nobody():
    ada = guest("Ada")
    table = open_graph(reverse("table", args=[ada.open_table(game="pig")]))
    group = open_graph(ada.post(reverse("new_group"), {"group_name": "Ada’s class"}).url)
    assert (table["title"], group["title"]) == ("Come and play Pig", "Come and play cards")
    assert finders.find(group["image"].removeprefix(ORIGIN + settings.STATIC_URL))
    assert "Ada" not in str([table, group])


def test_without_a_public_address_none_is_made_up(settings):
    settings.SLEEP_PUBLIC_URL = ""
    for address in ("/", "/it/", "/robots.txt"):
        assert "forged.example" not in Visitor().get(address, headers=FORGED).text
    assert not open_graph("/").keys() & {"image", "url"}
    assert Visitor().get("/sitemap.xml").status_code == 404


def test_a_crawler_reaches_each_page_of_the_sitemap_in_its_language_and_nobodys_play():
    robots = RobotFileParser()
    robots.parse(Visitor().get("/robots.txt", headers=FORGED).text.splitlines())
    assert robots.site_maps() == [f"{ORIGIN}/sitemap.xml"]
    for folder in ("t", "matches", "players", "tournaments", "groups"):
        assert not robots.can_fetch("any", f"{ORIGIN}/{folder}/ABC234/")

    listed = re.findall("<loc>(.*)</loc>", Visitor().get("/sitemap.xml", headers=FORGED).text)
    assert len(set(listed)) == 12 * 6
    for address in listed:
        assert robots.can_fetch("any", address)
        page = Visitor().get(address.removeprefix(ORIGIN)).text
        language = (re.findall(r"example/(\w\w)/", address) or ["en"])[0]
        alternates = dict(re.findall(r'hreflang="([\w-]+)" href="([^"]+)"', page))
        assert f'<html lang="{language}"' in page
        assert f'rel="canonical" href="{address}"' in page
        assert alternates[language] == address
        assert {alternates[code] for code in ("en", "de", "es", "fr", "it", "pt")} <= set(listed)


def test_an_italian_address_leads_on_in_italian_until_the_reader_switches():
    reader = Visitor()
    page = reader.get("/it/privacy/", headers={"Accept-Language": "en"}).text
    assert '<html lang="it"' in reader.get("/new/", headers={"Accept-Language": "en"}).text

    [back] = re.findall(r'name="next" value="([^"]+)"', page)
    switched = reader.post(reverse("set_language"), {"language": "en", "next": back}, follow=True)

    assert switched.redirect_chain == [("/privacy/", 302)]
    assert '<html lang="en"' in switched.text
    assert reader.get("/it/rules/snap/").status_code == 404


def test_the_privacy_page_gives_the_contact_as_text_and_the_ways_out(settings):
    assert "given no contact" in words(Visitor().get("/privacy/"))
    settings.SLEEP_CONTACT = "<b>Oak</b> School, it@oak.example"
    page = guest("Ada").get("/privacy/")
    assert '&lt;b&gt;Oak&lt;/b&gt; School, <a href="mailto:it@oak.example">' in page.text
    assert "deleted after 7 days" in words(page)
    assert reverse("account_delete") in page.text
