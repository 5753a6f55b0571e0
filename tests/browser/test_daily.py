"""Today's game on a small phone, from the home page to the text that is sent."""

from playwright.sync_api import expect

from tests.browser.lobby import button, link
from tests.browser.table_page import TablePage, play_match
from tests.browser.test_pages import PHONE, overflow

PLAIN_HTTP = """
    delete Navigator.prototype.clipboard;
    delete Navigator.prototype.share;
    addEventListener("copy", ({ target }) => { window.copied = target.value; });
"""


def test_a_newcomer_plays_it_and_copies_the_result(site, new_page, assert_accessible):
    page = new_page(**PHONE)
    page.add_init_script(PLAIN_HTTP)
    page.goto(site.url)
    page.get_by_role("link", name="Today’s game").click()
    button(page, "Play").click()
    play_match(page)

    button(page, "Share").click()

    expect(page.get_by_text("Copied. Paste it into a message.")).to_be_visible()
    _title, squares, _figures, address = page.evaluate("window.copied").splitlines()
    assert (len(squares), address) == (5, f"{site.url}/daily/")
    TablePage(page).settle()
    assert_accessible(page)
    link(page, "Your days").click()
    expect(page.get_by_text("Your streak: 1 day")).to_be_visible()
    assert overflow(page) == 0
    assert_accessible(page)
