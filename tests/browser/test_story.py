"""The product's main job, from signing up to finding the match in history and stats."""

from playwright.sync_api import expect

from tests.browser.lobby import (
    add_bot,
    button,
    code_of,
    from_menu,
    link,
    open_table,
    sign_up,
    unused_name,
)
from tests.browser.table_page import play_match


def test_two_people_sign_up_meet_play_with_a_bot_and_find_the_match(site, new_page, short_rounds):
    short_rounds(seats=3)
    ada, bob = new_page(), new_page(viewport={"width": 390, "height": 844})
    names = {ada: unused_name("Ada"), bob: unused_name("Bob")}
    for page, name in names.items():
        page.goto(site.url)
        sign_up(page, name)

    # Bob stays on the home page, and sees Ada's table appear.
    open_table(ada, site, public=True)
    button(bob.get_by_role("listitem").filter(has_text=names[ada]), "Join").click()
    expect(ada.locator("#room-seats")).to_contain_text(names[bob])
    add_bot(ada, "Hard", seat=3)
    button(ada, "Start").click()
    play_match(ada, bob)

    code = code_of(ada)
    record = ada.request.get(f"{site.url}/api/v1/matches/{code}")
    for seat, (page, rival) in enumerate([(ada, bob), (bob, ada)]):
        expect(page.locator(".standings tbody tr")).to_have_count(3)
        link(page, "Home").click()
        from_menu(page, "History")
        match = page.locator(".matches > li")
        expect(match).to_contain_text([names[rival]])
        expect(match).to_contain_text("Shared win" if seat in record.json()["winners"] else "Lost")
        link(page, "Stats").click()
        expect(page.locator(".stats")).to_contain_text(names[rival])
