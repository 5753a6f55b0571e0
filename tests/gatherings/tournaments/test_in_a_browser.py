"""A whole tournament: the organiser's screen and two phones, among programs."""

import asyncio
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from playwright.sync_api import expect

from harness.entrants import enter, play_tournament, sheet_of
from harness.processes import PATIENCE
from harness.server import QUICK_BOTS
from tests.browser.table_page import IS_STILL, TablePage

WALL, PHONE = {"width": 1280, "height": 720}, {"width": 320, "height": 568}
AT_A_TABLE = re.compile(r"/t/\w+/$")
A_MATCH_MS = 2000 * PATIENCE
# The organiser ends each interval, and a busy machine costs no phone its seat.
TIMING = f"{QUICK_BOTS},interval=600000,roll_call=60000,away=60000,quiet=60000"

CLIPPED = """() => [...document.querySelectorAll(".fitted, .fitted li, .fitted bdi, .way-in *")]
  .filter((part) => part.checkVisibility())
  .filter((part) => {
    const { right, bottom } = part.getBoundingClientRect();
    const isCut = part.clientWidth && part.scrollWidth > part.clientWidth + 1;
    const scrolls = part.matches(".fitted") && part.scrollHeight > part.clientHeight;
    return right > innerWidth || bottom > innerHeight || isCut || scrolls;
  })
  .map((part) => part.textContent)"""


NO_LONG_WAITS = """() => {
  const wait = setTimeout;
  window.setTimeout = (act, ms) => (ms >= 5000 ? 0 : wait(act, ms));
}"""

NEWLY_FETCHED = """() => performance.getEntriesByType("resource")
  .filter(({ name, transferSize }) => transferSize && /static.*(js|css)$/.test(name))
  .map(({ name }) => name)"""


def open_on_the_wall(wall, server, **choices):
    wall.goto(server.url)
    wall.get_by_text("More ways to play").click()
    wall.get_by_role("link", name="New tournament").click()
    for label, choice in choices.items():
        wall.locator(f"[name={label}]").select_option(choice)
    wall.get_by_label("Your name").fill("Ms Rossi")
    wall.get_by_label("Donkey").check()
    wall.get_by_role("button", name="Open the tournament").click()
    expect(wall.get_by_role("img", name="QR code")).to_be_visible()
    return wall.locator(".way-in-code").inner_text()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


class Gate(threading.Event):
    """Holds back the programs, which could end a final before the wall has opened it."""

    async def wait(self):
        await asyncio.to_thread(super().wait, PATIENCE)


@contextmanager
def programs_playing(server, code, tokens):
    """On a thread of their own, since Playwright has this one's event loop."""
    go, is_done = Gate(), threading.Event()

    async def play():
        players = [asyncio.create_task(play_tournament([server], code, t, go)) for t in tokens]
        await asyncio.to_thread(is_done.wait)
        for player in players:
            if not player.cancel():
                player.result()

    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(asyncio.run, play())
        try:
            go.set()
            yield go
        finally:
            go.set()
            is_done.set()
            playing.result()


def test_phones_go_to_each_table_and_back_and_the_wall_ends_on_a_podium(
    start_server, new_page, assert_accessible
):
    server = start_server(SLEEP_TIMING=TIMING)
    wall = new_page(viewport=WALL)
    code = open_on_the_wall(wall, server, minutes="", heats="1", rounds="1")
    ada, bo = new_page(viewport=PHONE), new_page(viewport=PHONE, locale="it")
    for phone, name in ((ada, "Ada"), (bo, "<i>Bo</i>")):
        phone.goto(server.url)
        phone.locator("[name=code]").fill(code.lower())
        phone.keyboard.press("Enter")
        phone.locator("[name=name]").fill(name)
        phone.keyboard.press("Enter")
        expect(phone.locator(".own-name")).to_have_text(name)
    expect(bo.locator(".next")).to_have_text("Per iniziare servono 4 giocatori.")
    tokens = enter(server, code, [f"Program {number}" for number in range(5)])
    expect(wall.get_by_role("listitem")).to_have_count(7)

    wall.get_by_role("button", name="Manage").click()
    wall.get_by_label("Player", exact=True).select_option(label="<i>Bo</i>")
    wall.get_by_label("New name").fill("Bo")
    wall.get_by_role("button", name="Rename").click()
    expect(bo.locator(".own-name")).to_have_text("Bo")
    assert_accessible(wall)
    wall.keyboard.press("Escape")

    with programs_playing(server, code, tokens) as go:
        wall.get_by_role("button", name="Start the tournament").click()
        expect(wall.get_by_role("heading", level=1)).to_have_text("Heat 1 of 1")
        expect(wall.locator(".heat-tables .round")).to_have_count(2)
        for phone in (bo, ada):
            expect(phone).to_have_url(AT_A_TABLE)
            expect(TablePage(phone).stage).to_have_attribute("data-phase", re.compile("."))
        assert ada.evaluate(NEWLY_FETCHED) == []
        ada.goto(server.url)
        ada.get_by_role("link", name="Back to your tournament").click()
        for phone in (ada, bo):
            expect(phone.locator(".hand-card").first).to_be_attached()
            TablePage(phone).play_on()
        for phone, words in ((ada, "Next: the final"), (bo, "Ora la finale")):
            expect(phone.get_by_role("heading", level=1)).to_have_text(words, timeout=A_MATCH_MS)
            expect(phone.locator(".countdown")).to_be_visible()
            assert fits(phone)
        expect(wall.locator(".ranking li")).to_have_count(4)
        expect(ada.locator(".own-standing")).to_contain_text(re.compile(r"Place \d of 7"))
        assert_accessible(ada)
        assert_accessible(wall)

        finalists = [line["name"] for line in sheet_of(server, code)["standings"][:5]]
        go.clear()
        wall.get_by_role("button", name="Go on now").click()
        expect(wall).to_have_url(re.compile(r"/t/\w+/screen/$"))
        expect(wall.get_by_text("The final", exact=True)).to_be_in_viewport()
        wall.evaluate(NO_LONG_WAITS)  # So it would stay on the table's finish, if it lingered.
        for phone in (ada, bo):
            expect(phone).to_have_url(AT_A_TABLE)
        go.set()
        for phone, name in ((ada, "Ada"), (bo, "Bo")):
            if name in finalists:
                expect(phone.locator(".hand-card").first).to_be_attached()
                TablePage(phone).play_on()
        expect(wall.locator("#champion")).to_be_visible(timeout=A_MATCH_MS)

    standings = [line["name"] for line in sheet_of(server, code)["standings"]]
    assert wall.url.endswith(f"/tournaments/{code}/screen/")
    expect(wall.locator("#champion")).to_have_text(f"{standings[0]} wins the tournament!")
    expect(wall.locator(".podium bdi")).to_have_text(standings[:3])
    expect(ada.get_by_text(f"Your place: {standings.index('Ada') + 1} of 7")).to_be_visible()
    expect(bo.locator("#champion")).to_contain_text("vince il torneo!")
    assert fits(bo)
    assert_accessible(bo)


def test_somebody_removed_during_a_heat_is_taken_from_the_table_and_told(site, new_page):
    wall, phone = new_page(viewport=WALL), new_page(viewport=PHONE)
    code = open_on_the_wall(wall, site, minutes="")
    phone.goto(f"{site.url}/tournaments/{code}/")
    phone.locator("[name=name]").fill("Bully")
    phone.keyboard.press("Enter")
    expect(phone.locator(".own-name")).to_have_text("Bully")
    enter(site, code, ["Ada", "Bea", "Cy"])
    wall.get_by_role("button", name="Start the tournament").click()
    expect(TablePage(phone).stage).to_have_attribute("data-phase", re.compile("."))
    wall.get_by_role("button", name="Manage").click()
    wall.get_by_label("Player", exact=True).select_option(label="Bully")
    phone.evaluate(NO_LONG_WAITS)  # So it would stay at the table, if it lingered.
    wall.get_by_role("button", name="Remove for good").click()
    expect(phone.get_by_text("The organiser has removed you")).to_be_visible()


def test_the_wall_shows_sixty_names_whole_and_large(site, new_page, assert_accessible):
    wall = new_page(viewport=WALL)
    code = open_on_the_wall(wall, site, minutes="")
    enter(site, code, ["W" * 24, *(f"Beatrice {number}" for number in range(59))])
    for status in ("lobby", "playing"):
        names = wall.locator(f"[data-status={status}] .fitted bdi:visible")
        expect(names).to_have_count(60)
        wall.wait_for_function(IS_STILL)
        assert wall.evaluate(CLIPPED) == []
        size = names.first.evaluate("e => getComputedStyle(e).fontSize")
        assert float(size.removesuffix("px")) >= (20 if status == "lobby" else 16)
        if status == "lobby":
            wall.get_by_role("button", name="Start the tournament").click()
    expect(wall.locator(".heat-tables .round")).to_have_text([re.compile(r"Round \d of 8")] * 12)
    expect(wall.locator(".ranking")).to_be_hidden()
    assert_accessible(wall)
    wall.get_by_role("button", name="Manage").click()
    wall.get_by_text("End the tournament").click()
    wall.get_by_role("button", name="Yes, end it").click()
    expect(wall.get_by_role("heading", level=1)).to_have_text("This tournament has closed")


def test_an_organiser_opens_joins_and_starts_it_on_a_phone(site, new_page):
    phone = new_page(viewport=PHONE)
    code = open_on_the_wall(phone, site)
    phone.get_by_role("link", name="Play in it yourself").click()
    phone.get_by_role("button", name="Join the tournament").click()
    expect(phone.locator(".own-name")).to_have_text("Ms Rossi")
    expect(phone.get_by_role("img", name="QR code")).to_be_visible()
    enter(site, code, ["Ada", "Bea", "Cy"])
    start = phone.get_by_role("button", name="Start the tournament")
    expect(start).to_be_in_viewport()
    assert fits(phone)
    start.click()
    expect(phone).to_have_url(AT_A_TABLE)
