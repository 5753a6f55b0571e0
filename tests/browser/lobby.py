"""The lobby pages as a person uses them."""

import re
import secrets

from playwright.sync_api import expect

from harness.processes import wait_until

PASSWORD = "forty winks at noon"
AT_A_TABLE = re.compile(r"/t/\w{6}/$")


def unused_name(name):
    """Tests share a site, where an account's name can be had only once."""
    return f"{name} {secrets.randbelow(10**9)}"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def from_menu(page, name):
    """Follows a link of the header, which the home page and the waiting room keep behind Menu."""
    page.wait_for_load_state()
    if page.locator(".site-menu").count():
        page.locator(".site-menu > summary").click()
    page.get_by_role("banner").get_by_role("link", name=name).click()


def more_ways(page):
    page.get_by_text("More ways to play").click()


def open_seat(page, seat):
    """The seats are drawn again as each person connects, which loses a press at that moment."""
    place = seats(page).nth(seat - 1)

    def press():
        place.locator("summary").click()
        return place.locator("details[open]").count()

    wait_until(press, "the seat to open")


def name_field(page):
    return page.get_by_role("textbox", name="Your name")


def seats(page):
    return page.locator("#room-seats > li")


def code_of(page):
    return page.url.split("/")[-2]


def choose(page, group, choice):
    page.get_by_role("group", name=group, exact=True).get_by_label(str(choice), exact=True).check()


def choose_game(page, game):
    page.get_by_role("group", name="Game", exact=True).get_by_label(game).check()


def unfold(page):
    """Opens the house rules, unless remembered choices have."""
    if not page.get_by_label("Match length").is_visible():
        page.get_by_text("House rules and more").click()


def sign_up(page, name):
    from_menu(page, "Sign up")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    button(page, "Sign up").click()
    expect(page.locator(".account-links")).to_have_text(f"Account {name}")


def open_table(page, site, name=None, size=3, limit=1, public=False, game="Sleep"):
    """Returns the invite link. A visitor who is not logged in gives a `name`."""
    page.goto(f"{site.url}/new/")
    if name:
        name_field(page).fill(name)
    choose_game(page, game)
    choose(page, "Seats", size)
    unfold(page)
    page.get_by_label("Match length").select_option(str(limit))
    page.get_by_label("Turn clock").select_option("0")
    page.get_by_label("Public", exact=True).set_checked(public)
    button(page, "Create table").click()
    page.wait_for_url(AT_A_TABLE)
    return page.get_by_label("Invite link", exact=True).input_value()


def join(page, name=None):
    if name:
        name_field(page).fill(name)
    button(page, "Join").click()
    expect(page.locator("#leave-room")).to_be_visible()
    page.wait_for_load_state()


def add_bot(page, level, seat):
    """Once everybody has connected, after which the seats stay as they are drawn."""
    expect(page.locator("#room-seats > .absent")).to_have_count(0)
    open_seat(page, seat)
    button(page, f"Add bot: {level}, seat {seat}").click()
    expect(seats(page).nth(seat - 1)).to_contain_text(f"{level} bot")
