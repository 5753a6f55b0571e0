"""The table's page as a person uses it: through its real controls."""

import re
from collections import Counter

from playwright.sync_api import expect

from harness.processes import PATIENCE

LOOK = """() => ({
  phase: document.querySelector(".stage")?.dataset.phase,
  turn: !!document.querySelector(".stage.your-turn"),
  oneTap: !!document.querySelector(".stage.one-tap"),
  mayCall: !!document.querySelector(".sleep-button[aria-disabled=false]"),
  hand: [...document.querySelectorAll(".hand-card")].map((card) => card.dataset.card ?? [
    // With the deck of sums the page names no card, so the answer stands for its rank.
    card.textContent.replace("−", "-").replace(/\\s/g, "").match(/-?\\d+/g)
      ?.reduce((sum, term) => sum + Number(term), 0),
  ]),
})"""

# Chromium goes on listing finished animations that are inside a closed <details>.
IS_STILL = "() => document.getAnimations().every((each) => each.playState === 'finished')"

# `move`, from inside the page: a round trip to the test for each key makes a match slow.
PLAY_ON = f"""(calling) => {{
  const look = {LOOK};
  const press = (key) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key, bubbles: true }}));
  (function move() {{
    const {{ phase, turn, oneTap, mayCall, hand }} = look();
    const counts = hand.map(([rank]) => hand.filter(([other]) => other === rank).length);
    const mustCall = mayCall && (phase === "race" || counts.includes(4));
    window.wantsToCall = mustCall;
    if (phase === "over" || (mustCall && !calling)) return;
    const loneliest = String(counts.indexOf(Math.min(...counts)) + 1);
    if (mustCall) press("s");
    else if (turn) (oneTap ? [loneliest] : [loneliest, "Enter"]).forEach(press);
    setTimeout(move, 20);
  }})();
}}"""


class TablePage:
    def __init__(self, page):
        self.page = page
        self.stage = page.locator(".stage")
        self.cards = page.get_by_role("group", name="Your cards").get_by_role("button")
        self.pass_button = page.get_by_role("button", name=re.compile("^Pass"))
        self.sleep_button = page.get_by_role("button", name=re.compile("^Sleep"))
        self.call_button = page.locator(".sleep-button")
        self.prompt = page.locator(".prompt")
        self.finish = page.locator(".finish")

    def card(self, card):
        return self.page.locator(f'.hand-card[data-card="{card}"]')

    def seat(self, number):
        return self.page.locator(f'.place[data-seat="{number}"]')

    def hand(self):
        return self.page.evaluate(LOOK)["hand"]

    def wait_for(self, phase):
        expect(self.stage).to_have_attribute("data-phase", phase)

    def next_frame(self):
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def settle(self):
        """Wait until nothing is moving."""
        self.next_frame()
        self.page.wait_for_function(IS_STILL)

    def pass_card(self, card):
        self.card(card).click()
        self.pass_button.click()

    def open_scores(self):
        """What the end of a match has folded away."""
        self.finish.locator("summary").click()

    def choose_from_menu(self, *labels):
        self.page.get_by_label("Menu", exact=True).click()
        for label in labels:
            self.page.locator(".menu[open]").get_by_text(label, exact=True).click()

    def play_on(self, calling=True):
        """Keep playing, in the background, to the end or else to the moment for a call."""
        self.page.evaluate(PLAY_ON, calling)

    def move(self):
        """Make the move that is due, if any, by keyboard. Returns the phase it found."""
        self.next_frame()
        seen = self.page.evaluate(LOOK)
        hand = seen["hand"]
        ranks = Counter(card[0] for card in hand)
        if seen["mayCall"] and (seen["phase"] == "race" or 4 in ranks.values()):
            self.page.keyboard.press("s")
        elif seen["turn"]:
            loneliest = min(hand, key=lambda card: ranks[card[0]])
            self.page.keyboard.press(str(hand.index(loneliest) + 1))
            if not seen["oneTap"]:
                self.page.keyboard.press("Enter")
        return seen["phase"]


def play_match(*pages):
    """Play for everybody in `pages` until all of them show the end of the match."""
    tables = [TablePage(page) for page in pages]
    for table in tables:
        table.play_on()
    for table in tables:
        expect(table.stage).to_have_attribute("data-phase", "over", timeout=4000 * PATIENCE)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Fingers:
    """Real touches, several at once, which Playwright's own `tap` cannot hold or move."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)
        self._points = {}

    def down(self, x, y, finger=0):
        self._points[finger] = {"x": x, "y": y, "id": finger}
        self._send("touchStart", self._points.values())

    def move_by(self, x, y, finger=0, steps=3):
        for _ in range(steps):
            self._points[finger]["x"] += x / steps
            self._points[finger]["y"] += y / steps
            self._send("touchMove", self._points.values())

    def up(self, finger=0):
        self._send("touchEnd", [self._points.pop(finger)])

    def press_together(self, points):
        """A tap by each of several more fingers, in the same instant."""
        more = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self._send("touchStart", [*self._points.values(), *more])
        self._send("touchEnd", more)

    def _send(self, kind, points):
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})
