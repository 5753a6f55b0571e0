"""Every phase of the table: accessible, within a small screen, and in either language."""

import pytest
from playwright.sync_api import expect

from tests.browser.scripted_table import HAND, PHONE, ScriptedTable, passed, race, result
from tests.browser.table_page import centre

NAMES = ["Ada", "W" * 24, "عبد الرحمن الكبير", '<b>"Bo"</b>', "", "Dormouse"]
SEATS = {0: {"bot": None}, 1: {"caught": 2}, 2: {"bot": None, "away": True, "guest": True}}
SIX = {"size": 6, "names": NAMES, "seat_changes": SEATS}
TIMES = (312, None, 640, 597, 1288, None)
PHASES = {
    "waiting": SIX,
    "on turn": SIX | {"passes": 4, "hand": [*HAND, "TD"], "clock_ms": 60_000, "limit": 10},
    "race": race(**SIX, passes=4),
    "result": result(TIMES, 5, names=NAMES),
    "paused": SIX | {"paused": "host", "claims": [{"id": 7, "seat": 2, "name": NAMES[1]}]},
    "watching": SIX | {"you": None, "hand": []},
    "over": result(TIMES, 5, names=NAMES, phase="over", winners=[1, 2]),
    "abandoned": SIX | {"phase": "over", "round": 2},
}
OVERFLOW = "(({ scrollWidth: w, scrollHeight: h }) => [w, h])(document.documentElement)"

# What a browser's translator does: it swaps each text node that it may for one of its own.
TRANSLATE = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes.filter((each) => each.parentElement.translate && each.data.trim())) {
    node.replaceWith(Object.assign(document.createElement("font"), { textContent: "zzz" }));
  }
}"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_in_any_phase(site, new_page, assert_accessible, theme):
    table = ScriptedTable(new_page(color_scheme=theme, reduced_motion="reduce", **PHONE), site)
    for phase in PHASES.values():
        table.show(**phase)
        assert_accessible(table.page)
    table.show(**SIX)
    table.choose_from_menu("Leave the table")
    assert_accessible(table.page)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_around_the_table(site, new_page, assert_accessible, theme):
    table = ScriptedTable(new_page(color_scheme=theme, **PHONE), site, "screen/")
    table.show(**PHASES["watching"])
    assert_accessible(table.page)
    page = new_page(color_scheme=theme, **PHONE)  # With real sockets.
    for path, ready in (("/rules/", ".rule-steps"), ("/learn/", ".hand-card")):
        page.goto(site.url + path)
        page.locator(ready).first.wait_for()
        assert_accessible(page)
        assert page.evaluate(OVERFLOW)[0] == 320


@pytest.mark.parametrize(
    ("width", "height", "locale"), [(320, 568, "en"), (320, 568, "it"), (568, 320, "it")]
)
def test_six_seats_fit_a_small_phone_and_sleep_never_moves(site, new_page, width, height, locale):
    page = new_page(viewport={"width": width, "height": height}, locale=locale)
    page.emulate_media(reduced_motion="reduce")
    table = ScriptedTable(page, site)
    sleep_boxes = []
    for name, phase in PHASES.items():
        table.show(**phase)
        assert page.evaluate(OVERFLOW) == [width, height], name
        for part in page.locator(
            ".place, .hand-card, .controls button, .bar-button, .finish"
        ).all():
            if box := part.bounding_box():
                assert 0 <= box["x"] <= width - box["width"], (name, part)
                assert 0 <= box["y"] <= height - box["height"], (name, part)
        if table.sleep_button.is_visible():
            sleep_boxes.append(table.sleep_button.bounding_box())
    assert sleep_boxes == [sleep_boxes[0]] * 5
    assert sleep_boxes[0]["height"] >= 56


def test_you_sit_at_the_bottom_and_play_goes_clockwise(site, new_page):
    table = ScriptedTable(new_page(), site)
    table.show(you=2, passes=17, seat_changes={0: {"online": True}, 3: {"caught": 2}})
    bottom, left, top, right = (centre(table.seat(number)) for number in (2, 3, 0, 1))
    assert left[0] < bottom[0] < right[0]
    assert top[1] < left[1] < bottom[1]
    expect(table.seat(3)).to_contain_text("Medium bot, on turn, 5 cards, caught 2 of 3")
    expect(table.seat(3).locator(".card-back")).to_have_count(5)
    expect(table.seat(3).locator(".caught-marks .spent")).to_have_count(2)
    expect(table.page.locator(".place-tag")).to_have_text(["", "dealer", "You", ""])


def test_the_middle_counts_passes_only_when_they_are_running_out(site, new_page):
    table = ScriptedTable(new_page(), site)
    table.show(passes=159)
    assert table.page.locator(".dial").inner_text().strip() == ""
    table.show(passes=160)
    assert table.page.locator(".dial").inner_text().strip() == "160/200 passes"


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 3), ("reduce", 0)])
def test_cards_are_seen_to_travel_unless_motion_is_reduced(site, new_page, motion, flights):
    table = ScriptedTable(new_page(reduced_motion=motion), site)
    table.show(you=None, hand=[], passes=2)
    table.page.evaluate("""() => {
      window.flights = 0;
      const animate = Element.prototype.animate;
      Element.prototype.animate = function (...how) { flights++; return animate.apply(this, how); };
    }""")
    # A view is skipped: a card to the dealer, the dealer's discard, and the draw.
    table.show(you=None, hand=[], passes=4)
    assert table.page.evaluate("flights") == flights
    table.page.wait_for_function(
        "() => [...document.querySelectorAll('.ghost')].every("
        "(ghost) => getComputedStyle(ghost).opacity === '0')"
    )


def test_names_stay_text_wherever_they_are_shown(site, new_page):
    table = ScriptedTable(new_page(), site)
    table.show(**result(TIMES, 3, names=NAMES))
    shown = [name or "Former player" for name in NAMES]
    expect(table.page.locator(".place-name bdi")).to_have_text(shown)
    expect(table.page.locator(".verdict bdi")).to_have_text(NAMES[3])
    assert '<b>"Bo"</b> is caught' in table.announced()


def test_play_goes_on_in_a_translated_page_with_ranks_and_names_left_alone(site, new_page):
    table = ScriptedTable(new_page(), site)
    table.show()
    table.page.evaluate(TRANSLATE)
    table.show(passes=1)
    expect(table.prompt).to_have_text("zzz")
    expect(table.page.locator(".place-name")).to_have_text(["Ada", "Bo", "Cy", "Dee"])
    table.give("2D")
    expect(table.page.locator(".hand .card-rank")).to_have_text(list("KKK72"))
    expect(table.prompt).to_have_text("Your turn: choose a card.")
    table.card("2D").click()
    table.page.locator(".pass-button").click()
    assert table.sent() == [passed("2D")]


def test_the_scripts_speak_italian_to_an_italian_browser(site, new_page):
    table = ScriptedTable(new_page(locale="it-IT"), site)
    table.give("QD")
    expect(table.card("QD")).to_have_accessible_name("Donna di quadri")
    expect(table.pass_button).to_have_text("Passa")
    expect(table.sleep_button).to_have_text("Sleep")
    expect(table.seat(1)).to_contain_text("bot di livello Medio, mazziere, 4 carte, beccato 0 su 3")
    table.show(**result(phase="over", winners=[0, 1]))
    expect(table.page.locator(".outcome")).to_have_text("Ada e Bo vincono a pari merito")


def test_reactions_show_at_their_seat_unless_muted(site, new_page):
    page = new_page()
    table = ScriptedTable(page, site, stopped_clock=True)
    table.show()
    table.show(emote={"seat": 2, "name": "clap", "serial": 1})
    assert table.seat(2).locator(".place-emote").all_text_contents() == ["👏"]
    page.clock.run_for(2000)
    table.choose_from_menu("Show reactions")
    table.show(emote={"seat": 2, "name": "wow", "serial": 2})
    assert page.locator(".place-emote").count() == 0
