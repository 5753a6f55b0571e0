"""The real page of a table, with the test in the server's place: any hand, at any moment."""

import contextlib
import functools

import httpx

from games.rules import creation, match_steps
from games.rules.setup import Setup, setup_for
from games.rules.table import Level, Person, Timing
from games.rules.view import view
from harness.processes import PATIENCE
from tests.browser.table_page import TablePage
from tests.support.browser import TIMEOUT_MS

PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
FRAME_MS = 16
HAND = ["KS", "KH", "KD", "7C"]
NAMES = ["Ada", "Bo", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal"]

# Pings are answered inside the page, so a busy machine is never taken for a dead line.
FAKE_SOCKET = """
window.sent = [];
window.sockets = [];
window.WebSocket = class {
  static OPEN = 1;
  readyState = 1;
  constructor() { sockets.push(this); }
  close() { this.readyState = 3; }
  deliver(message) { this.onmessage?.({ data: JSON.stringify(message) }); }
  send(text) {
    const message = JSON.parse(text);
    if (message.type !== "ping") sent.push(message);
    else if (!this.dead) queueMicrotask(() => this.deliver({ type: "pong" }));
  }
};
window.deliver = async (message) => {
  while (!sockets.at(-1).onmessage) await new Promise(requestAnimationFrame);
  sockets.at(-1).deliver(message);
};
"""


def make_view(size=4, names=NAMES, seat_changes=None, **changes):
    """A view with the fields that the rules give. You are seat 0, and seat 1 has dealt.

    Whose turn it is follows from `passes`: yours comes at `size - 2`, and every `size` after that.
    """
    others = [Level.MEDIUM] * (size - 1)
    table = creation.new_table("K7QX2M", "secret", Person(1, "Ada"), others, Setup(), Timing(), 0)
    seen = view(match_steps.deal_round(table, 1, 1, 0), 0, 0) | {"hand": HAND} | changes
    holder = (seen["dealer"] + 1 + seen["passes"]) % size
    seen["turn"] = holder if seen["phase"] == "passing" else None
    for number, seat in enumerate(seen["seats"]):
        seat.update(name=names[number], label=names[number], cards=4 + (number == holder))
        seat.update(asleep=number in seen["called"], **(seat_changes or {}).get(number, {}))
    return seen


def make_party_view(game, size=4, names=NAMES, counts=None, seat_changes=None, **changes):
    """A view of a game in which all pass at once. You are seat 0, and seat 1 has dealt.

    `counts` are the passes of each seat. In `flow` everybody holds five cards.
    """
    others = [Level.MEDIUM] * (size - 1)
    setup = setup_for(game)
    table = creation.new_table("K7QX2M", "secret", Person(1, "Ada"), others, setup, Timing(), 0)
    flow, counts = setup.passing == "flow", counts or [0] * size
    own = {"hand": [*HAND, "2D"], "upcoming": "9H"} if flow else {"hand": HAND}
    seen = (
        view(match_steps.deal_round(table, 1, 1, 0), 0, 0) | own | {"passes": sum(counts)} | changes
    )
    for number, seat in enumerate(seen["seats"]):
        seat.update(label=names[number], cards=4 + flow, passes=counts[number])
        seat.update(asleep=number in seen["called"], **(seat_changes or {}).get(number, {}))
    seen["ring"] = [number for number in seen["ring"] if not seen["seats"][number]["out"]]
    awake = sorted(set(seen["ring"]) - set(seen["called"]))
    quiet = seen["phase"] == "race" and seen["signal"] == "quiet" and seen["opener"] is not None
    least = min(counts[number] for number in seen["ring"])
    owing = [number for number in awake if flow or counts[number] == least]
    seen["waiting_for"] = owing if quiet or seen["phase"] == "passing" else []
    return seen


def sign(*called):
    """A quiet race, in which these seats have called."""
    return {"phase": "race", "opener": called[0], "called": list(called), "clock_ms": None}


def race(opener=1, **changes):
    return {"phase": "race", "opener": opener, "called": [opener], "clock_ms": 10_000} | changes


def result(reactions=(312, None, 640, 597), caught=2, by_lot=False, **changes):
    """A round that seat 1 opened with four nines."""
    hands = [
        ["9S", "9H", "3D", "9D", "9C"] if seat == 1 else HAND for seat in range(len(reactions))
    ]
    called = [1, *(seat for seat, time in enumerate(reactions) if time is not None)]
    outcome = {"caught": caught, "reactions": reactions, "hands": hands, "by_lot": by_lot}
    ended = {"phase": "result", "result": outcome, "called": called, "clock_ms": 4000}
    return race(size=len(reactions), seat_changes={caught: {"caught": 1}}) | ended | changes


@functools.cache
def table_url(site):
    """The address of a match in progress, which is all that a scripted page needs of a server."""
    with httpx.Client(base_url=f"{site.url}/api/v1", trust_env=False, timeout=PATIENCE) as api:
        token = api.post("/guests", json={"name": "Ada"}).json()["token"]
        api.headers["Authorization"] = f"Bearer {token}"
        code = api.post("/tables", json={"seats": 2, "bots": ["easy"]}).json()["code"]
        api.post(f"/tables/{code}/start").raise_for_status()
    return f"{site.url}/t/{code}/"


def stop_the_clock(page):
    """Random waits take their middle value too, so that a test knows how far to move it."""
    page.add_init_script("Math.random = () => 0.5;")
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def passed(card, passes=2):
    return {"type": "pass", "round": 1, "deal": 1, "passes": passes, "card": card}


class ScriptedTable(TablePage):
    def __init__(self, page, site, suffix="", stopped_clock=False):
        """With a stopped clock, only `page.clock.run_for` and each new frame move time on."""
        super().__init__(page)
        self.stopped_clock = stopped_clock
        if stopped_clock:
            stop_the_clock(page)
        if page.url == "about:blank":
            page.add_init_script(FAKE_SOCKET)
        page.goto(table_url(site) + suffix)

    def next_frame(self):
        if self.stopped_clock:
            self.page.clock.run_for(FRAME_MS)
        else:
            super().next_frame()

    def deliver(self, message):
        self.page.evaluate("(message) => deliver(message)", message)
        self.next_frame()

    def show(self, **changes):
        self.deliver(make_view(**changes))

    def play(self, game, **changes):
        self.deliver(make_party_view(game, **changes))

    def give(self, card, passes=2, hand=HAND, **changes):
        """At four seats: your turn comes, with this card."""
        self.show(passes=passes, hand=[*hand, card], **changes)

    def refuse(self, code, message="No."):
        last_id = self.page.evaluate("sent.at(-1).id")
        self.deliver({"type": "refused", "id": last_id, "code": code, "message": message})

    def hang_up(self, code=1006):
        self.page.evaluate("(code) => sockets.at(-1).onclose({ code })", code)
        self.next_frame()

    def sent(self):
        """What the page has sent, less the ids."""
        return self.page.evaluate(
            "sent.map(({ id, ...message }) => JSON.parse(JSON.stringify(message)))"
        )

    def announced(self, manner="polite"):
        return self.page.locator(f".announcer[aria-live={manner}] p").all_text_contents()


@functools.cache
def _kept_phone(browser, script):
    page = browser.new_page(locale="en-GB", reduced_motion="reduce", **PHONE)
    page.set_default_timeout(TIMEOUT_MS)
    page.add_init_script(script)
    return page


@contextlib.contextmanager
def phone_at_a_table(browser, site, script=""):
    """A fresh table on a phone that is kept between tests: a new one costs a second of CPU."""
    page = _kept_phone(browser, script)
    table = ScriptedTable(page, site)
    table.show()
    yield table
    errors = page.page_errors() + [each for each in page.console_messages() if each.type == "error"]
    page.evaluate("localStorage.clear()")
    assert not errors
