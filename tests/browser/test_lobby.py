"""The home page and the waiting room, live."""

import re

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
    link,
    more_ways,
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


def test_play_now_puts_cards_in_a_visitors_hand_and_home_leads_back(site, new_page):
    page = new_page()
    page.goto(site.url)
    button(page, "Play now").click()
    expect(TablePage(page).cards.nth(3)).to_be_visible()
    table = page.url

    link(page, "Home").click()
    link(page, "Back to your match").click()
    expect(page).to_have_url(table)


def test_a_tap_on_a_games_picture_deals_it(site, new_page):
    page = new_page()
    page.goto(site.url)
    button(page, "Play Pig").locator("img").click()
    expect(TablePage(page).cards.nth(3)).to_be_visible()
    link(page, "Home").click()
    expect(page.locator("#own-tables")).to_contain_text("Pig")


def test_a_quick_match_counts_down_whatever_the_devices_clock_says(site, new_page):
    page = new_page()
    page.clock.set_system_time("2001-01-01")
    page.goto(site.url)
    more_ways(page)
    button(page, "Quick match").click()
    seconds = page.get_by_role("timer").locator("b")
    expect(seconds).to_have_text(re.compile(r"^(1[0-5]|[1-9])$"))
    expect(seconds).not_to_have_text(seconds.inner_text())


def test_the_public_list_changes_under_a_half_typed_code(site, new_page):
    visitor, host, name = new_page(), new_page(), unused_name("Ada")
    visitor.goto(site.url)
    visitor.get_by_label("Table code").fill("K7Q")

    open_table(host, site, name, public=True)
    row = visitor.get_by_role("listitem").filter(has_text=name)
    expect(row).to_contain_text("1 of 3 seats")
    add_bot(host, "Easy", seat=2)
    expect(row).to_contain_text("2 of 3 seats")
    button(host, "Leave the table").click()
    expect(row).to_have_count(0)

    visitor.keyboard.type("X2M")
    expect(visitor.get_by_label("Table code")).to_have_value("K7QX2M")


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


def test_home_keeps_up_with_ones_own_table_and_offers_no_stale_list(site, new_page):
    home = new_page(expected_errors=["ERR_FAILED", "htmx:"])
    invite = open_table(home, site, "Ada")
    open_table(new_page(), site, "Bob", public=True)
    home.route("**/tables/", lambda route: route.abort())
    home.goto(site.url)
    token = home.locator("[name=csrfmiddlewaretoken]").first.input_value()
    home.request.post(f"{invite}start/", form={"csrfmiddlewaretoken": token, "fill": "on"})
    expect(home.locator("#stale")).to_contain_text("Trying again")
    expect(home.locator("#public-tables")).to_be_hidden()

    home.unroute("**/tables/")
    expect(home.locator("#public-tables")).to_be_visible()
    expect(home.locator("#own-tables")).to_contain_text("In play")


def test_a_guest_joins_from_a_pushed_list_without_having_fetched_it(site, new_page):
    visitor, host, name = new_page(), new_page(), unused_name("Ada")
    open_table(visitor, site, "Bob")
    button(visitor, "Leave the table").click()
    expect(visitor.locator("#own-tables")).to_be_attached()
    visitor.goto(site.url)
    expect(visitor.locator("#own-tables")).to_be_hidden()
    asked = []
    visitor.on("request", lambda request: asked.append(request.url))

    open_table(host, site, name, public=True)
    join_button = visitor.get_by_role("listitem").filter(has_text=name).get_by_role("button")
    expect(join_button).to_be_visible()
    assert [url for url in asked if url.endswith("/tables/")] == []

    join_button.click()
    expect(seats(host).nth(1)).to_contain_text("Bob")


def test_the_italian_header_of_a_guest_takes_two_rows_at_320_px(site, new_page):
    page = new_page(viewport={"width": 320, "height": 568})
    open_table(page, site, "Ada")
    page.context.add_cookies([{"name": "sleep_language", "value": "it", "url": site.url}])
    page.goto(f"{site.url}/rules/")
    expect(link(page, "Accedi")).to_be_visible()
    boxes = [each.bounding_box() for each in page.locator(".masthead a").all()]
    assert len({round((box["y"] + box["height"] / 2) / 10) for box in boxes}) == 2
    assert max(box["x"] + box["width"] for box in boxes) <= 320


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
    add_bot(host, "Easy", seat=3)
    expect(seats(host)).to_contain_text(["Ada", "Bob", "Dormouse"])
    host.get_by_text("Give a head start").click()
    button(host.get_by_role("group", name="Bob"), "1 s").click()
    expect(seats(host).nth(1)).to_contain_text("1 s head start")
