"""Pig, Spoons and Donkey at the table: one tap, signs, piles, letters and being out."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.scripted_table import (
    HAND,
    PHONE,
    ScriptedTable,
    passed,
    phone_at_a_table,
    race,
    sign,
)
from tests.browser.table_page import Fingers, centre
from tests.browser.test_table_race import SENSES

OUT = {"out": True, "cards": 0, "caught": 3, "place": 8}
CROWD = {
    "size": 8,
    "names": ["Ada", "W" * 20 + " (2)", "عبد الرحمن", "<b>Bo</b>", "", "Dormouse", "Gus", "Hal"],
    "counts": [0, 1, 0, 1, 0, 0, 1, 0],
    "seat_changes": {
        1: {"caught": 1, "pile": 12, "head_start_ms": 1250},
        2: {"bot": None, "online": False, "pile": 1},
        3: {"bot": None, "away": True},
        5: OUT,
    },
}
# The words, place and style of everything in sight, but for the signs and the bar's round trip.
LOOKS = """() => [...document.querySelectorAll(".stage, .stage *")]
  .filter((part) => !part.closest(".art, .place-sign, .token, .stage-bar, .visually-hidden"))
  .map((part) => [
    part.children.length ? "" : part.textContent,
    JSON.stringify(part.getBoundingClientRect()),
    ...[null, "::before", "::after"].map((pseudo) => {
      const style = getComputedStyle(part, pseudo);
      return ["display", "visibility", "opacity", "color", "background", "outline", "boxShadow",
        "filter", "font", "content", "animationName"].map((name) => style[name]);
    }),
  ].join())"""
COUNT_FLIGHTS = """() => {
  window.flights = 0;
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) { flights++; return animate.apply(this, how); };
}"""


@pytest.fixture
def table(browser, site):
    with phone_at_a_table(browser, site, SENSES) as table:
        yield table


def overlap(one, other):
    return all(
        one[start] + 1 < other[start] + other[size] and other[start] + 1 < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_one_tap_chooses_and_the_table_shows_who_has_yet_to(table):
    table.play("pig", counts=[0, 1, 0, 1])
    expect(table.pass_button).to_have_count(0)
    thinking = table.page.locator(".place", has=table.page.locator(".place-thinking:visible"))
    expect(thinking.locator("bdi")).to_have_text(["Ada", "Cy"])

    table.card("7C").tap()
    table.card("KS").tap()
    assert table.sent() == [passed("7C", 0)]
    expect(table.card("7C")).to_have_attribute("aria-pressed", "true")
    expect(table.prompt).to_have_text("Waiting for the others to choose…")

    table.play("pig", counts=[1, 1, 1, 1], hand=["KS", "KH", "KD", "AS"])
    assert table.announced()[-1] == "New: Ace of spades."
    table.page.keyboard.press("4")
    assert table.sent()[1:] == [passed("AS", 1)]


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 5), ("reduce", 0)])
def test_all_cards_move_with_the_last_choice(site, new_page, motion, flights):
    table = ScriptedTable(new_page(reduced_motion=motion), site)
    table.play("pig")
    table.page.evaluate(COUNT_FLIGHTS)
    table.play("pig", counts=[1, 1, 1, 0], chosen="7C")
    assert table.page.evaluate("flights") == 0
    table.play("pig", counts=[1, 1, 1, 1], hand=["KS", "KH", "KD", "AS"])
    assert table.page.evaluate("flights") == flights


@pytest.mark.parametrize("game", ["pig", "spoons"])
def test_a_quiet_race_changes_nothing_on_the_screen_but_the_sign(table, game):
    page = table.page
    table.play(game, deal=2, clock_ms=60_000)
    page.get_by_role("button", name="Hide the hint").tap()
    page.wait_for_function("() => audio.state === 'running'")
    table.card("KH").focus()
    before, heard = page.evaluate(LOOKS), table.announced()

    table.play(game, deal=2, **sign(2))
    expect(table.seat(2).locator(".place-sign svg")).to_be_visible()
    assert page.evaluate(LOOKS) == before
    assert page.evaluate("[notes, buzzes]") == [0, 0]
    expect(table.card("KH")).to_be_focused()
    words = {"pig": "Cy has a finger on their nose.", "spoons": "Cy has a spoon."}[game]
    assert (table.announced(), table.announced("assertive")) == ([*heard, words], [])

    table.card("7C").tap()
    table.call_button.tap()
    passing, call = table.sent()
    assert passing == passed("7C", 0) | {"deal": 2}
    assert call["reaction_ms"] > 0


def test_a_race_that_opens_by_itself_is_loud_in_a_quiet_game(table):
    table.play("pig", counts=[50] * 4, **race(None, called=[]))
    expect(table.page.locator(".dial-news")).to_have_text("Oink!50 passes")
    expect(table.prompt).to_have_text("Press Nose, now!")


def test_there_is_one_spoon_too_few_and_one_just_goes_missing(table):
    spoons = table.page.locator(".token:visible")
    table.play("spoons", size=5)
    before = [spoon.bounding_box() for spoon in spoons.all()]
    table.play("spoons", size=5, **sign(3))
    after = [spoon.bounding_box() for spoon in spoons.all()]
    assert (len(before), len(after)) == (4, 3)
    assert all(box in before for box in after)

    table.page.get_by_role("img", name="Left to take: 3").tap()
    expect(spoons).to_have_count(2)
    assert [message["type"] for message in table.sent()] == ["call"]


def test_the_next_card_comes_off_the_pile_with_no_round_trip_and_no_chatter(table):
    piles = {0: {"pile": 3}}
    table.play("spoons", seat_changes=piles)
    table.card("2D").tap()
    expect(table.seat(0).locator(".place-pile")).to_have_text("2")
    table.card("9H").tap()
    assert table.sent() == [passed("2D", 0), passed("9H", 1)]

    for others in range(4):
        table.play("spoons", counts=[2, others, others, others], hand=[*HAND, "3S"])
    news = [line for line in table.announced() if not line.startswith("Round")]
    assert news == ["New: Three of spades."]


def test_ungrouped_a_new_card_takes_the_place_of_the_one_that_left(table):
    table.choose_from_menu("Group cards by rank")
    table.page.keyboard.press("Escape")
    table.play("spoons", deal=2, hand=["KS", "2D", "KH", "7C", "KD"], upcoming="7H")
    table.card("2D").tap()
    table.next_frame()
    assert table.hand() == ["KS", "7H", "KH", "7C", "KD"]


def test_one_tap_is_a_preference_in_sleep(table):
    table.choose_from_menu("Pass with one tap")
    table.page.reload()
    table.give("2D")
    table.card("2D").tap()
    assert table.sent() == [passed("2D")]


def test_neither_a_sliding_finger_nor_a_second_one_nor_enter_makes_a_false_call(table):
    table.play("spoons")
    card, call = table.card("KD").bounding_box(), table.call_button.bounding_box()
    assert call["y"] - card["y"] - card["height"] >= 40

    fingers = Fingers(table.page)
    fingers.down(*centre(table.card("KD")))
    fingers.down(*centre(table.call_button), finger=1)
    fingers.up(finger=1)
    fingers.move_by(0, centre(table.call_button)[1] - centre(table.card("KD"))[1])
    fingers.up()
    table.next_frame()
    assert table.sent() == []

    table.call_button.focus()
    table.play("spoons", deal=2)
    expect(table.cards.first).to_be_focused()


def test_donkey_is_loud_and_spells_its_catches(table):
    seats = {2: {"caught": 3}}
    table.play("donkey", seat_changes=seats)
    expect(table.seat(2).locator(".caught-marks")).to_have_text("DON")
    table.card("7C").tap()
    table.page.wait_for_function("() => audio.state === 'running'")
    table.play("donkey", seat_changes=seats, **race())
    expect(table.page.locator(".dial-news")).to_have_text("Hee-haw!Bo")
    assert table.page.evaluate("[notes, buzzes]") == [4, 1]
    assert table.announced("assertive") == ["Hee-haw! Bo called first."]


def test_a_seat_shows_its_points_its_head_start_and_a_lost_connection(table):
    seats = {1: {"points": 7, "head_start_ms": 400, "bot": None, "online": False}}
    table.play("pig", ending="points", limit=10, seat_changes=seats)
    expect(table.seat(1)).to_contain_text("7 points, head start of 0.4 s")
    expect(table.seat(1).locator(".place-head-start")).to_have_text("+0.4 s")
    expect(table.seat(1).locator(".place-details")).to_have_text("7Offline")


def test_somebody_who_is_out_stays_to_cheer(table):
    table.play("pig")
    table.cards.first.focus()
    table.play("pig", deal=2, round=2, hand=[], seat_changes={0: OUT})
    expect(table.call_button).to_be_hidden()
    expect(table.page.get_by_role("heading", name="Round 2")).to_be_focused()
    table.page.keyboard.press("s")
    table.page.get_by_role("group", name="Cheer").get_by_label("Wow").tap()
    assert table.sent() == [{"type": "react", "name": "wow"}]


def test_the_last_two_play_the_final(table):
    table.play("pig", seat_changes={2: OUT, 3: OUT})
    expect(table.page.locator(".round")).to_have_text("The final")


def test_a_raised_card_goes_before_the_clock_can_choose_another(site, new_page):
    table = ScriptedTable(new_page(reduced_motion="reduce"), site, stopped_clock=True)
    table.give("2D", clock_ms=5000)
    table.page.keyboard.press("4")
    table.page.clock.run_for(4300)
    assert table.sent() == []
    table.page.clock.run_for(400)
    assert table.sent() == [passed("7C")]

    table.play("pig", deal=2, clock_ms=5000)
    table.page.clock.run_for(3100)
    assert table.prompt.text_content() == "Quick, pass a card!"


def test_a_dead_heat_is_explained(table):
    table.play("pig", deal=2, redealt="dead_heat")
    expect(table.page.locator(".table-news")).to_contain_text("A dead heat!")


def test_each_game_has_its_hint_until_it_has_been_met(table):
    hint = table.page.locator(".first-hint")
    table.play("pig")
    expect(hint).to_contain_text("a finger on a nose? Press Nose! Not too soon!")
    hint.get_by_role("button").tap()
    table.page.reload()
    table.play("pig")
    expect(hint).to_be_hidden()
    table.play("donkey")
    expect(hint).to_contain_text("Slap!")


@pytest.mark.parametrize(("height", "theme", "locale"), [(568, "light", "en"), (480, "dark", "it")])
def test_eight_seats_fit_a_small_phone_and_pass_axe(
    site, new_page, assert_accessible, height, theme, locale
):
    phone = PHONE | {"viewport": {"width": 320, "height": height}}
    page = new_page(color_scheme=theme, locale=locale, reduced_motion="reduce", **phone)
    table = ScriptedTable(page, site)
    for game, moment in (("pig", sign(4)), ("spoons", sign(4)), ("donkey", race(4))):
        table.play(game, **CROWD, **moment)
        parts = page.locator(".place, .hand-card, .sleep-button, .first-hint")
        boxes = [part.bounding_box() for part in parts.all()]
        for box in boxes:
            assert 0 <= box["x"] <= 320 - box["width"], game
            assert 0 <= box["y"] <= height - box["height"], game
        assert not any(overlap(*pair) for pair in itertools.combinations(boxes, 2)), game
        assert_accessible(page)


def test_a_cut_name_keeps_its_number_and_a_television_cuts_none(site, new_page):
    is_cut = "(part) => part.scrollWidth > part.clientWidth"
    names = ["Ada", "Grandma Josephine (2)", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal"]
    table = ScriptedTable(new_page(viewport={"width": 320, "height": 568}), site, "screen/")
    table.play("pig", size=8, names=names, you=None, hand=[])
    name = table.seat(1).locator("bdi")
    assert (name.locator("span").evaluate(is_cut), name.evaluate(is_cut)) == (True, False)
    table.page.set_viewport_size({"width": 1920, "height": 1080})
    assert not name.locator("span").evaluate(is_cut)
    expect(table.page.get_by_alt_text("QR code")).to_be_hidden()
    table.play("pig", you=None, hand=[], phase="lobby")
    expect(table.page.get_by_text("This link works on this computer only.")).to_be_visible()


def test_five_cards_fit_without_container_units_and_with_a_large_font(site, new_page):
    def unknown_units(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace("cq", "unknown"))

    page = new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    page.route("**/*.css", unknown_units)
    table = ScriptedTable(page, site)
    table.give("2D")
    for size in (16, 24):
        page.evaluate("(size) => (document.documentElement.style.fontSize = `${size}px`)", size)
        for part in page.locator(".place, .hand-card .card-face, .controls button").all():
            box = part.bounding_box()
            assert 0 <= box["x"] <= 360 - box["width"], size
            assert 0 <= box["y"] <= 640 - box["height"], size
