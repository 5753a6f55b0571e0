"""The lobby pages suit a 320 px phone, both themes and assistive technology."""

import re

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.browser.lobby import (
    add_bot,
    button,
    choose,
    join,
    link,
    more_ways,
    name_field,
    open_seat,
    open_table,
    unfold,
)

PHONE = {"viewport": {"width": 320, "height": 568}, "reduced_motion": "reduce"}
WIDEST_NAME = "W" * 24


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


@pytest.fixture
def check(assert_accessible):
    def in_both_themes(page):
        page.wait_for_load_state()
        assert overflow(page) == 0, page.url
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            assert_accessible(page)

    return in_both_themes


def test_the_forms_with_their_errors(site, new_page, check):
    page = new_page(**PHONE)
    page.goto(f"{site.url}/find/?code=000000")
    check(page)

    page.goto(f"{site.url}/new/")
    name_field(page).fill("Ada")
    unfold(page)
    choose(page, "Seats", 2)
    expect(page.get_by_role("group", name="Seat 3")).to_be_hidden()
    choose(page, "Seats", 6)
    choose(page, "Seat 6", "Hard")
    page.get_by_label("Rated", exact=True).check()
    button(page, "Create table").click()
    expect(page.get_by_text("A rated table needs an account")).to_be_visible()
    check(page)


def test_the_waiting_room_and_the_home_page(site, new_page, check):
    host, stranger = new_page(**PHONE), new_page(**PHONE)
    stranger.goto(open_table(host, site, WIDEST_NAME, size=6, public=True))
    add_bot(host, "Medium", seat=6)
    check(stranger)

    name_field(stranger).fill(WIDEST_NAME + "W")
    button(stranger, "Join").click()
    expect(name_field(stranger)).to_have_attribute("aria-invalid", "true")
    check(stranger)
    join(stranger, WIDEST_NAME)

    host.get_by_text("Change game or seats").click()
    host.get_by_text("Give a head start").click()
    expect(host.locator("#room-seats")).to_contain_text(f"{WIDEST_NAME} (2)")
    open_seat(host, 2)
    expect(button(host, f"Remove {WIDEST_NAME} (2)")).to_be_visible()
    check(host)

    # With a match of one's own, beside somebody else's public table.
    button(stranger, "Leave the table").click()
    button(stranger, "Play now").click()
    link(stranger, "Home").click()
    expect(link(stranger, "Back to your match")).to_be_visible()
    more_ways(stranger)
    check(stranger)


def test_the_error_pages(site, new_page, check, settings):
    def draw_template(route):
        name = route.request.url.rpartition("/")[2]
        route.fulfill(content_type="text/html", body=render_to_string(name))

    page = new_page(expected_errors=["/t/000000/", "/play/"], **PHONE)
    page.goto(f"{site.url}/t/000000/")
    check(page)

    page.goto(site.url)
    page.context.clear_cookies()
    button(page, "Play now").click()
    expect(page.get_by_text("Sleep needs cookies")).to_be_visible()
    check(page)

    # A healthy server gives no cause for these, so they are drawn here and given its styles.
    icon = page.locator("link[rel=icon]").get_attribute("href")
    settings.STATIC_URL = icon.removesuffix("icons/moon.svg")
    page.route("**/*.html", draw_template)
    for template in ("403.html", "429.html", "500.html", "503.html"):
        page.goto(f"{site.url}/{template}")
        check(page)


def test_the_navigation_is_one_press_away_on_a_small_phone_in_both_languages(site, new_page):
    page = new_page(**PHONE)
    open_table(page, site, WIDEST_NAME)
    page.locator(".site-menu > summary").click()
    for name in ("Sign up", "Log in", "Rules", "History", "Stats", "Leaderboard"):
        expect(link(page, name)).to_be_in_viewport(ratio=1)
    page.mouse.click(5, 400)
    expect(link(page, "Rules")).to_be_hidden()

    table = page.url
    page.get_by_role("contentinfo").get_by_text("English").click()
    button(page, "Italiano").click()
    expect(page.locator("html")).to_have_attribute("lang", "it")
    expect(page.locator("footer summary")).to_have_text("Lingua: Italiano")
    assert page.url == table
    for url in (table, site.url, f"{site.url}/new/"):
        page.goto(url)
        assert overflow(page) == 0, url


def test_home_and_a_full_waiting_room_need_no_scrolling(site, new_page):
    page = new_page(viewport={"width": 360, "height": 640})
    page.goto(site.url)
    ways_in = (button(page, "Play now"), link(page, "Play with friends"), button(page, "Go"))
    for control in (*ways_in, page.get_by_label("Table code")):
        expect(control).to_be_in_viewport(ratio=1)
    controls, height = page.evaluate("""() => {
      document.querySelector("#public-tables").remove(); // Other tests may have left some open.
      const all = document.querySelectorAll("a[href], button, input, select, summary");
      return [[...all].filter((each) => each.checkVisibility()).length, document.body.scrollHeight];
    }""")
    assert controls <= 14
    assert height <= 1600

    page.set_viewport_size(PHONE["viewport"])
    open_table(page, site, "Ada", size=8, game="Spoons")
    for language in ("en", "it"):
        page.context.add_cookies([{"name": "sleep_language", "value": language, "url": site.url}])
        page.reload()
        for part in ("#invite img", "#table-code", "#share-link", "#room-seats", "#start"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        people, start = (page.locator(part).bounding_box() for part in ("#room-seats", "#start"))
        assert people["y"] + people["height"] <= start["y"]


def test_the_first_tab_stop_skips_the_navigation(site, new_page):
    page = new_page()
    page.goto(site.url)
    page.keyboard.press("Tab")
    expect(link(page, "Skip to the content")).to_be_in_viewport()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(button(page, "Play now")).to_be_focused()


def test_even_a_first_page_shows_the_viewers_own_date(site, new_page):
    def with_a_date_in_utc(route):
        response = route.fetch()
        date = '<time datetime="2031-03-04T23:30:00+00:00" data-with-time>March 4</time>'
        route.fulfill(response=response, body=response.text().replace("</main>", f"{date}</main>"))

    page = new_page(timezone_id="Europe/Rome")
    page.route("**/find/", with_a_date_in_utc, times=1)
    page.goto(f"{site.url}/find/")
    expect(page.locator("time")).to_have_text(re.compile(r"Mar 5, 2031, 12:30\sAM"))
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-timezone", "Europe/Rome")
