"""The guided rounds. tests/games/lessons has what happens after other presses."""

from django.utils import translation
from playwright.sync_api import expect

from games.lessons import script
from games.rules.setup import PRESETS
from harness.server import QUICK_BOTS
from tests.browser.lobby import button, link
from tests.browser.table_page import LOOK, TablePage
from tests.games.lessons.test_script import Lesson

QUICK_CALLS = f"{QUICK_BOTS},hard_call=50,medium_call=100,easy_call=150"
SMALLEST_PHONE = {"viewport": {"width": 320, "height": 480}, "reduced_motion": "reduce"}

CLIPPED = """() => [...document.querySelectorAll(
  ".coach, .prompt, .finish, .finish button, .finish a, .hand-card, .controls button, .place"
)].filter((part) => {
  if (!part.checkVisibility({ visibilityProperty: true })) return false;
  const { top, right, bottom, left } = part.getBoundingClientRect();
  const scrolls = part.matches(".coach, .finish") && part.scrollHeight > part.clientHeight + 1;
  return scrolls || top < 0 || left < 0 || right > innerWidth || bottom > innerHeight;
}).map((part) => part.className)"""

OBEY = f"""() => {{
  const press = (key) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key, bubbles: true }}));
  setInterval(() => {{
    const {{ phase, turn, oneTap, hand }} = ({LOOK})();
    const spare = String(hand.findIndex(([rank]) => rank !== "K") + 1);
    if (phase === "result") press("r");
    else if (document.querySelector(".pupil-has-four")) press("s");
    else if (turn) (oneTap ? [spare] : [spare, "Enter"]).forEach(press);
  }}, 50);
}}"""


def test_sleeps_round_leads_from_the_rules_to_a_match(start_server, new_page):
    page = new_page(reduced_motion="reduce")
    page.goto(f"{start_server(SLEEP_TIMING=QUICK_CALLS).url}/rules/")
    link(page, "Try a guided round").click()
    table = TablePage(page)

    def told(words):
        expect(page.get_by_text(words).first).to_be_visible()

    told("Keep your three kings")
    assert table.hand()[:3] == ["KS", "KH", "KD"]
    table.pass_card("KS")
    told("Keep your kings!")
    table.pass_card(spare_card(table))

    told("Four kings!")
    table.pass_card(spare_card(table))
    told("Press Sleep first.")
    page.keyboard.press("s")
    told("Koala is caught")
    page.keyboard.press("r")

    told("Keep passing.")
    table.pass_card(spare_card(table))
    told("Caught, this time! Play until somebody is caught 3 times")
    button(page, "Play now").click()
    expect(page.get_by_text("Connected", exact=True)).to_be_attached()


def test_each_round_fits_the_smallest_phone_in_italian(start_server, new_page, assert_accessible):
    site = start_server(SLEEP_TIMING=QUICK_CALLS)
    page = new_page(locale="it", **SMALLEST_PHONE)
    table, coach = TablePage(page), page.locator(".coach")
    for game in PRESETS:
        page.goto(f"{site.url}/learn/{game}/")
        table.wait_for("passing")
        for line in italian_advice(game):
            coach.evaluate("(coach, line) => (coach.textContent = line)", line)
            assert page.evaluate(CLIPPED) == [], line
        page.evaluate(OBEY)
        expect(page.locator(".lesson-end")).to_be_visible()
        assert page.evaluate(CLIPPED) == [], coach.inner_text()
        expect(table.stage).to_have_attribute("data-game", game)
    assert_accessible(page)


def test_the_longest_rules_page_is_accessible_with_every_answer_open(
    site, new_page, assert_accessible
):
    page = new_page(locale="it", **SMALLEST_PHONE)
    page.goto(f"{site.url}/rules/spoons/")
    page.locator("main details").evaluate_all("(all) => all.forEach((one) => (one.open = true))")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def spare_card(table):
    return next(card for card in table.hand() if card[0] != "K")


def italian_advice(game):
    lines = set()
    with translation.override("it"):
        for follows in (True, False):
            lesson = Lesson(game)
            while not script.is_over(lesson.table):
                lines.add(lesson.advice)
                lesson.obey(follows)
                lines.add(lesson.advice)
                lesson.wait(250)
    assert "Press Ready." not in " ".join(lines)
    return lines
