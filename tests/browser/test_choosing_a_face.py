"""Choosing a face, from a waiting room and back."""

import re

from playwright.sync_api import expect

from tests.browser.lobby import button, join, link, open_seat, open_table, seats
from tests.browser.scripted_table import PHONE


def test_a_guest_changes_face_from_the_waiting_room_and_the_host_sees_it(
    site, new_page, assert_accessible
):
    ada, bo = new_page(), new_page(**PHONE)
    invite = open_table(ada, site, "Ada")
    bo.goto(invite)
    join(bo, "Bo")
    head = seats(ada).nth(1).locator(".face use").first
    given = head.get_attribute("href")
    name, face = ("Cat", 10) if given.endswith("#person-9") else ("Dragon", 9)

    open_seat(bo, 2)
    link(bo, "Change face").click()
    expect(bo.get_by_role("heading", name="Choose your face")).to_be_visible()
    assert_accessible(bo)
    assert bo.evaluate("document.documentElement.scrollWidth") == 320
    button(bo, name).click()
    expect(bo).to_have_url(invite)
    expect(head).to_have_attribute("href", re.compile(f"#person-{face}$"))
