import re
import secrets

import pytest
from playwright.sync_api import expect

from harness import client as program
from tests.accounts.support import NEW_PASSWORD, PASSWORD
from tests.browser.lobby import from_menu
from tests.browser.table_page import TablePage

SMALL_PHONE = {"width": 320, "height": 568}


@pytest.fixture
def name():
    """As long and as wide as a name can be, and new to the shared site."""
    return f"ZoëWWWWWWWWWWWWW{secrets.token_hex(4)}"


def press(page, label):
    page.get_by_role("main").get_by_role("button", name=label, exact=True).click()


def follow(page, label):
    page.get_by_role("link", name=label, exact=True).click()


def fill(page, fields):
    for label, text in fields.items():
        page.get_by_role("main").get_by_label(label, exact=True).fill(text)


def sign_up(page, name):
    fill(page, {"Name": name, "Password": PASSWORD, "Password again": PASSWORD})
    press(page, "Sign up")


def log_in(page, name, password):
    fill(page, {"Name": name, "Password": password})
    press(page, "Log in")


def with_account(page, site, name):
    page.goto(f"{site.url}/signup/")
    sign_up(page, name)
    expect(page).to_have_url(f"{site.url}/")
    return page


def invite(site):
    code, _tokens = program.open_table(site, people=1, seats=3)
    return f"{site.url}/t/{code}/"


def my_seat(page):
    return page.locator("#room-seats li").filter(has=page.get_by_text("You", exact=True))


def test_logging_in_from_an_invite_with_one_wrong_password_ends_at_that_table(site, new_page, name):
    with_account(new_page(), site, name)
    page, link = new_page(), invite(site)
    page.goto(link)
    page.get_by_role("textbox", name="Your name").fill("Just looking")
    press(page, "Join")
    expect(my_seat(page)).to_contain_text("Just looking")

    from_menu(page, "Log in")
    page.get_by_label("Yes. Move it all").check()
    log_in(page, name, "not this one")
    expect(page.get_by_role("alert")).to_contain_text("do not match")
    log_in(page, name.upper(), PASSWORD)
    expect(page).to_have_url(link)
    expect(my_seat(page)).to_contain_text(name)


def test_signing_up_from_an_invite_ends_at_that_table(site, new_page, name):
    page, link = new_page(), invite(site)
    page.goto(link)
    from_menu(page, "Log in")
    follow(page, "Sign up")
    sign_up(page, "\u200b")
    expect(page.get_by_role("alert")).to_contain_text("visible character")
    sign_up(page, name)
    expect(page).to_have_url(link)
    press(page, "Join")
    expect(my_seat(page)).to_contain_text(name)


def test_logging_out_in_another_tab_takes_the_hand_away(site, new_page, name):
    page = with_account(new_page(), site, name)
    press(page, "Play now")
    table = TablePage(page)
    expect(table.cards.first).to_be_visible()

    other_tab = page.context.new_page()
    other_tab.goto(f"{site.url}/account/")
    press(other_tab, "Log out")
    expect(page.get_by_text("You are watching. Hands stay hidden.")).to_be_visible()
    expect(table.cards).to_have_count(0)
    expect(table.sleep_button).to_be_hidden()


@pytest.fixture
def check(assert_accessible):
    """The page with this heading fits the screen, and axe finds nothing in either theme."""

    def check_page(page, heading):
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["width"]
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            assert_accessible(page)

    return check_page


def test_a_guest_signs_up_and_uses_the_account_page_on_a_small_phone(site, new_page, name, check):
    page = new_page(viewport=SMALL_PHONE, reduced_motion="reduce")
    page.goto(site.url)
    press(page, "Play now")
    expect(page).to_have_url(re.compile("/t/"))
    page.goto(f"{site.url}/account/")
    check(page, "Your account")
    follow(page, "Log out")
    check(page, "Log out")
    page.get_by_role("main").get_by_role("link", name="Sign up").click()
    check(page, "Sign up")
    sign_up(page, name)

    from_menu(page, name)
    press(page, "Make a token")
    check(page, "Your new token")
    token = page.locator(".secret").inner_text()
    assert program.api(site, "POST", "tables", token, json={"seats": 2}).status_code == 201
    page.reload()
    expect(page.get_by_text("That token has already been made")).to_be_in_viewport()
    follow(page, "Done")
    check(page, "Your account")
    follow(page, "Change your password")
    expect(page.get_by_label("Revoke my tokens too")).not_to_be_checked()
    check(page, "Change your password")
    follow(page, "Cancel")
    press(page, "Revoke")
    expect(page.get_by_text("The token has been revoked.")).to_be_visible()
    assert program.api(site, "POST", "tables", token, json={"seats": 2}).status_code == 401

    for change in ("Change your name", "Change your e-mail"):
        follow(page, change)
        check(page, change)
        follow(page, "Cancel")
    follow(page, "Delete my account")
    check(page, "Delete your account")
    fill(page, {"Password": PASSWORD})
    press(page, "Delete my account")
    expect(page.get_by_text("Your account has been deleted.")).to_be_visible()
    assert token not in site.log_text()
    assert PASSWORD not in site.log_text()


def test_a_forgotten_password_is_mended_by_the_operators_link(site, new_page, name, check):
    with_account(new_page(), site, name)
    page = new_page(viewport=SMALL_PHONE, reduced_motion="reduce")
    page.goto(f"{site.url}/login/?next=/history/")
    log_in(page, name, "what was it?")
    expect(page.get_by_role("alert")).to_be_visible()
    check(page, "Log in")
    follow(page, "Forgot your password?")
    check(page, "Forgot your password?")

    link = site.url + site.manage("resetlink", name).strip()
    page.goto(link)
    check(page, "Choose a new password")
    fill(page, {"New password": NEW_PASSWORD, "New password again": NEW_PASSWORD})
    press(page, "Save and log in")
    expect(page).to_have_url(f"{site.url}/history/")
    expect(page.get_by_role("banner").get_by_role("link", name=name)).to_be_visible()
    page.goto(link)
    check(page, "This link no longer works")
    assert link.partition("key=")[2] not in site.log_text()
