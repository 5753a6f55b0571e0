"""A whole lesson: the wall, the teacher's phone, a single pupil and a pair, among programs."""

import re

from playwright.sync_api import expect

from harness.client import guest, post
from harness.entrants import sheet_of
from tests.browser.lobby import button, link, more_ways, sign_up
from tests.browser.table_page import TablePage
from tests.gatherings.tournaments.test_in_a_browser import (
    A_MATCH_MS,
    AT_A_TABLE,
    PHONE,
    TIMING,
    WALL,
    fits,
    programs_playing,
)

LIST = "Ada Byron\nBo Diddley\nCy Young\nDot Cotton\nEli Whitney\nUma Patel\nUma Rossi"


def open_a_game(teacher, server):
    teacher.goto(server.url)
    sign_up(teacher, "Ms Hill")
    more_ways(teacher)
    link(teacher, "Your class list").click()
    teacher.get_by_label("Paste your list").fill(LIST)
    button(teacher, "Show the names").click()
    teacher.get_by_label("Name of the class").fill("4B")
    button(teacher, "Save the class").click()
    teacher.locator("[name=deck]").select_option("sums")
    teacher.locator("[name=minutes]").select_option("5")
    button(teacher, "Play").click()
    return teacher.locator(".way-in-code").inner_text()


def tap(device, server, code, *names):
    device.goto(server.url)
    device.locator("[name=code]").fill(code)
    device.keyboard.press("Enter")
    for name in names:
        device.get_by_label(name, exact=True).check()
    button(device, f"Play as {' & '.join(names)}").click()
    expect(device.locator(".own-name")).to_have_text(" & ".join(names))


def enter_programs(server, code, names):
    ids = {each["name"]: each["id"] for each in sheet_of(server, code)["free"]}
    tokens = [guest(server) for _ in names]
    for name, token in zip(names, tokens, strict=True):
        post(server, f"tournaments/{code}/join", token, pupils=[ids[name]])
    return tokens


def test_a_lesson_from_a_pasted_list_to_the_report(start_server, new_page, assert_accessible):
    server = start_server(SLEEP_TIMING=TIMING)
    wall = new_page(viewport=WALL)
    code = open_a_game(wall, server)
    phone = new_page(viewport=PHONE, storage_state=wall.context.storage_state())
    phone.goto(f"{server.url}/tournaments/{code}/")
    ada, pair = new_page(viewport=PHONE), new_page(viewport=PHONE)
    tap(ada, server, code, "Dot")
    button(ada, "Not you?").click()
    tap(ada, server, code, "Ada")
    tap(pair, server, code, "Bo", "Cy")
    tokens = enter_programs(server, code, ["Dot", "Eli", "Uma P."])
    expect(phone.locator(".missing")).to_have_text("Uma R.")
    assert_accessible(phone)

    with programs_playing(server, code, tokens):
        button(phone, "Start the game").click()
        for device in (ada, pair):
            expect(device).to_have_url(AT_A_TABLE)
            expect(device.locator(".hand-card").first).to_be_attached()
        for device in (ada, pair):
            TablePage(device).play_on()
        expect(wall.locator(".orders")).to_have_css("opacity", "0")
        a_few_rounds_on = re.compile("Round [4-9]")
        expect(wall.locator(".round")).to_have_text(a_few_rounds_on, timeout=A_MATCH_MS)
        phone.get_by_text("End early").click()
        button(phone, "Yes, end it").click()
        for page in (wall, phone, ada, pair):
            expect(page.locator("#total")).to_contain_text("Together you made", timeout=A_MATCH_MS)

    expect(wall.locator(".podium bdi")).to_have_count(3)
    expect(pair.locator("h2 bdi")).to_have_text(["Bo", "Cy"])
    assert fits(pair)
    assert_accessible(pair)
    link(phone, "Who needs help with what").click()
    expect(phone.get_by_role("rowheader", name="Bo")).to_contain_text("*")
    assert fits(phone)
    assert_accessible(phone)
