"""A television that hosts, and phones that play."""

from playwright.sync_api import expect

from tests.browser.lobby import button, choose, join, link, seats
from tests.browser.table_page import TablePage


def test_the_television_opens_runs_and_repeats_a_match(site, new_page, assert_accessible):
    television = new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    ada, bea = (new_page(viewport={"width": 320, "height": 640}) for _ in range(2))
    television.goto(f"{site.url}/new/")
    choose(television, "Seats", 6)
    button(television, "Host without playing").click()
    expect(button(television, "Start")).to_be_disabled()
    invite = television.get_by_label("Invite link", exact=True).input_value()
    for page, name in [(ada, "Ada"), (bea, "Bea")]:
        page.goto(invite)
        join(page, name)
    expect(seats(television).nth(1)).to_contain_text("Bea")
    expect(button(television, "Start with bots")).to_be_in_viewport()
    assert_accessible(television)
    button(television, "Start with bots").click()

    TablePage(ada).wait_for("passing")
    television.get_by_label("Menu").click()
    button(television, "Pause the match").click()
    expect(ada.get_by_text("The host has paused the match.")).to_be_visible()
    expect(button(ada, "Resume")).to_have_count(0)
    expect(TablePage(television).cards).to_have_count(0)

    bea.close()
    again = new_page()
    again.goto(invite)
    again.get_by_label("Name at the table").fill("Bea")
    again.get_by_role("button", name="Ask for the seat of").click()
    expect(again.get_by_text("The host has been asked.")).to_be_visible()
    television.reload()
    expect(button(television, "Allow")).to_be_visible()
    button(television, "Allow").click()
    expect(TablePage(again).cards.first).to_be_visible()
    button(television, "Resume").click()
    expect(ada.get_by_text("The host has paused the match.")).to_be_hidden()

    television.get_by_label("Menu").click()
    television.get_by_text("End the match").click()
    button(television, "Yes, end it").click()
    expect(button(television, "Play again")).to_be_visible()
    button(television, "Play again").click()
    link(ada, "Join the next match").click()
    expect(button(television, "Start without waiting")).to_be_visible()
    assert television.url.endswith("/screen/")
