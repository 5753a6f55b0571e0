"""Several people round one screen, with real fingers and one keyboard."""

import json
import re

from playwright.sync_api import expect

from harness.client import record_of
from tests.browser.lobby import AT_A_TABLE, button, code_of, join, link, more_ways, open_table
from tests.browser.table_page import Fingers, centre, play_match

TOUCH = {"has_touch": True, "is_mobile": True}
TABLET = {"viewport": {"width": 1024, "height": 768}, **TOUCH}
FAMILY = ["Ada", "Bo", "Cy", "Di"]

# Everybody passes their loneliest card. Whoever gets four calls, and the others only if `racing`.
PLAY_EDGES = """(racing) => {
  (function move() {
    const { phase } = document.querySelector(".stage").dataset;
    if (phase === "over" || (phase === "race" && !racing)) return;
    for (const edge of document.querySelectorAll(".edge")) {
      const cards = [...edge.querySelectorAll(".hand-card")];
      const ranks = cards.map((card) => card.dataset.card[0]);
      const counts = ranks.map((rank) => ranks.filter((other) => other === rank).length);
      const call = edge.querySelector(".sleep-button[aria-disabled=false]");
      if (phase === "race" || counts.includes(4)) {
        call?.click();
        if (!racing) return;
      } else if (edge.matches(".your-turn")) cards[counts.indexOf(Math.min(...counts))].click();
    }
    setTimeout(move, 20);
  })();
}"""


def deal(page, site, names, game):
    page.goto(site.url)
    more_ways(page)
    link(page, "Round one screen").click()
    page.get_by_label("Your name").fill(names[0])
    for number, name in enumerate(names[1:], start=2):
        page.get_by_role("textbox", name=f"Player {number}").fill(name)
    page.locator(f"[name=game][value={game}]").check()
    button(page, "Play").click()
    return edges_of(page, names)


def edges_of(page, names):
    edges = [page.get_by_role("region", name=name, exact=True) for name in names]
    for edge in edges:
        expect(edge.locator(".hand-card").nth(3)).to_be_visible()
    return edges


def sent_by(page, kind):
    """Fills with each message of that kind, and the address of the socket that sent it."""
    sent = []

    def listen(socket):
        def note(frame):
            if (message := json.loads(frame))["type"] == kind:
                sent.append((socket.url, message))

        socket.on("framesent", note)

    page.on("websocket", listen)
    return sent


def test_fingers_at_once_all_count_and_a_resting_hand_blocks_nobody(
    start_server, new_page, assert_accessible
):
    site = start_server(SLEEP_TIMING="result=600000,race=600000")
    page = new_page(**TABLET)
    passes, calls = sent_by(page, "pass"), sent_by(page, "call")
    edges = deal(page, site, FAMILY, "donkey")
    turns = [
        edge.locator(".edge-turned").evaluate("e => getComputedStyle(e).rotate") for edge in edges
    ]
    assert turns == ["0deg", "90deg", "180deg", "-90deg"]
    assert_accessible(page)

    fingers = Fingers(page)
    fingers.down(*centre(edges[0].locator(".edge-person")), finger=9)
    fingers.press_together([centre(edge.locator(".hand-card").first) for edge in edges])
    page.wait_for_function("() => document.querySelectorAll('.edge .chosen').length === 0")
    page.evaluate(PLAY_EDGES, False)
    expect(page.locator(".stage")).to_have_attribute("data-phase", "race")
    assert len({url for url, _ in passes[:4]}) == 4

    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    fingers.press_together([centre(edge.locator(".sleep-button")) for edge in edges])
    for edge in edges:
        expect(edge.locator(".edge-news")).to_contain_text("caught")
    expect(page.locator(".edge", has_text="You are caught")).to_have_count(1)
    assert len({url for url, _ in calls}) == 4
    assert len({message["reaction_ms"] for _, message in calls[1:]}) == 1

    fingers.down(500, 400, finger=1)
    fingers.move_by(200, -150, finger=1)
    assert page.evaluate("[scrollX, scrollY, visualViewport.scale, String(getSelection())]") == [
        *(0, 0, 1),
        "",
    ]


def test_a_card_is_dragged_towards_the_middle_from_any_edge(site, new_page):
    page = new_page(**TABLET)
    _, left, top, _ = deal(page, site, FAMILY, "pig")
    fingers = Fingers(page)
    for edge, way in ((left, (120, 0)), (top, (0, 120))):
        fingers.down(*centre(edge.locator(".hand-card").first))
        fingers.move_by(*way)
        expect(edge.locator(".armed")).to_have_count(1)
        fingers.up()
        expect(edge.locator(".hand-card.chosen")).to_have_count(1)


def test_on_a_laptop_each_has_the_keys_that_their_cards_show(site, new_page):
    page = new_page()
    *passing, _ = deal(page, site, FAMILY[:3], "pig")
    for edge in passing:
        card = edge.locator(".hand-card").nth(2)
        page.keyboard.press(card.get_attribute("aria-keyshortcuts").lower())
        expect(card).to_have_class(re.compile("chosen"))
    keys = page.locator(".edge button:visible").evaluate_all(
        "(all) => all.map((each) => each.getAttribute('aria-keyshortcuts'))"
    )
    assert len(set(keys)) == len(keys) == 15


def test_two_children_play_a_grandparent_through_a_reload_and_a_rematch(site, new_page):
    gran, tablet = new_page(), new_page(**TABLET)
    tablet.goto(open_table(gran, site, "Gran", game="Donkey"))
    join(tablet, "Ada")
    link(tablet, "Add a player on this screen").click()
    tablet.get_by_role("textbox", name="Name").fill("Bo")
    button(tablet, "Add the player").click()
    expect(gran.locator("#room-seats")).to_contain_text("On the screen of Ada")
    expect(gran.locator("#room-seats .absent")).to_have_count(0)
    button(gran, "Start").click()
    edges_of(tablet, ["Ada", "Bo"])
    tablet.reload()
    edges_of(tablet, ["Ada", "Bo"])
    tablet.evaluate(PLAY_EDGES, True)
    play_match(gran)
    code = code_of(gran)

    button(tablet, "Play again").click()
    expect(tablet.locator("#room-seats")).to_contain_text("On this screen")
    expect(tablet).to_have_url(AT_A_TABLE)
    assert [seat["name"] for seat in record_of(site, code)["seats"]] == ["Gran", "Ada", "Bo"]
