"""A round of each game in WebKit and in Firefox, by mouse. Every other browser test is Chromium's.

Programs hold the other two seats. The deal is fixed, and no clock decides anything. The browser is
driven from a thread, because programs that stopped answering the server's pings would be cut off.
"""

from asyncio import gather, to_thread
from typing import get_args

import pytest
from selenium.webdriver.common.by import By

from games.rules.setup import GameName
from harness.client import Socket, best_move, has_four, least_useful, open_table, post
from harness.processes import wait_until
from tests.browser.table_page import LOOK
from tests.support import webdrivers

YOU = 2
NO_HURRY = ",".join(f"{wait}=600000" for wait in ("race", "outage", "away", "host_gone", "quiet"))
# On a busy machine, the page would take a pong that is three seconds late for a dead line.
# `online` makes it ping again, which replaces the timer that is already running.
STRETCH_LONG_WAITS = """const later = setTimeout;
  window.setTimeout = (act, delay) => later(act, delay >= 3000 ? 600000 : delay);
  dispatchEvent(new Event("online"));"""
# WebKit's driver gives no way to read the console.
NOTE_ERRORS = """window.errors = [];
  addEventListener("error", ({ message, filename }) => errors.push(`${message} ${filename}`), true);
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));"""
HAND_IS_STILL = 'return !document.querySelector(".hand").getAnimations({ subtree: true }).length'
OUT_OF_SIGHT = """return [...document.querySelectorAll(".place, .hand-card, .sleep-button")]
  .filter((part) => {
    const { left, right, top, bottom, width } = part.getBoundingClientRect();
    return !width || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  })
  .map((part) => part.className)"""


def shown(browser, selector):
    return wait_until(lambda: browser.find_elements(By.CSS_SELECTOR, selector), selector)[0]


def press(browser, selector):
    shown(browser, selector).click()


def join(browser, address):
    browser.delete_all_cookies()
    browser.get(address)
    shown(browser, "#room-join [name=name]").send_keys("Zoë")
    press(browser, "#room-join button")


def settle_in(browser):
    shown(browser, "#leave-room")
    browser.execute_script(NOTE_ERRORS + STRETCH_LONG_WAITS)


def pass_a_card(browser, passed):
    last_is_gone = f':not(:has([data-card="{passed[-1]}"]))' if passed else ""
    shown(browser, f".your-turn .hand{last_is_gone}")
    wait_until(lambda: browser.execute_script(HAND_IS_STILL), "the cards to come to rest")
    assert browser.execute_script(OUT_OF_SIGHT) == []
    seen = browser.execute_script(f"return ({LOOK})()")
    card = least_useful(sorted(seen["hand"]))
    press(browser, f'.hand-card[data-card="{card}"]')
    if not seen["oneTap"]:
        press(browser, ".pass-button[aria-disabled=false]")
    return card


def check_the_podium(browser, game, caught):
    outcome = shown(browser, f".stage[data-game={game}][data-phase=over] .outcome")
    wait_until(lambda: "Zoë" in outcome.text, "the winners to be named")
    assert caught in shown(browser, ".lane.caught").get_property("textContent")
    assert browser.execute_script("return errors") == []


async def all_see(programs, condition):
    return await gather(*(program.until(condition) for program in programs))


async def pass_until_a_program_has_four(browser, programs):
    """One pass at a time, in a fixed order. Returns the browser's cards, in the order passed."""
    passed = []
    views = await all_see(programs, lambda view: view["phase"] == "passing")
    while not any(has_four(view["hand"]) for view in views):
        counts = [seat["passes"] for seat in views[0]["seats"]]
        seat = min(views[0]["waiting_for"], key=counts.__getitem__)
        if seat == YOU:
            passed.append(await to_thread(pass_a_card, browser, passed))
        else:
            own = views[seat]
            await programs[seat].send(**best_move(own | {"hand": sorted(own["hand"])}))
        total = views[0]["passes"]
        views = await all_see(programs, lambda view, total=total: view["passes"] > total)
    return passed


async def play_a_round(browser, server, game):
    setup = {"game": game, "ending": "limit", "limit": 1, "turn_seconds": 0, "no_drumming": False}
    code, tokens = open_table(server, people=2, seats=3, **setup)
    programs = [await Socket.seated(server, code, token) for token in tokens]
    await to_thread(join, browser, f"{server.url}/t/{code}/")
    # WebKit's driver never answers a command that it gave to a page which then went away.
    await programs[0].until(lambda view: view["seats"][YOU] and view["seats"][YOU]["online"])
    await to_thread(settle_in, browser)
    await to_thread(post, server, f"tables/{code}/start", tokens[0])
    passed = await pass_until_a_program_has_four(browser, programs)
    assert programs[0].view["seats"][YOU]["passes"] == len(passed) >= 2

    # The other program never calls, so the race waits for the browser's answer.
    caller, sleeper = sorted(programs, key=lambda program: not has_four(program.view["hand"]))
    await caller.send(**best_move(caller.view))
    await to_thread(press, browser, ".stage[data-phase=race] .sleep-button[aria-disabled=false]")
    last = await sleeper.until(lambda view: view["phase"] == "over")
    assert last["seats"][YOU]["asleep"]
    assert last["result"]["caught"] == last["you"]
    await to_thread(check_the_podium, browser, game, last["seats"][last["you"]]["name"])
    for program in programs:
        await program.close()


@pytest.mark.parametrize("launch", [webdrivers.webkit, webdrivers.firefox])
async def test_each_game_is_played_from_the_invitation_to_the_podium(
    start_server, tmp_path, launch
):
    with launch(tmp_path) as browser:
        server = start_server(
            DJANGO_SETTINGS_MODULE="tests.one_deal_settings", SLEEP_TIMING=NO_HURRY
        )
        for game in get_args(GameName):
            await play_a_round(browser, server, game)
