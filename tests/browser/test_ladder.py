"""From the home page up the first rung of the ladder, on a small phone."""

from playwright.sync_api import expect

from tests.browser.lobby import button, link, more_ways
from tests.browser.table_page import TablePage, play_match
from tests.browser.test_pages import PHONE, overflow


def test_a_newcomer_wins_the_first_stage_and_goes_straight_on(site, new_page, assert_accessible):
    page = new_page(**PHONE)
    page.goto(site.url)
    more_ways(page)
    link(page, "Start climbing").click()
    button(page, "Play").click()
    play_match(page)

    expect(page.get_by_text("Stage 1 is yours!")).to_be_visible()
    expect(button(page, "Play again")).to_be_hidden()
    for way_on in page.locator(".finish-actions .button:visible").all():
        expect(way_on).to_be_in_viewport(ratio=1)
    TablePage(page).settle()
    assert_accessible(page)
    button(page, "Next stage").click()
    expect(TablePage(page).call_button).to_contain_text("Nose")

    page.goto(f"{site.url}/ladder/")
    expect(link(page, "Back to your match")).to_be_in_viewport(ratio=1)
    assert overflow(page) == 0
    assert_accessible(page)
