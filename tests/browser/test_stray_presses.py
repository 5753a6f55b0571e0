"""A press that was meant for one control never lands on another that has taken its place."""

import pytest
from playwright.sync_api import expect

from harness.entrants import enter, sheet_of
from tests.browser.lobby import button, link, name_field, open_table
from tests.browser.scripted_table import ScriptedTable
from tests.gatherings.tournaments.test_in_a_browser import WALL, open_on_the_wall

COUNT_SUBMITS = """() => {
  window.submits = 0;
  addEventListener("submit", () => window.submits++, true);
}"""


def stop_time(page):
    """Controls then stay new for ever, however slow this machine is. Returns the way to go on."""
    session = page.context.new_cdp_session(page)
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    return lambda: session.send("Animation.setPlaybackRate", {"playbackRate": 20})


def centre(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def is_ignored(page, press):
    page.evaluate(COUNT_SUBMITS)
    press()
    return page.evaluate("window.submits") == 0


@pytest.mark.parametrize("by", ["finger", "keyboard"])
def test_two_presses_lock_a_tournaments_door_once(site, new_page, by):
    wall = new_page(viewport=WALL)
    code = open_on_the_wall(wall, site)
    button(wall, "Lock the door").click(trial=True)  # Waits until it has settled in its place.
    spot = centre(button(wall, "Lock the door"))
    button(wall, "Lock the door").focus()

    def press():
        wall.mouse.click(*spot) if by == "finger" else wall.keyboard.press("Enter")

    go_on = stop_time(wall)
    press()
    expect(button(wall, "Open the door")).to_be_visible()
    assert is_ignored(wall, press)
    assert sheet_of(site, code)["locked"]
    go_on()
    button(wall, "Open the door").click()
    expect(button(wall, "Lock the door")).to_be_visible()


def test_a_button_that_stays_where_it_is_works_while_people_arrive(site, new_page):
    wall = new_page(viewport=WALL)
    code = open_on_the_wall(wall, site)
    button(wall, "Lock the door").click(trial=True)  # Waits until it has settled in its place.
    spot = centre(button(wall, "Lock the door"))
    stop_time(wall)
    enter(site, code, ["Ada"])
    expect(wall.locator(".ranking li")).to_have_count(1)
    assert not is_ignored(wall, lambda: wall.mouse.click(*spot))


def test_two_presses_lock_a_waiting_room_once(site, new_page):
    host = new_page()
    open_table(host, site, "Ada")
    host.get_by_text("More for the host").click()
    button(host, "Lock the table").click(trial=True)
    spot = centre(button(host, "Lock the table"))
    stop_time(host)
    host.mouse.click(*spot)
    expect(button(host, "Unlock the table")).to_be_visible()
    assert is_ignored(host, lambda: host.mouse.click(*centre(button(host, "Unlock the table"))))


def test_a_tournament_that_appears_where_play_was_does_not_take_the_press(site, new_page):
    ada = new_page()
    ada.goto(f"{site.url}/groups/new/")
    name_field(ada).fill("Ada")
    ada.locator("[name=group_name]").fill("Stray presses")
    ada.keyboard.press("Enter")
    spot = centre(button(ada, "Play"))
    other_tab = ada.context.new_page()
    other_tab.goto(site.url + link(ada, "Hold a tournament").get_attribute("href"))
    stop_time(ada)
    button(other_tab, "Open the tournament").click()
    expect(link(ada, "Go to the tournament")).to_be_visible()
    under_the_finger = "([x, y]) => document.elementFromPoint(x, y).closest('a, button')?.id"
    assert ada.evaluate(under_the_finger, spot) is None


def test_a_second_press_does_nothing_on_the_page_that_the_first_led_to(site, new_page):
    page = new_page()
    page.goto(f"{site.url}/groups/new/")
    place_a_link = """(words) => {
      const link = Object.assign(document.createElement("a"), { href: "?", textContent: words });
      Object.assign(link.style, { position: "fixed", inset: "0", zIndex: "9" });
      document.body.append(link);
    }"""
    page.evaluate(place_a_link, "A link as large as the page")
    page.evaluate("void (Date.now = () => 1e15)")  # The press then stays recent, however slow.
    stop_time(page)
    with page.expect_navigation():
        page.mouse.click(5, 5)
    name_field(page).fill("Ada")
    page.locator("[name=group_name]").fill("Stray presses")
    assert is_ignored(page, lambda: page.mouse.click(*centre(page.locator("main form button"))))


def test_two_presses_on_allow_answer_one_request_for_a_seat(site, new_page):
    page = new_page(reduced_motion="reduce")
    table = ScriptedTable(page, site)
    claims = [{"id": 1, "seat": 1, "name": "Bea"}, {"id": 2, "seat": 2, "name": "Stranger"}]
    table.show(claims=claims)
    button(page, "Allow").click()
    go_on = stop_time(page)
    table.show(claims=claims[1:])
    expect(table.stage).to_contain_text("Stranger asks")
    page.mouse.click(*centre(button(page, "Allow")))
    assert [message["claim"] for message in table.sent()] == [1]

    go_on()
    button(page, "Allow").click()
    assert [message["claim"] for message in table.sent()] == [1, 2]
