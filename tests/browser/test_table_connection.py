"""A line that is slow, dead or refused, and a phone that is left alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.scripted_table import HAND, ScriptedTable, make_view, passed, race

WAKE_LOCK = """
window.locks = [];
navigator.wakeLock.request = async () => {
  const lock = Object.assign(new EventTarget(), { released: false });
  lock.release = () => { lock.released = true; lock.dispatchEvent(new Event("release")); };
  locks.push(lock);
  return lock;
};
"""


@pytest.fixture
def table(site, new_page):
    page = new_page(reduced_motion="reduce")
    page.add_init_script(WAKE_LOCK)
    table = ScriptedTable(page, site, stopped_clock=True)
    table.give("2D")
    return table


def state(table):
    return table.page.locator(".connection-state").text_content()


def sockets(table):
    return table.page.evaluate("sockets.length")


def press(table, *keys):
    for key in keys:
        table.page.keyboard.press(key)
    table.next_frame()


def test_a_quiet_table_stays_connected_and_shows_its_round_trip(table):
    opened = sockets(table)
    table.page.clock.run_for(20_000)
    assert (state(table), sockets(table)) == ("Connected", opened)
    expect(table.page.locator(".round-trip")).to_have_text("0 ms")


def test_a_dead_line_shows_within_five_seconds_and_no_old_press_is_played_later(table):
    table.page.evaluate("sockets.at(-1).dead = true")
    press(table, "5", "Enter", "4", "Enter")
    table.page.clock.run_for(4900)
    assert state(table) == "Reconnecting…"
    table.page.clock.run_for(200)
    press(table, "1", "Enter", "s")

    table.give("9H", round=2)
    assert state(table) == "Connected"
    assert table.hand() == [*HAND, "9H"]
    table.page.clock.run_for(2000)
    assert table.sent() == [passed("2D")]


def test_tries_slow_down_but_stay_quick_enough_for_a_restarting_server(table):
    waits = []
    for _ in range(6):
        before, waited = sockets(table), 0
        table.page.evaluate("sockets.at(-1).onclose({ code: 4503 })")
        while sockets(table) == before:
            table.page.clock.run_for(150)
            waited += 150
        waits.append(waited)
    assert waits == [150, 300, 600, 1050, 1050, 1050]


def test_a_move_is_sent_again_while_storage_is_unavailable(table):
    press(table, "5", "Enter")
    table.refuse("unavailable")
    table.page.clock.run_for(500)
    assert table.sent() == [passed("2D")] * 2
    assert table.hand() == HAND

    table.show(**race(passes=3))
    press(table, "s")
    table.refuse("unavailable")
    table.page.clock.run_for(500)
    first, second = table.sent()[2:]
    assert first == second

    table.refuse("unavailable")
    table.show(redealt="outage")
    table.page.clock.run_for(500)
    assert len(table.sent()) == 4
    expect(table.stage).to_contain_text("The server stalled in the race, so this round was dealt")


def test_a_crowded_table_names_its_limit_and_a_lost_one_is_given_up(table):
    table.hang_up()
    table.page.clock.run_for(200)
    limit = "A table can have 200 watchers."
    table.deliver({"type": "refused", "id": None, "code": "rate_limited", "message": limit})
    table.hang_up(4429)
    expect(table.page.get_by_role("alert")).to_have_text(limit)

    table.page.clock.run_for(13_000)
    table.hang_up(4404)
    opened = sockets(table)
    table.page.clock.run_for(60_000)
    expect(table.page.get_by_role("alert")).to_have_text("This table no longer exists.")
    assert sockets(table) == opened


def test_the_screen_stays_on_until_the_match_is_over(table):
    held = "locks.map((lock) => !lock.released)"
    table.page.clock.run_for(60_000)
    assert table.page.evaluate(held) == [True]
    table.page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    assert table.page.evaluate(held) == [False, True]
    table.deliver(make_view(phase="over"))
    assert table.page.evaluate(held) == [False, False]


def test_a_player_marked_away_is_told_and_can_take_the_seat_back(table):
    table.show(passes=3, seat_changes={0: {"away": True}})
    expect(table.seat(0)).to_contain_text("Away")
    table.page.get_by_role("button", name="I’m back").press("Enter")
    assert table.sent() == [{"type": "ready", "round": 1}]
    table.refuse("wrong_phase")
    table.show(passes=3)
    assert table.page.locator(".table-news").text_content() == ""
    assert table.prompt.text_content() == "Collect four of a kind."
