"""The table explains a catch, and its words fit: late presses, absences, names and large type."""

import pytest
from playwright.sync_api import expect

from tests.browser.scripted_table import PHONE, ScriptedTable, race, result
from tests.browser.table_page import centre

NAMES = ["Sleepyhead", "Dormouse", "Dormiglione", "Sleepyhead"]
CUT = """(parts) => parts.filter((part) => part.scrollWidth > part.clientWidth)
  .map((part) => part.textContent)"""


def lost(phase="result", **outcome):
    """You are caught with no call."""
    view = result((None, None, 640, 597), 0, phase=phase, winners=[1] if phase == "over" else None)
    view["result"] |= outcome
    return view


def test_a_late_press_is_a_call_whatever_now_lies_over_the_button(site, new_page):
    table = ScriptedTable(new_page(reduced_motion="reduce", **PHONE), site, stopped_clock=True)
    page = table.page
    for number, phase in enumerate(("result", "over"), 1):
        table.show(**race(), round=number)
        button = centre(table.sleep_button)
        table.show(**lost(phase), round=number)
        page.clock.run_for(1200)
        page.touchscreen.tap(*button)
        page.touchscreen.tap(*button)
        assert [each["type"] for each in table.sent()] == ["call"] * number
        assert 1200 <= table.sent()[-1]["reaction_ms"] < 1300

        table.show(**lost(phase, late=[1240, None, None, None]), round=number)
        expect(page.locator(".lane.caught")).to_have_text("Ada1.240 s")
        assert table.announced()[-1] == "By 0.600 s, behind Cy."
        page.clock.run_for(800)
        expect(page.locator(".late-call")).to_be_hidden()


def test_a_catch_names_an_absence_and_who_had_four_too(site, new_page):
    table = ScriptedTable(new_page(reduced_motion="reduce", **PHONE), site, stopped_clock=True)
    table.show(**lost(absence="offline", holders=[1, 3]))
    expect(table.finish.locator(".margin")).to_contain_text("Ada had lost the connection.")
    expect(table.finish.locator(".lane.caught")).to_have_text("Adanot here")
    expect(table.finish.locator(".lane-note")).to_have_text("Dee had four of a kind too.")

    table.hang_up()
    table.page.clock.run_for(1000)
    table.show(round=3, seat_changes={0: {"caught": 2}})
    notice = table.page.get_by_text("You were caught while you were offline.")
    expect(notice).to_be_visible()
    table.page.clock.run_for(8000)
    expect(notice).to_be_hidden()


@pytest.mark.parametrize(
    ("width", "height", "font", "locale"), [(320, 568, 16, "en"), (360, 640, 24, "it")]
)
def test_words_and_controls_fit_whatever_the_default_font(
    site, new_page, width, height, font, locale
):
    phone = PHONE | {"viewport": {"width": width, "height": height}}
    page = new_page(reduced_motion="reduce", locale=locale, **phone)
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": font}})
    table = ScriptedTable(page, site)
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == f"{font}px"
    scored = {"names": NAMES, "ending": "points", "round": 10, "limit": 10}
    for game in ("sleep", "pig", "spoons", "donkey"):
        if game == "sleep":
            table.give("2D", **scored)
        else:
            table.play(game, **scored)
        words = page.locator(".round, .place-name span, .controls button")
        assert words.evaluate_all(CUT) == [], game
        parts = ".place-name, .place-tag, .hand .card-face, .controls button, .bar-button img"
        for part in page.locator(parts).filter(visible=True).all():
            box = part.bounding_box()
            assert 6 <= box["x"] <= width - 6 - box["width"], (game, part)
            assert 0 <= box["y"] <= height - box["height"], (game, part)
    table.show(**lost(holders=[1, 2]), names=NAMES)
    assert page.locator(".finish, .lane bdi span").evaluate_all(CUT) == []
    expect(page.locator(".ready-button")).to_be_in_viewport(ratio=1)
    table.show(**lost("over"), names=NAMES)
    expect(page.locator(".rematch button")).to_be_in_viewport(ratio=1)
    table.open_scores()
    assert page.locator(".finish, .standings bdi span").evaluate_all(CUT) == []


def test_a_cut_name_keeps_its_number_in_the_lanes_the_standings_and_on_the_podium(site, new_page):
    table = ScriptedTable(new_page(reduced_motion="reduce", **PHONE), site)
    names = ["Ada", "Grandma Josephine Bucket (2)", "Cy", "Dee"]
    places = {seat: {"place": place} for seat, place in enumerate((2, 1, 4, 3))}
    table.show(**result(phase="over", winners=[1], names=names, seat_changes=places))
    twins = table.finish.locator("bdi.fitting-name:visible", has_text="(2)")
    for count in (1, 2):
        expect(twins).to_have_count(count)
        assert twins.locator("span").evaluate_all(CUT) == ["Grandma Josephine Bucket"] * count
        assert twins.evaluate_all(CUT) == []
        table.open_scores()
