"""Browsers at a table of a real server."""

import json

import pytest
from playwright.sync_api import expect

from harness.processes import PATIENCE, wait_until
from harness.server import QUICK_BOTS
from tests.browser.lobby import (
    add_bot,
    button,
    join,
    link,
    open_table,
    sign_up,
    unused_name,
)
from tests.browser.table_page import TablePage, play_match

CALM = {"reduced_motion": "reduce", "viewport": {"width": 360, "height": 640}}
MAY_LOSE_ITS_SERVER = ["WebSocket", "ERR_CONNECTION_REFUSED"]


def start(host):
    button(host, "Start").click()


def seat_people(site, new_page, *names, size=None, **options):
    """Everybody's page at a table that has started, the host's first."""
    pages = [new_page(**CALM, **options) for _ in names]
    invite = open_table(pages[0], site, names[0], size=size or len(names))
    for page, name in zip(pages[1:], names[1:], strict=True):
        page.goto(invite)
        join(page, name)
    for seat in range(len(names), size or 0):
        add_bot(pages[0], "Hard", seat + 1)
    start(pages[0])
    tables = [TablePage(page) for page in pages]
    for table in tables:
        table.wait_for("passing")
    return tables


def one_finish(tables):
    """The lanes of a photo finish that all see alike, and in which one seat is caught."""
    for table in tables:
        table.wait_for("over")
        expect(table.page.locator(".lane.caught")).to_have_count(1)
    lanes = [table.page.locator(".lane").all_text_contents() for table in tables]
    assert lanes == [lanes[0]] * len(tables)
    return lanes[0]


class Line:
    """Stands between a page and its server, and can swallow or hold back what passes."""

    def __init__(self, page):
        self.page = page
        self.dead = False
        self.held_calls = None
        page.route_web_socket("**/ws/v1/tables/*", self._connect)

    def _connect(self, browser):
        if self.dead:
            return browser.close()
        server = self.server = browser.connect_to_server()

        def upward(text):
            if self.held_calls is not None and json.loads(text)["type"] == "call":
                self.held_calls[self.page] = (server, text)
            elif not self.dead:
                server.send(text)

        browser.on_message(upward)
        server.on_message(lambda text: self.dead or browser.send(text))


def test_a_first_visit_is_light_and_the_waiting_room_becomes_the_table(site, new_page):
    host, friend = new_page(), new_page()
    friend.goto(open_table(host, site, "Ada", size=2), wait_until="networkidle")
    sizes = "performance.getEntries().map((entry) => entry.transferSize ?? 0)"
    assert 30_000 < sum(friend.evaluate(sizes)) <= 120_000
    files = friend.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    assert len([file for file in files if file.endswith((".js", ".css"))]) <= 18  # Six at a time.

    join(friend, "Bo")
    friend.evaluate("window.sameDocument = true")
    start(host)
    expect(TablePage(friend).cards.first).to_be_visible()
    assert friend.evaluate("window.sameDocument")


def test_a_match_by_keyboard_alone_with_a_race_between_two_browsers_and_a_rematch(
    site, new_page, short_rounds
):
    short_rounds(seats=3)
    ada, bo = seat_people(site, new_page, "Ada", "Bo", size=3)
    bo.play_on()
    wait_until(lambda: ada.move() == "over", "the end of the match", timeout=4 * PATIENCE)
    assert len(one_finish([ada, bo])) == 3

    expect(ada.page.locator(".outcome")).to_be_focused()
    ada.page.keyboard.press("Tab")
    expect(button(ada.page, "Play again")).to_be_focused()
    ada.page.keyboard.press("Enter")
    link(bo.page, "Join the next match").click()
    for table in (ada, bo):
        expect(table.page.get_by_role("heading", name="Rematch")).to_be_visible()
    assert ada.page.url == bo.page.url


@pytest.mark.parametrize("game", ["Pig", "Spoons", "Donkey"])
def test_two_browsers_play_each_game_to_its_end(site, new_page, game):
    ada, bo = new_page(**CALM), new_page(**CALM)
    bo.goto(open_table(ada, site, "Ada", size=2, game=game))
    join(bo, "Bo")
    start(ada)
    for page in (ada, bo):
        expect(page.locator(".stage")).to_have_attribute("data-game", game.lower())
    play_match(ada, bo)
    verdicts = [page.locator(".outcome").text_content() for page in (ada, bo)]
    assert verdicts in (["You win!", "Ada wins"], ["Bo wins", "You win!"])


def test_three_seats_that_call_together_see_one_order_and_one_is_caught(
    site, new_page, short_rounds
):
    short_rounds(seats=3)
    lines = []

    def page_on_a_line(**options):
        page = new_page(**options)
        lines.append(Line(page))
        return page

    tables = seat_people(site, page_on_a_line, "Ada", "Bo", "Cy")
    pages = [table.page for table in tables]
    for table in tables:
        table.play_on(calling=False)
    wait_until(lambda: any(page.evaluate("wantsToCall") for page in pages), "four of a kind")
    opener = next(page for page in pages if page.evaluate("wantsToCall"))

    # The answers are held on their way, to reach the server in one burst after the opening.
    calls = {}
    for line in lines:
        line.held_calls = calls
    for page in pages:
        page.keyboard.press("s")
    # Playwright relays frames only while it is being asked something.
    wait_until(lambda: opener.title() and len(calls) == 3, "three calls")
    for line in lines:
        line.held_calls = None
    server, opening = calls.pop(opener)
    server.send(opening)
    TablePage(opener).wait_for("race")
    for server, answer in calls.values():
        server.send(answer)
    assert "no call" not in "".join(one_finish(tables))
    verdicts = [page.locator(".verdict").text_content() for page in pages]
    assert verdicts.count("You are caught") == 1


def test_after_dropped_traffic_the_present_state_comes_back(site, new_page):
    page = new_page(**CALM)
    line = Line(page)
    [table] = seat_people(site, lambda **_: page, "Ada", size=2)
    expect(table.cards).to_have_count(5)
    hand = sorted(table.hand())
    state = page.locator(".connection-state")

    line.dead = True
    page.keyboard.type("1\n")
    expect(state).to_have_text("Reconnecting…")
    line.dead = False
    expect(state).to_have_text("Connected")
    expect(table.cards).to_have_count(5)
    assert sorted(table.hand()) == hand


def test_a_match_waits_for_a_locked_phone_which_comes_back_to_its_seat(site, new_page):
    page, watcher = new_page(**CALM), TablePage(new_page(**CALM))
    line = Line(page)
    [table] = seat_people(site, lambda **_: page, "Ada", size=2)
    expect(table.cards).to_have_count(5)
    hand = sorted(table.hand())
    watcher.page.goto(page.url)

    line.dead = True
    line.server.close()
    expect(watcher.seat(0)).to_contain_text("Offline")
    expect(watcher.stage).to_contain_text("Everybody is away, so the match is paused.")
    line.dead = False
    expect(watcher.seat(0)).not_to_contain_text("Offline")
    page.reload()
    expect(table.cards).to_have_count(5)
    assert sorted(table.hand()) == hand
    expect(table.seat(0)).to_contain_class("you")


def test_after_a_restart_the_table_says_why_it_dealt_again(start_server, new_page):
    server = start_server(SLEEP_TIMING=QUICK_BOTS)
    [table] = seat_people(server, new_page, "Ada", size=2, expected_errors=MAY_LOSE_ITS_SERVER)
    server.kill()
    expect(table.page.locator(".connection-state")).to_have_text("Reconnecting…")
    server.start()
    expect(table.stage).to_contain_text("The server restarted, so this round was dealt again.")
    expect(table.prompt).to_have_text("Your turn: choose a card.")


@pytest.fixture
def pair(site, new_page):
    return seat_people(site, new_page, "Ada", "Bo")


def test_the_host_pauses_resumes_and_ends_with_a_big_screen_looking_on(pair):
    host, friend = pair
    screen = TablePage(host.page.context.new_page())
    screen.page.goto(host.page.url + "screen/")
    screen.wait_for("passing")
    expect(screen.page.locator(".card-face")).to_have_count(0)
    expect(screen.page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)

    friend.page.get_by_label("Menu", exact=True).click()
    expect(friend.page.get_by_text("1 person is watching.")).to_be_visible()
    expect(friend.page.get_by_text("Pause the match")).to_be_hidden()
    host.choose_from_menu("Pause the match")
    for table in (friend, screen):
        expect(table.page.locator(".dial-news")).to_have_text("Paused")
    expect(button(friend.page, "Resume")).to_have_count(0)
    button(host.page, "Resume").click()
    expect(friend.page.locator(".piles")).to_be_visible()

    friend.page.get_by_label("React", exact=True).click()
    button(friend.page, "Yawn").click()
    expect(host.page.locator(".announcer").first).to_contain_text("Bo reacts: Yawn")

    host.choose_from_menu("End the match", "Yes, end it")
    for table in (host, friend, screen):
        expect(table.page.locator(".outcome")).to_have_text("The match was abandoned")
    button(friend.page, "Play again").click()
    screen.wait_for("lobby")
    assert screen.page.url == friend.page.url + "screen/"


def test_a_guest_in_another_browser_gets_the_away_seat_from_the_host(pair, new_page):
    host, friend = pair
    friend.choose_from_menu("Leave the table", "Yes, leave")
    expect(host.seat(1)).to_contain_text("Away")

    returning = TablePage(new_page(**CALM))
    returning.page.goto(host.page.url)
    returning.page.get_by_role("textbox", name="Name at the table").fill("Bo again")
    button(returning.page, "Ask for the seat of Bo").click()
    expect(returning.page.get_by_text("Ada has been asked.")).to_be_visible()
    expect(returning.cards).to_have_count(0)

    expect(host.stage).to_contain_text("Bo again asks for the seat of Bo.")
    button(host.page, "Allow").click()
    expect(returning.cards.first).to_be_visible()
    expect(host.seat(1)).not_to_contain_text("Away")


def test_a_guest_is_refused_and_then_let_back_in_in_the_waiting_room(site, new_page):
    host, old, new = (new_page(**CALM) for _ in range(3))
    invite = open_table(host, site, "Ada", size=2)
    old.goto(invite)
    join(old, "Bo")
    old.goto("about:blank")
    new.goto(invite)
    new.locator("#lobby").get_by_text("Is one of these seats yours?").click()
    new.get_by_role("textbox", name="Name at the table").fill("Bo")
    button(new, "Ask for the seat of Bo").click()
    button(host, "Refuse").click()
    expect(new.get_by_text("Your request for the seat was refused.")).to_be_visible()

    new.locator("#lobby").get_by_text("Is one of these seats yours?").click()
    button(new, "Ask for the seat of Bo").click()
    button(host, "Allow").click()
    expect(new.locator("#leave-room")).to_be_visible()
    old.goto(invite)
    expect(old.get_by_text("Your seat has moved to another phone")).to_be_visible()


def test_the_tables_forms_still_work_after_signing_up_in_another_tab(site, new_page):
    [table] = seat_people(site, new_page, "Ada", size=2)
    other_tab = table.page.context.new_page()
    other_tab.goto(site.url)
    sign_up(other_tab, unused_name("Ada"))
    table.choose_from_menu("Leave the table", "Yes, leave")
    expect(button(table.page, "Play now")).to_be_visible()
