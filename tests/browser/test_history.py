import json
import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.support.workbooks import workbook_rows

RECORD_MATCHES = """
import json
from datetime import UTC, datetime
from django.test import Client
from tests.games.matches import OPENS, Match, accounts

people = accounts("Historian", "W" * 24, "مؤرخة الليل", "Scribe", "Clerk", "Notary")
me = people[0]
Match(me, "easy").catch(1)
spoons = Match(*people[:2], *["easy"] * 6, game="spoons", head_starts=[0, 1500])
spoons.false_call(1).catch(2, 3, 4, 5, 6, 7, passes=20)
Match(me, "hard", "hard", limit=10).catch(0).leave(me)
Match(*people[:3], rated=True).catch(0)
late = datetime(2026, 3, 14, 23, 30, tzinfo=UTC)
match = Match(*people, limit=2, rated=True, at=late).round(310, OPENS, 400, 900, 500, 600).catch(3)
client = Client()
client.force_login(me)
cookies = {name: each.value for name, each in client.cookies.items()}
print(json.dumps([match.code, cookies, spoons.code]))
"""

SPLIT_WORDS = """() => {
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const range = new Range(), split = [];
  while (texts.nextNode()) {
    if (texts.currentNode.parentElement.closest(".visually-hidden")) continue;
    for (const word of texts.currentNode.data.matchAll(/\\b[A-Z]?[a-z]+\\b/g)) {
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1) split.push(word[0]);
    }
  }
  return split;
}"""
PAGES = ["/history/", "/stats/", "/leaderboard/", "/matches/{}/", "/matches/{}/rounds/1/"]


@pytest.fixture(scope="module")
def record(site):
    return json.loads(site.manage("shell", "-v0", "-c", RECORD_MATCHES))


@pytest.fixture
def code(record):
    return record[0]


@pytest.fixture
def page(site, record, new_page):
    page = new_page(
        base_url=site.url, viewport={"width": 320, "height": 568}, timezone_id="Europe/Rome"
    )
    page.context.add_cookies(
        [{"name": name, "value": value, "url": site.url} for name, value in record[1].items()]
    )
    return page


@pytest.mark.parametrize("address", PAGES)
def test_pages_fit_a_small_phone_and_are_accessible(page, code, assert_accessible, address):
    page.goto(address.format(code))
    for summary in page.locator("summary").all():
        summary.click()

    assert page.evaluate("document.documentElement.scrollWidth") == 320
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        assert_accessible(page)


@pytest.mark.parametrize("language", ["en", "it"])
def test_no_word_is_split_between_lines_on_a_phone(site, page, code, language):
    page.context.add_cookies([{"name": "sleep_language", "value": language, "url": site.url}])
    for address in PAGES:
        page.goto(address.format(code))
        expect(page.locator("html")).to_have_attribute("lang", language)
        for width in (320, 390):
            page.set_viewport_size({"width": width, "height": 568})
            assert page.evaluate(SPLIT_WORDS) == [], (address, width)
            assert page.evaluate("document.documentElement.scrollWidth") == width


def test_filters_apply_as_they_change_and_survive_the_back_button(page):
    page.goto("/history/")
    lines = page.locator(".match-line")
    expect(lines).to_have_count(5)

    page.get_by_label("Opponent").press_sequentially("scri")
    expect(page.locator("#found[role=status]")).to_have_text("1 match")
    expect(page.get_by_label("Opponent")).to_be_focused()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a spreadsheet").click()
    exported = workbook_rows(download.value.path().read_bytes())
    assert [line["started"] for line in exported] == [datetime(2026, 3, 15, 0, 30)]

    lines.click()
    expect(page.get_by_role("heading", name="Round 2")).to_be_visible()
    page.go_back()
    expect(lines).to_have_count(1)
    expect(page.locator("#found[role=status]")).to_have_text("1 match")


def test_even_a_first_visit_shows_the_viewers_own_date(page, code):
    page.goto(f"/matches/{code}/")

    expect(page.locator("time")).to_contain_text("Mar 15, 2026")


def test_a_replay_steps_slides_and_plays_with_all_hands_face_up(page, code):
    page.clock.install()
    page.goto(f"/matches/{code}/")
    page.get_by_role("link", name="Replay round 1").click()
    caption, slider = page.locator("[data-caption]"), page.get_by_role("slider")
    passes = page.locator(".pass-count")
    expect(page.locator(".place-hand > *")).to_have_count(6 * 4 + 1)

    page.get_by_role("button", name="Step forward").click()
    expect(passes).to_contain_text("1/200")
    slider.press("ArrowRight")
    expect(passes).to_contain_text("2/200")
    page.get_by_role("button", name="Step back").click()
    expect(slider).to_have_value("1")

    page.get_by_role("button", name="Skip to the race").click()
    expect(caption).to_contain_text("calls Sleep")
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(10_000)
    expect(caption).to_have_text("Scribe is caught.")
    expect(page.locator(".place.caught")).to_contain_text("Scribe")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_a_long_name_at_a_full_table_fits_and_play_is_in_sight(page, record):
    page.set_viewport_size({"width": 320, "height": 480})
    page.goto(f"/matches/{record[2]}/")
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    page.get_by_role("link", name="Replay round 1").click()
    expect(page.locator("[data-slider]")).to_have_attribute("aria-valuetext", re.compile("deals"))
    expect(page.get_by_role("button", name="Play")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Skip to the catch").click()
    expect(page.locator("[data-caption]")).to_contain_text("takes a spoon without four of a kind")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_finish_screen_shows_the_change_of_rating(page, code):
    page.goto(f"/t/{code}/")

    expect(page.locator(".rating-change")).to_contain_text("Your rating: 988 Rating change: +61")
