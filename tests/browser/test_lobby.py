"""The waiting room, live."""

import pytest
from playwright.sync_api import expect

from tests.browser.lobby import (
    PASSWORD,
    add_bot,
    button,
    choose,
    choose_game,
    from_menu,
    join,
    name_field,
    open_seat,
    open_table,
    seats,
    sign_up,
    unused_name,
)
from tests.browser.table_page import TablePage


@pytest.fixture
def host(site, new_page):
    """A guest called Ada, alone at a private table of three."""
    page = new_page()
    open_table(page, site, "Ada")
    return page


@pytest.fixture
def friend(host, new_page):
    """A stranger who has opened Ada's link."""
    page = new_page()
    page.goto(host.url)
    return page


def test_logging_in_from_an_invite_ends_at_the_table_after_a_wrong_password(site, host, new_page):
    page, name = new_page(), unused_name("Bob")
    page.goto(site.url)
    sign_up(page, name)
    page.context.clear_cookies()

    page.goto(host.url)
    from_menu(page, "Log in")
    page.get_by_label("Name", exact=True).fill(name)
    for password in ("not the password", PASSWORD):
        page.get_by_label("Password", exact=True).fill(password)
        with page.expect_navigation():
            button(page, "Log in").click()
    expect(page).to_have_url(host.url)
    join(page)
    expect(seats(host).nth(1)).to_contain_text(name)


def test_join_stays_under_a_finger_when_the_host_goes_offline(host, friend, new_page):
    join(friend, "Bo")  # With somebody to take over, there is a countdown too.
    late = new_page(viewport={"width": 320, "height": 568})
    late.goto(host.url)
    place = button(late, "Join").bounding_box()
    host.goto("about:blank")
    expect(late.locator("#lobby .table-notice")).to_contain_text("is offline")
    expect(late.locator("#lobby").get_by_text("Is one of these seats yours?")).to_be_visible()
    assert button(late, "Join").bounding_box() == place
    join(late, "Cy")


def test_other_peoples_changes_cost_nobody_their_typing_or_focus(host, friend):
    name_field(friend).fill("Bo")
    add_bot(host, "Easy", seat=2)
    add_bot(host, "Hard", seat=3)
    expect(friend.get_by_text("Every seat is taken.")).to_be_visible()
    open_seat(host, 2)
    button(host, "Remove Dormouse").click()
    expect(friend.get_by_text("1 seat is free.")).to_be_visible()
    friend.keyboard.type("b")
    expect(name_field(friend)).to_have_value("Bob")
    expect(host.locator("#room-seats")).to_be_focused()

    host.get_by_text("Change game or seats").click()
    choose_game(host, "Pig")
    join(friend)
    expect(seats(host).nth(1)).to_contain_text("Bob")
    host.keyboard.press("ArrowRight")
    button(host, "Save the setup").click()
    expect(friend.locator("#room-terms")).to_contain_text("Spoons")


def test_a_head_start_shows_to_all_and_the_hosts_controls_stay_open(host, friend):
    join(friend, "Bob")
    expect(friend.get_by_text("Give a head start")).to_be_hidden()
    host.get_by_text("Give a head start").click()
    for step in ("0.4 s", "1.5 s"):
        press = button(host.get_by_role("group", name="Bob"), step)
        press.click()
        expect(seats(friend).nth(1)).to_contain_text(f"{step} head start")
        expect(press).to_have_attribute("aria-pressed", "true")
        expect(press).to_be_focused()


def test_a_double_tap_on_join_is_sent_once(host, friend):
    name_field(friend).fill("Bob")
    sent = button(friend, "Join").evaluate("""(join) => {
      const sent = [];
      addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
      join.click();
      join.click();
      return sent;
    }""")
    assert sent == [True, False]
    for page in (host, friend):
        expect(seats(page)).to_contain_text(["Ada", "Bob", "Free seat"])
    expect(button(friend, "Join")).to_have_count(0)


def test_the_first_message_brings_in_a_friend_who_joined_before_it(host, friend):
    held = []
    host.route("**/table/live.js", lambda route: held.append(route))
    host.reload(wait_until="commit")
    expect(seats(host).nth(1)).to_contain_text("Free seat")

    join(friend, "Bob")
    expect(seats(host).nth(1)).to_contain_text("Free seat")
    (script,) = held
    script.continue_()
    expect(seats(host).nth(1)).to_contain_text("Bob")
    expect(host.get_by_text("You are the host.")).to_be_visible()


def test_when_the_host_leaves_another_takes_over_and_all_are_told(host, friend, new_page):
    join(friend, "Bob")
    watcher = new_page()
    watcher.goto(host.url)
    button(host, "Leave the table").click()

    expect(watcher.get_by_role("status").get_by_text("The host is Bob.")).to_be_visible()
    expect(friend.get_by_role("status").get_by_text("You are the host.")).to_be_visible()
    button(friend, "Start with bots").click()
    expect(TablePage(friend).cards.nth(3)).to_be_visible()


def test_a_removed_person_is_told_at_once(host, friend):
    join(friend, "<b>Bob")
    expect(seats(host).nth(1)).to_contain_text("Bob")
    open_seat(host, 2)
    host.evaluate("document.querySelector('.sitters [open]').dataset.drawn = 'before'")
    address = friend.url
    friend.goto("about:blank")
    expect(host.locator("[data-drawn=before]")).to_have_count(0)  # The question outlives a redraw.
    friend.goto(address)
    button(host, "Remove <b>Bob").click()
    expect(friend.get_by_text("The host has removed you")).to_be_visible()
    button(host, "Let back in").click()
    join(friend)
    expect(button(friend, "Join")).to_have_count(0)


def test_the_host_renames_a_guest_in_their_seat_while_others_arrive(host, friend, new_page):
    join(friend, "Bob")
    expect(seats(host).nth(1)).to_contain_text("Bob")
    open_seat(host, 2)
    host.get_by_label("New name").fill("W" * 25)
    button(host, "Rename").click()
    expect(seats(host).nth(1).get_by_role("alert")).to_contain_text("at most 24")
    host.get_by_label("New name").fill("Rob")

    late = new_page()
    late.goto(host.url)
    join(late, "Cy")
    expect(seats(host).nth(2)).to_contain_text("Cy")
    expect(seats(host).nth(1).get_by_role("alert")).to_contain_text("at most 24")
    host.keyboard.type("in\n")
    expect(seats(friend).nth(1)).to_contain_text("Robin You")
    expect(button(host, "Rename")).to_have_count(0)


def test_the_controls_still_work_after_signing_up_in_another_tab(site, host):
    tab, name = host.context.new_page(), unused_name("Ada")
    tab.goto(site.url)
    sign_up(tab, name)
    host.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(host.get_by_text("You are the host.")).to_be_visible()
    expect(seats(host).first).to_contain_text(name)
    button(host, "Start with bots").click()
    expect(TablePage(host).cards.nth(3)).to_be_visible()


def test_the_seat_is_kept_after_logging_in_from_another_tab(site, host, new_page):
    elsewhere, name = new_page(), unused_name("Ada")
    elsewhere.goto(site.url)
    sign_up(elsewhere, name)

    tab = host.context.new_page()
    tab.goto(f"{site.url}/login/")
    tab.get_by_label("Name", exact=True).fill(name)
    tab.get_by_label("Password", exact=True).fill(PASSWORD)
    tab.get_by_label("Yes. Move it all").check()
    button(tab, "Log in").click()
    expect(tab.locator(".account-links")).to_contain_text(name)
    host.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(seats(host).first).to_contain_text(f"{name} You")
    button(host, "Start with bots").click()
    expect(TablePage(host).cards.nth(3)).to_be_visible()


def test_logging_out_in_another_tab_takes_the_hand_away(site, host):
    table = TablePage(host)
    button(host, "Start with bots").click()
    expect(table.cards.nth(3)).to_be_visible()

    tab = host.context.new_page()
    tab.goto(f"{site.url}/logout/")
    button(tab, "Log out").click()
    expect(host.get_by_text("You are watching")).to_be_visible()
    expect(table.cards).to_have_count(0)
    expect(table.sleep_button).to_be_hidden()


def test_a_press_that_does_not_get_through_says_so(site, new_page):
    page = new_page(expected_errors=["ERR_FAILED", "htmx:"])
    open_table(page, site, "Ada")
    page.route("**/add-bot/", lambda route: route.abort(), times=1)
    open_seat(page, 2)
    button(page, "Add bot: Easy, seat 2").click()
    expect(page.locator("#stale")).to_contain_text("That did not work")
    button(page, "Add bot: Easy, seat 2").click()
    expect(seats(page).nth(1)).to_contain_text("Easy bot")
    expect(page.locator("#stale")).to_be_empty()


def test_back_and_then_create_leads_to_the_same_table(host):
    invite = host.url
    host.go_back()
    choose(host, "Seats", 4)
    button(host, "Create table").click()
    expect(seats(host)).to_have_count(4)
    assert host.url == invite


def test_a_room_that_missed_a_refresh_says_so_and_catches_up(site, new_page):
    host, friend = new_page(expected_errors=["ERR_FAILED", "htmx:"]), new_page()
    friend.goto(open_table(host, site, "Ada"))
    host.route("**/room/", lambda route: route.abort())
    join(friend, "Bob")
    expect(host.locator("#stale")).to_contain_text("Trying again")
    host.unroute("**/room/")
    expect(seats(host).nth(1)).to_contain_text("Bob")
    expect(host.locator("#stale")).to_be_empty()


def test_copy_and_share_work_without_what_plain_http_lacks(site, host):
    invite = host.url
    host.evaluate("delete Navigator.prototype.clipboard; delete Navigator.prototype.share")
    button(host, "Copy").click()
    expect(host.locator("#invite-status")).to_have_text("Link copied.")

    host.evaluate("() => { document.execCommand = () => false; }")
    button(host, "Share").click()
    expect(host.locator("#invite-status")).to_contain_text("The link is selected")
    assert host.evaluate("getSelection().toString()") == invite

    host.goto(site.url)
    host.get_by_label("Table code").press("ControlOrMeta+v")
    button(host, "Go").click()
    expect(host).to_have_url(invite)


def test_arabic_names_never_reorder_a_line(site, new_page):
    host, friend, names = new_page(), new_page(), ["ليلى", "عمر"]
    friend.goto(open_table(host, site, names[0]))
    join(friend, names[1])
    host.goto(site.url)
    first, second = (host.locator(".company").get_by_text(name).bounding_box() for name in names)
    assert first["x"] + first["width"] <= second["x"]


def test_a_table_can_be_set_up_and_joined_without_scripts(site, new_page):
    phone = {"java_script_enabled": False, "viewport": {"width": 320, "height": 568}}
    host, friend = new_page(**phone), new_page(**phone)
    host.goto(f"{site.url}/new/")
    name_field(host).fill("Ada")
    choose(host, "Seats", 7)
    button(host, "Create table").click()
    expect(host.get_by_role("group", name="Seats").get_by_role("alert")).to_be_in_viewport()
    choose_game(host, "Donkey")
    button(host, "Create table").click()
    expect(host.locator("#room-terms")).to_contain_text("caught 6 times")
    friend.goto(host.url)
    join(friend, "Bob")
    open_seat(host, 3)
    button(host, "Add bot: Easy, seat 3").click()
    expect(seats(host).nth(2)).to_contain_text("Easy bot")
    expect(seats(host)).to_contain_text(["Ada", "Bob", "Dormouse"])
    host.get_by_text("Give a head start").click()
    button(host.get_by_role("group", name="Bob"), "1 s").click()
    expect(seats(host).nth(1)).to_contain_text("1 s head start")
