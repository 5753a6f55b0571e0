"""Choosing and passing a card, by finger, mouse and keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.scripted_table import HAND, ScriptedTable, passed, phone_at_a_table, race
from tests.browser.table_page import Fingers, centre

CARD_AT = "([x, y]) => document.elementFromPoint(x, y).closest('.hand-card')?.dataset.card"


@pytest.fixture
def table(browser, site):
    with phone_at_a_table(browser, site) as table:
        yield table


def test_the_hand_is_grouped_by_rank_with_the_new_card_marked(table):
    table.show(round=2, hand=["7C", "KS", "TD", "KH"])
    assert table.hand() == ["KS", "KH", "7C", "TD"]
    table.give("7H", round=2, hand=["7C", "KS", "TD", "KH"])
    assert table.hand() == ["KS", "KH", "7C", "7H", "TD"]
    expect(table.page.locator(".hand-card.new")).to_have_accessible_name("Seven of hearts")
    lefts = [table.card(card).bounding_box()["x"] for card in table.hand()]
    assert lefts == sorted(set(lefts))


def test_cards_that_a_zoomed_webkit_makes_too_large_all_stay_on_the_screen(table):
    table.give("2D")
    table.page.locator(".hand").evaluate("""(hand) => {
      hand.style.fontSize = "5cqw";
      for (const slide of hand.getAnimations({ subtree: true })) slide.finish();
    }""")
    for card in table.hand():
        expect(table.card(card)).to_be_in_viewport(ratio=1)


def test_a_raised_card_leaves_at_once_and_comes_back_to_its_slot_if_refused(table):
    table.give("2D")
    table.card("KS").tap()
    expect(table.card("KS")).to_have_attribute("aria-pressed", "true")
    table.pass_button.tap()
    expect(table.card("KS")).to_have_count(0)
    assert table.sent() == [passed("KS")]

    table.refuse("paused", "The match is paused.")
    assert table.hand() == [*HAND, "2D"]
    assert "The match is paused." in table.announced()


def test_a_card_is_passed_by_dragging_it_up_with_a_finger(table):
    table.give("2D")
    fingers = Fingers(table.page)
    fingers.down(*centre(table.card("7C")))
    fingers.move_by(10, -90)
    assert table.sent() == []
    fingers.up()
    expect(table.card("7C")).to_have_count(0)
    assert table.sent() == [passed("7C")]


def test_a_card_is_passed_by_dragging_it_up_with_the_mouse_while_it_still_flies_in(site, new_page):
    table = ScriptedTable(new_page(), site)
    table.show()
    table.settle()
    table.page.evaluate("""() => {
      const animate = Element.prototype.animate;
      Element.prototype.animate = function (...details) {
        const animation = animate.apply(this, details);
        animation.pause();
        return animation;
      };
    }""")
    table.give("2D")
    x, y = centre(table.card("2D"))
    assert centre(table.card("2D").locator(".card-face"))[1] < y - 100

    table.page.mouse.move(x, y)
    table.page.mouse.down()
    table.page.mouse.move(x, y - 120, steps=3)
    table.page.mouse.up()
    assert table.sent() == [passed("2D")]
    expect(table.page.locator(".ghost.suit-D")).to_have_count(1)


def test_a_card_is_passed_by_its_number_and_enter(table):
    table.give("2D")
    table.page.keyboard.press("5")
    table.page.keyboard.press("ArrowLeft")
    table.page.keyboard.press("Enter")
    assert table.sent() == [passed("7C")]
    expect(table.card("2D")).to_be_focused()


def test_enter_passes_the_card_that_was_raised_last_by_whatever_means(table):
    table.give("2D")
    table.page.keyboard.press("1")
    table.card("7C").dispatch_event("click")
    table.page.keyboard.press("Enter")
    assert table.sent() == [passed("7C")]


def test_a_screen_reader_needs_only_clicks(table):
    table.give("2D")
    table.page.get_by_role("button", name="Two of diamonds").dispatch_event("click")
    table.pass_button.dispatch_event("click")
    table.show(**race(passes=3))
    table.sleep_button.dispatch_event("click")
    assert [message["type"] for message in table.sent()] == ["pass", "call"]


def test_a_queued_card_goes_the_moment_the_turn_comes(table):
    table.pass_card("7C")
    table.show(passes=1)
    expect(table.card("7C")).to_contain_class("queued")
    assert table.sent() == []
    table.give("2D")
    assert table.sent() == [passed("7C")]
    assert table.hand() == ["KS", "KH", "KD", "2D"]


def test_a_queued_card_stays_when_the_card_that_arrives_has_its_rank(table):
    table.pass_card("7C")
    table.give("7H")
    assert table.sent() == []
    assert table.hand() == [*HAND, "7H"]
    assert "The new card matches, so yours stayed." in table.announced()


def test_a_queued_card_is_taken_back_by_a_tap_or_by_a_new_deal(table):
    table.pass_card("7C")
    table.card("7C").tap()
    table.give("2D")
    table.show(passes=3)
    table.pass_card("7C")
    table.give("2D", passes=6, redealt="restart")
    assert table.sent() == []


def test_a_dragged_card_stays_under_the_finger_as_the_fifth_arrives_and_the_race_opens(table):
    fingers = Fingers(table.page)
    sleep = table.sleep_button.bounding_box()
    x, y = centre(table.card("7C"))
    fingers.down(x, y)
    fingers.move_by(0, -60)
    expect(table.card("7C")).to_contain_class("armed")
    face = table.card("7C").locator(".card-face").bounding_box()

    table.give("KC")
    assert table.hand() == [*HAND, "KC"]
    table.show(**race(passes=2, hand=[*HAND, "KC"]))
    assert table.card("7C").locator(".card-face").bounding_box() == face
    assert table.page.evaluate(CARD_AT, [x, y - 60]) == "7C"
    assert table.sleep_button.bounding_box() == sleep

    fingers.down(*centre(table.sleep_button), finger=1)
    expect(table.seat(0)).to_contain_class("asleep")
    fingers.up(finger=1)
    fingers.up()
    expect(table.cards.last).to_have_accessible_name("Seven of clubs")
    assert [message["type"] for message in table.sent()] == ["call"]


def test_dragging_back_down_and_double_tapping_sleep_disturb_nothing(table):
    table.give("2D")
    fingers = Fingers(table.page)
    fingers.down(*centre(table.card("7C")))
    fingers.move_by(0, -150)
    fingers.move_by(0, 200)
    fingers.up()
    for _ in range(2):
        fingers.down(*centre(table.sleep_button))
        fingers.up()
    table.page.wait_for_function("() => sent.length === 2")

    assert [message["type"] for message in table.sent()] == ["call", "call"]
    page_state = "[scrollY, visualViewport.scale, String(getSelection()), sent.length]"
    assert table.page.evaluate(page_state) == [0, 1, "", 2]
    # Headless Chromium has no pull to refresh and no double-tap zoom, so ask what forbids them.
    expect(table.page.locator("html")).to_have_css("overscroll-behavior-y", "none")
    for control in (table.card("7C"), table.sleep_button):
        expect(control).to_have_css("touch-action", "none")
        expect(control).to_have_css("user-select", "none")


def test_a_double_tap_on_pass_spends_one_turn_on_a_slow_link(table):
    table.give("2D")
    table.card("2D").tap()
    table.page.mouse.dblclick(*centre(table.pass_button))
    table.give("9H", passes=6)
    table.page.mouse.click(*centre(table.pass_button))
    assert table.sent() == [passed("2D")]
    assert table.hand() == [*HAND, "9H"]


def test_focus_and_choice_survive_every_update(table):
    table.page.keyboard.press("4")
    for update in (
        {"passes": 1},
        {"passes": 1, "watchers": 3},
        {"passes": 2, "hand": [*HAND, "KC"]},
    ):
        table.show(**update)
        expect(table.card("7C")).to_be_focused()
        expect(table.card("7C")).to_have_attribute("aria-pressed", "true")
    table.page.keyboard.press("Shift+Tab")
    expect(table.card("KC")).to_be_focused()
    expect(table.card("7C")).to_have_attribute("aria-pressed", "true")
    assert table.sent() == []


def test_typing_in_a_field_never_plays_and_shortcuts_can_be_switched_off(table):
    table.give("2D")
    table.page.evaluate("document.body.appendChild(document.createElement('input')).focus()")
    table.page.keyboard.type("5s\n")
    expect(table.page.locator("body > input")).to_have_value("5s")
    table.choose_from_menu("Keyboard shortcuts")
    table.page.keyboard.type("5s")
    table.next_frame()
    assert table.sent() == []
    expect(table.card("2D")).to_have_attribute("aria-pressed", "false")


def test_a_press_shows_in_the_next_frame(table):
    table.give("2D")
    table.page.evaluate("""() => {
      window.frames_ = [];
      const look = () => frames_.push(document.querySelector("[data-card='2D']")?.ariaPressed);
      addEventListener("pointerdown", () => requestAnimationFrame(look), { once: true });
      addEventListener("keydown", () => requestAnimationFrame(look), { once: true });
    }""")
    table.card("2D").click()
    table.next_frame()
    table.page.keyboard.press("Enter")
    table.next_frame()
    assert table.page.evaluate("frames_") == ["true", None]
