"""The home page, live."""

import re

from django.conf import settings
from playwright.sync_api import expect

from tests.browser.lobby import (
    add_bot,
    button,
    link,
    more_ways,
    open_table,
    seats,
    unused_name,
)
from tests.browser.table_page import TablePage


def test_play_now_puts_cards_in_a_visitors_hand_and_home_leads_back(site, new_page):
    page = new_page()
    page.goto(site.url)
    button(page, "Play now").click()
    expect(TablePage(page).cards.nth(3)).to_be_visible()
    table = page.url

    link(page, "Home").click()
    link(page, "Back to your match").click()
    expect(page).to_have_url(table)


def test_a_tap_on_a_games_picture_deals_it(site, new_page):
    page = new_page()
    page.goto(site.url)
    button(page, "Play Pig").locator("img").click()
    expect(TablePage(page).cards.nth(3)).to_be_visible()
    link(page, "Home").click()
    expect(page.locator("#own-tables")).to_contain_text("Pig")


def test_a_quick_match_counts_down_whatever_the_devices_clock_says(site, new_page):
    page = new_page()
    page.clock.set_system_time("2001-01-01")
    page.goto(site.url)
    more_ways(page)
    button(page, "Quick match").click()
    seconds = page.get_by_role("timer").locator("b")
    expect(seconds).to_have_text(re.compile(r"^(1[0-5]|[1-9])$"))
    expect(seconds).not_to_have_text(seconds.inner_text())


def test_the_public_list_changes_under_a_half_typed_code(site, new_page):
    visitor, host, name = new_page(), new_page(), unused_name("Ada")
    visitor.goto(site.url)
    visitor.get_by_label("Table code").fill("K7Q")

    open_table(host, site, name, public=True)
    row = visitor.get_by_role("listitem").filter(has_text=name)
    expect(row).to_contain_text("1 of 3 seats")
    add_bot(host, "Easy", seat=2)
    expect(row).to_contain_text("2 of 3 seats")
    button(host, "Leave the table").click()
    expect(row).to_have_count(0)

    visitor.keyboard.type("X2M")
    expect(visitor.get_by_label("Table code")).to_have_value("K7QX2M")


def test_home_keeps_up_with_ones_own_table_and_offers_no_stale_list(site, new_page):
    home = new_page(expected_errors=["ERR_FAILED", "htmx:"])
    invite = open_table(home, site, "Ada")
    open_table(new_page(), site, "Bob", public=True)
    home.route("**/tables/", lambda route: route.abort())
    home.goto(site.url)
    token = home.locator("[name=csrfmiddlewaretoken]").first.input_value()
    home.request.post(f"{invite}start/", form={"csrfmiddlewaretoken": token, "fill": "on"})
    expect(home.locator("#stale")).to_contain_text("Trying again")
    expect(home.locator("#public-tables")).to_be_hidden()

    home.unroute("**/tables/")
    expect(home.locator("#public-tables")).to_be_visible()
    expect(home.locator("#own-tables")).to_contain_text("In play")


def test_a_guest_joins_from_a_pushed_list_without_having_fetched_it(site, new_page):
    visitor, host, name = new_page(), new_page(), unused_name("Ada")
    open_table(visitor, site, "Bob")
    button(visitor, "Leave the table").click()
    expect(visitor.locator("#own-tables")).to_be_attached()
    visitor.goto(site.url)
    expect(visitor.locator("#own-tables")).to_be_hidden()
    asked = []
    visitor.on("request", lambda request: asked.append(request.url))

    open_table(host, site, name, public=True)
    join_button = visitor.get_by_role("listitem").filter(has_text=name).get_by_role("button")
    expect(join_button).to_be_visible()
    assert [url for url in asked if url.endswith("/tables/")] == []

    join_button.click()
    expect(seats(host).nth(1)).to_contain_text("Bob")


def test_a_guests_header_takes_two_rows_at_320_px_in_every_language(site, new_page):
    page = new_page(viewport={"width": 320, "height": 568})
    open_table(page, site, "Ada")
    for language, _name in settings.LANGUAGES:
        page.context.add_cookies([{"name": "sleep_language", "value": language, "url": site.url}])
        page.goto(f"{site.url}/rules/")
        expect(page.locator("html")).to_have_attribute("lang", language)
        boxes = [each.bounding_box() for each in page.locator(".masthead a").all()]
        assert len({round((box["y"] + box["height"] / 2) / 10) for box in boxes}) == 2, language
        assert max(box["x"] + box["width"] for box in boxes) <= 320, language
