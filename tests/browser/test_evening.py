"""A whole evening: a host, guests by link and by code, a watcher, and a rematch."""

from playwright.sync_api import expect

from tests.browser.lobby import (
    add_bot,
    button,
    code_of,
    from_menu,
    join,
    link,
    open_table,
    seats,
    sign_up,
    unused_name,
)
from tests.browser.table_page import TablePage, play_match


def test_an_evening_of_two_matches_stays_with_a_guest_who_signs_up(site, new_page, short_rounds):
    short_rounds(seats=4)
    host, by_link, by_code, watcher = (new_page(reduced_motion="reduce") for _ in range(4))
    players = [host, by_link, by_code]
    host.goto(site.url)
    sign_up(host, unused_name("Ada"))
    invite = open_table(host, site, size=4)
    first = code_of(host)

    by_link.goto(invite)
    join(by_link, "Bob")
    by_code.goto(site.url)
    by_code.get_by_label("Table code").fill(f"{first[:3]} {first[3:]}".lower())
    button(by_code, "Go").click()
    join(by_code, "Cy")
    add_bot(host, "Hard", seat=4)
    button(host, "Start").click()
    TablePage(host).wait_for("passing")

    watcher.goto(invite)
    expect(watcher.get_by_text("You are watching")).to_be_visible()
    expect(TablePage(watcher).cards).to_have_count(0)
    play_match(*players)
    winners = watcher.locator(".outcome")
    expect(winners).to_contain_text("share the win")

    button(by_link, "Play again").click()
    link(host, "Join the next match").click()
    link(by_code, "Join the next match").click()
    watcher.goto(invite)
    expect(seats(host).filter(has_text="1 win")).to_have_count(3)
    expect(seats(host).filter(has_not_text="win")).to_have_count(1)
    expect(watcher.get_by_text("Join, and a bot gives you its seat.")).to_be_visible()
    second = code_of(host)
    assert code_of(watcher) == second != first
    watcher.close()
    expect(button(host, "Even it up")).to_be_visible()
    expect(button(by_link, "Even it up")).to_have_count(0)

    button(host, "Start").click()
    play_match(*players)

    link(by_link, "Home").click()
    sign_up(by_link, unused_name("Bob"))
    from_menu(by_link, "History")
    expect(by_link.locator(".matches > li")).to_have_count(2)
    for code in (first, second):
        expect(by_link.locator(f'.matches a[href="/matches/{code}/"]')).to_be_visible()
