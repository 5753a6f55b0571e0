"""The guided round."""

from playwright.sync_api import expect

from tests.browser.lobby import button, link
from tests.browser.scripted_table import stop_the_clock
from tests.browser.table_page import TablePage

STEP_MS = 250


def test_the_guided_round_teaches_passing_calling_and_following_within_a_minute(site, new_page):
    page = new_page(reduced_motion="reduce")
    stop_the_clock(page)
    page.goto(f"{site.url}/rules/")
    link(page, "Try a guided round").click()
    page.wait_for_load_state()
    table, waited = TablePage(page), 0

    def wait_until_told(words):
        nonlocal waited
        while not page.get_by_text(words).first.is_visible():
            page.clock.run_for(STEP_MS)
            waited += STEP_MS
            assert waited < 25_000, "Half of the minute is the pupil's own"
        page.clock.run_for(16)

    def pass_card(card):
        table.card(card).click(force=True)
        page.keyboard.press("Enter")

    wait_until_told("You have three kings")
    assert table.hand() == ["KS", "KH", "KD", "7C"]
    wait_until_told("A two is no use")
    pass_card("KS")
    wait_until_told("This time, pass: Two of diamonds.")
    pass_card("2D")

    wait_until_told("Four kings!")
    pass_card("7C")
    wait_until_told("Press Sleep first.")
    assert table.hand() == ["KS", "KH", "KD", "KC", "7C"]
    page.keyboard.press("s")
    wait_until_told("Koala is caught")
    page.keyboard.press("r")

    wait_until_told("Now! Press Sleep!")
    page.keyboard.press("s")
    wait_until_told("When somebody is caught three times")
    expect(table.finish.get_by_role("listitem").filter(has_text="Sleepyhead")).to_contain_text("ms")
    page.clock.resume()
    button(page, "Play now").click()
    expect(page.get_by_text("Connected", exact=True)).to_be_attached()
