"""Calling Sleep, what the race looks and sounds like, and the photo finish."""

import pytest
from playwright.sync_api import expect

from tests.browser.scripted_table import (
    HAND,
    ScriptedTable,
    make_view,
    phone_at_a_table,
    race,
    result,
)
from tests.browser.table_page import Fingers, centre

SENSES = """
window.notes = 0;
window.buzzes = 0;
navigator.vibrate = () => ++buzzes;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
window.AudioContext = class extends AudioContext {
  constructor() { super(); window.audio = this; }
};
"""

# Five minutes wrong, and five more every time that it is read.
WRONG_CLOCK = """
let error = 0;
window.Date = class extends Date {
  constructor(...given) { super(...(given.length ? given : [Date.now()])); }
  static now() { return super.now() + (error += 300_000); }
};
"""


@pytest.fixture
def table(browser, site):
    with phone_at_a_table(browser, site, SENSES + WRONG_CLOCK) as table:
        yield table


def test_sleep_fires_on_touch_down_and_once(table):
    table.show(**race())
    fingers = Fingers(table.page)
    fingers.down(*centre(table.sleep_button))
    expect(table.seat(0)).to_contain_class("asleep")
    fingers.up()
    table.page.keyboard.press("s")
    assert [(message["type"], message["round"]) for message in table.sent()] == [("call", 1)]


def test_a_false_call_gets_a_gentle_not_yet_and_a_held_key_calls_once(table):
    for key in ("s", "Enter"):
        table.sleep_button.focus()
        for _ in range(3):
            table.page.keyboard.down(key)
        table.page.keyboard.up(key)
    table.next_frame()
    assert table.sent() == [{"type": "call", "round": 1, "deal": 1}] * 2
    assert "Not yet: you need four of a kind." in table.announced()
    expect(table.seat(0)).not_to_contain_class("asleep")


def test_a_slow_phone_is_not_charged_for_the_rest_of_the_frame(table):
    frame_ended = table.page.evaluate(
        """async (view) => {
          addEventListener("keydown", (event) => (window.pressedAt = event.timeStamp));
          await deliver(view);
          await new Promise(requestAnimationFrame);
          // The page has drawn the race, and this stands for a slow layout and paint.
          const busyUntil = performance.now() + 200;
          while (performance.now() < busyUntil);
          return busyUntil;
        }""",
        make_view(**race()),
    )
    table.next_frame()
    table.page.keyboard.press("s")
    [call] = table.sent()
    assert call["reaction_ms"] <= table.page.evaluate("pressedAt") - frame_ended + 1


def test_a_mashing_penalty_is_named_and_not_shown_as_a_time(table):
    ended = result(reactions=(312, None, 1000, 597))
    ended["result"]["penalised"] = [2]
    table.show(**ended)
    expect(table.page.locator(".margin")).to_contain_text("Too many presses before the race")
    expect(table.page.locator(".lane.caught .lane-time")).to_have_text("too many presses")


def test_the_page_answers_a_check_and_shows_nothing_of_it(table):
    table.show()
    table.show(**race(), checking=0)
    assert table.sent() == [{"type": "here"}]
    expect(table.page.locator(".stage")).not_to_contain_class("night")


def test_reaction_runs_from_the_frame_that_showed_the_race_whatever_the_date(table):
    before_frame, after_frame = table.page.evaluate(
        """async (view) => {
          addEventListener("keydown", (event) => (window.pressedAt = event.timeStamp));
          await deliver(view);
          const busyUntil = performance.now() + 200;
          while (performance.now() < busyUntil);
          await new Promise(requestAnimationFrame);
          return [busyUntil, performance.now()];
        }""",
        make_view(**race()),
    )
    table.page.keyboard.press("s")
    pressed_at = table.page.evaluate("pressedAt")
    [call] = table.sent()
    assert pressed_at - after_frame - 1 <= call["reaction_ms"] <= pressed_at - before_frame + 1


def test_the_turn_clock_counts_down_whatever_the_date(site, new_page):
    page = new_page()
    table = ScriptedTable(page, site, stopped_clock=True)
    table.give("2D", clock_ms=15_000)
    page.clock.set_system_time(3900)
    page.clock.run_for(3100)
    expect(table.seat(0).locator(".place-clock")).to_have_text("12")
    page.clock.run_for(7000)
    expect(table.seat(0).locator(".place-clock")).to_have_text("5")
    assert table.announced()[-1] == "5 s left to pass."
    page.clock.run_for(5000)
    table.show(passes=3)
    expect(table.prompt).to_have_text("Time ran out, so a card was passed for you.")


def test_muted_the_race_is_plain_by_sight_and_the_choice_is_remembered(table):
    sound = table.page.get_by_role("button", name="Sound and vibration")
    sound.tap()
    table.page.reload()
    table.show()
    expect(sound).to_have_attribute("aria-pressed", "false")
    table.card("7C").tap()
    sky = table.stage.evaluate("(stage) => getComputedStyle(stage).backgroundImage")

    table.show(**race())
    expect(table.stage).not_to_have_css("background-image", sky)
    expect(table.page.locator(".dial-news")).to_have_text("Sleep!Bo")
    expect(table.prompt).to_have_text("Press Sleep, now!")
    assert table.page.evaluate("[notes, buzzes]") == [0, 0]


def test_sound_comes_back_with_the_next_touch_after_the_phone_was_locked(table):
    table.card("7C").tap()
    table.page.wait_for_function("() => audio.state === 'running'")
    table.page.evaluate("audio.suspend()")
    table.show(**race())
    assert table.page.evaluate("[notes, buzzes]") == [0, 1]

    table.card("KS").tap()
    table.page.wait_for_function("() => audio.state === 'running'")
    table.show(**race(round=2))
    assert table.page.evaluate("[notes, buzzes]") == [3, 2]


def test_seats_fall_asleep_one_by_one(table):
    for called in ([1], [1, 3], [1, 3, 2]):
        table.show(**race(called=called))
        asleep = [n for n in range(4) if table.seat(n).locator("[data-mood=asleep]").count()]
        assert asleep == sorted(called)


def test_a_screen_reader_hears_its_turn_and_the_race_but_no_chatter(table):
    table.show(passes=1)
    table.give("2D")
    table.give("2D", watchers=1)
    for passes in (3, 4, 5):
        table.show(passes=passes)
    table.show(**race(passes=5))
    table.show(**race(passes=5, called=[1, 2]))
    table.show(**result(passes=5))
    assert table.announced("assertive") == ["Sleep! Bo called first."]
    assert table.announced() == [
        "Round 1. You hold: King of spades, King of hearts, King of diamonds, Seven of clubs.",
        "Your turn. New card: Two of diamonds.",
        "Cy is caught",
        "By 0.043 s, behind Dee.",
    ]


def test_the_photo_finish_shows_the_opener_every_time_and_the_margin(table):
    table.show(**result())
    lanes = table.finish.get_by_role("listitem")
    expect(lanes).to_have_text(["Bo9999called first", "Ada0.312 s", "Dee0.597 s", "Cy0.640 s"])
    expect(lanes.first.get_by_role("img").last).to_have_accessible_name("Nine of clubs")
    widths = [bar.bounding_box()["width"] for bar in table.finish.locator(".lane-bar").all()]
    assert [round(640 * width / widths[-1]) for width in widths] == [312, 597, 640]
    expect(table.finish.get_by_role("heading")).to_have_text("Cy is caught")
    expect(table.finish.get_by_role("img", name="caught 1 of 3")).to_be_visible()

    table.page.get_by_role("button", name="Ready").press("Enter")
    assert table.sent() == [{"type": "ready", "round": 1}]
    table.show(round=2)
    expect(table.cards.first).to_be_focused()


def test_the_photo_finish_explains_every_way_of_being_caught(table):
    two_hundredth = {"opener": None, "called": [0, 1], "passes": 200}
    endings = {
        "Level with Ada, whose call came first.": result((400, None, 400), 2),
        "Still awake when time ran out.": result((400, None, None), 2),
        "Picked by chance from those still awake.": result((None, None, None), 2, by_lot=True),
        "With two playing, the first to call wins.": result((None, None), 0),
        "By 0.090 s, behind Bo.": result((390, 300), 0, **two_hundredth),
    }
    for number, (explanation, ending) in enumerate(endings.items(), 1):
        table.show(**ending, round=number)
        expect(table.page.locator(".margin")).to_have_text(explanation)
    expect(table.finish).to_contain_text("Nobody called, so the race began by itself.")


def test_the_end_names_all_winners_with_the_final_counts_and_the_tally(table):
    seats = {
        0: {"place": 1, "wins": 2},
        1: {"place": 3, "caught": 1},
        2: {"place": 4, "caught": 3},
        3: {"place": 1, "wins": 1},
    }
    table.show(**result(phase="over", winners=[0, 3], hand=HAND, seat_changes=seats))
    expect(table.page.get_by_role("heading", name="Ada and Dee share the win")).to_be_focused()
    table.open_scores()
    rows = table.page.locator(".standings tbody tr")
    expect(rows).to_have_text(["1stAda2", "1stDee1", "3rdBo0", "4thCy0"])
    counts = [row.get_by_role("img").get_attribute("aria-label") for row in rows.all()]
    assert counts == [f"caught {count} of 3" for count in (0, 0, 1, 3)]


def test_a_late_press_on_sleep_cannot_land_on_play_again(table):
    ignores_presses = table.page.evaluate(
        """async (view) => {
          await deliver(view);
          await new Promise(requestAnimationFrame);
          return getComputedStyle(document.querySelector(".rematch button")).pointerEvents;
        }""",
        make_view(**result(phase="over", winners=[0])),
    )
    assert ignores_presses == "none"
    expect(table.page.get_by_role("button", name="Play again")).to_have_css(
        "pointer-events", "auto"
    )
