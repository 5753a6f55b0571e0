"""Two children take turns at one browser, and the first carries on at another."""

from playwright.sync_api import expect

from harness.entrants import open_tournament
from tests.browser.lobby import button, join, link, name_field, open_table, seats
from tests.browser.table_page import TablePage

SMALL_PHONE = {"width": 320, "height": 568}


def read_key(page):
    link(page, "Your key").click()
    button(page, "Show my key").click()
    key = page.locator(".key").inner_text()
    link(page, "I have written it down").click()
    return key


def use_key(page, key):
    link(page, "Been here before? Use your key").click()
    page.get_by_label("Your key").fill(key)
    button(page, "Go").click()


def test_the_next_child_is_somebody_else_with_switches_of_their_own(
    site, new_page, assert_accessible
):
    page = new_page(viewport=SMALL_PHONE)
    sound = button(page, "Sound and vibration")
    page.goto(f"{site.url}/learn/")
    sound.click()
    invite = open_table(page, site, "Ada")
    expect(page.locator(".sound-switch")).to_have_attribute("aria-pressed", "false")
    key = read_key(page)

    link(page, "Not you?").click()
    assert_accessible(page)
    button(page, "No, I am somebody else").click()
    join(page, "Bo")
    expect(seats(page).nth(1)).to_contain_text("Bo You")
    expect(page.locator(".sound-switch")).to_have_attribute("aria-pressed", "true")

    link(page, "Not you?").click()
    button(page, "No, I am somebody else").click()
    use_key(page, key)
    expect(page).to_have_url(invite)
    button(page, "Start with bots").click()
    expect(sound).to_have_attribute("aria-pressed", "false")


def test_a_table_that_is_still_open_in_the_old_browser_says_what_moved(site, new_page):
    laptop, phone = new_page(), new_page()
    invite = open_table(laptop, site, "Ada")
    key = read_key(laptop)
    button(laptop, "Start with bots").click()
    expect(TablePage(laptop).cards.nth(3)).to_be_visible()

    phone.goto(invite)
    use_key(phone, key)

    expect(TablePage(phone).cards.nth(3)).to_be_visible()
    expect(phone.get_by_text("That key is used up")).to_be_visible()
    expect(laptop.get_by_text("These went too: a place at 1 table")).to_be_visible()
    expect(TablePage(laptop).cards).to_have_count(0)


def test_so_does_a_tournament(site, new_page):
    code, _, _ = open_tournament(site, 0)
    laptop, phone = new_page(), new_page()
    for page in (laptop, phone):
        page.goto(f"{site.url}/tournaments/{code}/")
    name_field(laptop).fill("Ada")
    button(laptop, "Join the tournament").click()
    key = read_key(laptop)
    expect(laptop.locator(".own-name")).to_have_text("Ada")

    use_key(phone, key)

    expect(phone.locator(".own-name")).to_have_text("Ada")
    expect(laptop.get_by_text("These went too: a place in 1 tournament")).to_be_visible()
