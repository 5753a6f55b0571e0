"""Eight seats can be read: on the smallest phone, on a laptop, and from the sofa."""

import pytest

from tests.browser.scripted_table import PHONE, ScriptedTable, race
from tests.browser.test_table_finish import EIGHT_PLACES, FIRST_OUT, NAMES, POINTS
from tests.browser.test_table_games import CROWD

# Text that a style sheet adds, such as the note on a new card, counts too.
SMALL_TEXT = """() => [...document.querySelectorAll(".stage *")]
  .filter((part) => part.checkVisibility({ visibilityProperty: true }))
  .flatMap((part) => [null, "::before", "::after"].map((pseudo) => {
    const { content, fontSize } = getComputedStyle(part, pseudo);
    const own = [...part.childNodes].filter((node) => node instanceof Text).map(({ data }) => data);
    return [pseudo ? content.match(/^"(.*?)"/)?.[1] : own.join("").trim(), parseFloat(fontSize)];
  }).filter(([text, size]) => text && size < 12 && !part.closest(".visually-hidden")))"""
CUT = """() => [...document.querySelectorAll(".round, .fitting-name, .fitting-name > *")]
  .filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent)"""


def moments(table, names, **seen_by):
    """Shows one crowded moment after another."""
    crowd = CROWD | {"names": names} | seen_by
    for game in ("pig", "spoons", "donkey"):
        table.play(game, **crowd)
        yield game
    table.play("donkey", **crowd, **race(4))
    yield "race"
    table.show(size=8, names=names, passes=190, clock_ms=9000, **seen_by)
    yield "sleep"
    for name, view in (("out", FIRST_OUT), ("points", POINTS), ("podium", EIGHT_PLACES)):
        table.show(**view | {"names": names} | seen_by)
        yield name
    table.open_scores()
    yield "scores"


@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320), (1366, 768)])
def test_no_text_is_under_12_px(site, new_page, width, height):
    screen = PHONE if width < 1000 else {}
    size = {"viewport": {"width": width, "height": height}}
    table = ScriptedTable(new_page(locale="it", reduced_motion="reduce", **screen | size), site)
    for moment in moments(table, NAMES):
        assert table.page.evaluate(SMALL_TEXT) == [], moment


def test_a_television_cuts_no_name(site, new_page):
    page = new_page(reduced_motion="reduce", viewport={"width": 1920, "height": 1080})
    table = ScriptedTable(page, site, "screen/")
    names = [f"{'W' * 24} ({number})" for number in range(2, 10)]
    for moment in moments(table, names, you=None, hand=[]):
        assert page.evaluate(CUT) == [], moment


def test_a_lost_connection_leaves_the_title_whole(site, new_page):
    table = ScriptedTable(new_page(locale="it", **PHONE), site, stopped_clock=True)
    table.show(round=10)
    table.hang_up()
    assert table.page.locator(".connection").bounding_box()["width"] > 50
    assert table.page.evaluate(CUT) == []
