"""The guided rounds. tests/scripts/lesson.test.js has what the scripts do with other presses."""

import pytest
from playwright.sync_api import expect

from tests.browser.lobby import button, link
from tests.browser.scripted_table import stop_the_clock
from tests.browser.table_page import TablePage

STEP_MS = 500
SMALLEST_PHONE = {"viewport": {"width": 320, "height": 480}, "reduced_motion": "reduce"}

CLIPPED = """() => [...document.querySelectorAll(
  ".coach, .prompt, .finish, .finish button, .finish a, .hand-card, .controls button, .place"
)].filter((part) => {
  if (!part.checkVisibility({ visibilityProperty: true })) return false;
  const { top, right, bottom, left } = part.getBoundingClientRect();
  const scrolls = part.matches(".coach, .finish") && part.scrollHeight > part.clientHeight + 1;
  return scrolls || top < 0 || left < 0 || right > innerWidth || bottom > innerHeight;
}).map((part) => part.className)"""


def test_sleeps_round_leads_from_the_rules_to_a_match(site, new_page):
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
    wait_until_told("Keep your kings!")
    pass_card("2D")

    wait_until_told("Four kings!")
    pass_card("7C")
    wait_until_told("Press Sleep first.")
    assert sorted(table.hand()) == ["7C", "KC", "KD", "KH", "KS"]
    page.keyboard.press("s")
    wait_until_told("Koala is caught")
    page.keyboard.press("r")

    wait_until_told("Now! Press Sleep!")
    page.keyboard.press("s")
    wait_until_told("Safe again! When somebody is caught 3 times")
    page.clock.resume()
    button(page, "Play now").click()
    expect(page.get_by_text("Connected", exact=True)).to_be_attached()


@pytest.mark.parametrize("game", ["sleep", "pig", "spoons", "donkey"])
def test_each_round_fits_the_smallest_phone_in_italian(site, new_page, assert_accessible, game):
    page = new_page(locale="it", **SMALLEST_PHONE)
    stop_the_clock(page)
    page.goto(f"{site.url}/learn/{game}/")
    table, end = TablePage(page), page.locator(".lesson-end")

    for _ in range(60_000 // STEP_MS):
        page.clock.run_for(STEP_MS)
        assert page.evaluate(CLIPPED) == [], page.locator(".coach").inner_text()
        if end.is_visible():
            break
        obey(table)
    else:
        pytest.fail("The round took over a minute")

    page.clock.resume()
    assert_accessible(page)
    end.get_by_role("button").click()
    expect(page.locator(".connection")).to_have_attribute("data-state", "connected")
    expect(table.stage).to_have_attribute("data-game", game)


def test_the_longest_rules_page_is_accessible_with_every_answer_open(
    site, new_page, assert_accessible
):
    page = new_page(locale="it", **SMALLEST_PHONE)
    page.goto(f"{site.url}/rules/spoons/")
    page.locator("main details").evaluate_all("(all) => all.forEach((one) => (one.open = true))")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def obey(table):
    """Make the move that the coach would want."""
    page, phase, hand = table.page, table.stage.get_attribute("data-phase"), table.hand()
    spare = [card for card in hand if card[0] != "K"]
    if phase == "result":
        page.keyboard.press("r")
    elif phase == "race" or len(hand) - len(spare) == 4:
        page.keyboard.press("s")
    elif "your-turn" in table.stage.get_attribute("class"):
        table.card(spare[-1]).click(force=True)
        if page.locator(".pass-button").is_visible():
            page.locator(".pass-button").click(force=True)
