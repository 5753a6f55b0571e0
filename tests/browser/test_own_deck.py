"""A deck's whole life: pasted, played on two phones with a bot, edited, printed and deleted."""

import re

from playwright.sync_api import expect

from tests.browser.lobby import AT_A_TABLE, add_bot, button, choose, code_of, join, link
from tests.browser.table_page import TablePage
from tests.gatherings.tournaments.test_in_a_browser import A_MATCH_MS, PHONE

# Sums, which `TablePage.play_on` can work out.
LIST = "\n".join(f"{n}, {n - 1} + 1, {n - 2} + 2, {n + 1} − 1" for n in range(11, 17))


def fronts_in_the_replay(page, site, code):
    page.goto(f"{site.url}/matches/{code}/")
    link(page, "Replay round 1").click()
    cards = page.locator(".card-face:is(.replay-hands *, .place-hand *):visible")
    expect(cards).to_have_count(12)
    return cards.locator(".front-text")


def test_a_match_keeps_the_deck_that_it_began_with(site, new_page, assert_accessible):
    ada = new_page(viewport=PHONE)
    bo = new_page(viewport=PHONE, expected_errors=["api/v1/decks"])  # Once it is deleted.
    ada.goto(f"{site.url}/decks/new/")
    ada.locator("#list").fill(f"Teens\n{LIST}")
    button(ada, "Show the cards").click()
    expect(ada.get_by_label("Name of the deck")).to_have_value("Teens")
    ada.reload()
    expect(ada.locator("#rows > li")).to_have_count(7)  # With the empty one that ends it.
    assert_accessible(ada)
    button(ada, "Save").click()
    link(ada, "Play with friends").wait_for()
    deck = ada.url
    link(ada, "Play with friends").click()
    choose(ada, "Seats", 3)
    button(ada, "Create table").click()
    ada.wait_for_url(AT_A_TABLE)
    code = code_of(ada)
    bo.goto(ada.url)
    join(bo, "Bo")
    add_bot(ada, "Easy", 3)
    button(ada, "Start").click()
    expect(bo.locator(".hand .front-text")).to_have_count(4)
    desk = ada.context.new_page()
    for phone in (ada, bo):
        TablePage(phone).play_on()
    expect(bo.locator(".stage")).to_contain_text(re.compile("Round [2-8]"), timeout=A_MATCH_MS)

    desk.goto(deck)
    link(desk, "Edit").click()
    expect(desk.locator("#rows > li")).to_have_count(7)
    for card in desk.locator("#rows").get_by_role("textbox").all():
        if text := card.input_value():
            card.fill(f"new {text}")
    button(desk, "Save").click()
    link(desk, "Print").click()
    expect(desk.locator(".front-text", has_text="new")).to_have_count(24)
    bo.reload()
    TablePage(bo).play_on()
    expect(bo.locator(".stage")).to_have_attribute("data-phase", "over", timeout=A_MATCH_MS)
    replayed = fronts_in_the_replay(bo, site, code)
    expect(replayed).to_have_count(12)
    expect(replayed.filter(has_text="new")).to_have_count(0)

    desk.goto(deck)
    link(desk, "Delete").click()
    button(desk, "Delete").click()
    desk.wait_for_url("**/decks/")
    expect(fronts_in_the_replay(bo, site, code)).to_have_count(0)
