"""What follows a round in the games with more to tell: going out, points, and the podium."""

import pytest
from playwright.sync_api import expect

from tests.browser.scripted_table import PHONE, ScriptedTable, result

NAMES = ["Ada", "Bo", "Cy", "Dee", "Grandma Josephine", "Flo", "W" * 24, "Hal"]
TIMES = (312, None, 640, 597, 1288, 455, 702, 380)
PIG = {"game": "pig", "passing": "together", "signal": "quiet", "ending": "knockout"}
SCROLLS = (
    "(panel) => panel.scrollHeight > panel.clientHeight || panel.scrollWidth > panel.clientWidth"
)


def ended(times, caught, seats, outcome=None, **changes):
    """A round of Pig that Bo opened. `seats` has the changes to each seat, by number."""
    people = {n: {"bot": None, "face": n + 1} | seats.get(n, {}) for n in range(len(times))}
    ring = [n for n in people if n == caught or not people[n].get("out")]
    view = result(times, caught, names=NAMES, seat_changes=people, ring=ring, **PIG) | changes
    view["result"] |= {"reason": "slowest"} | (outcome or {})
    return view


def out(place):
    return {"out": True, "caught": 3, "place": place}


FIRST_OUT = ended(TIMES, 4, {4: out(8), 6: {"head_start_ms": 400}}, round=9)
YOU_ARE_OUT = ended((640, None, None, 597), 0, {0: out(3), 2: out(4)}, round=8)
FALSE_CALL = ended(
    (None,) * 4, 2, {2: {"caught": 2}}, {"reason": "false_call"}, opener=None, called=[], round=3
)
POINTS = ended(
    TIMES,
    4,
    {n: {"points": 12 + n} for n in range(8)},
    {"points": [1, 3, 1, 1, 0, 3, 1, 1]},
    ending="points",
    limit=10,
    round=7,
)
PLACES = [
    {"place": 3, "caught": 2, "fours": 1, "quickest_ms": 288, "wins": 2},
    {"place": 1, "caught": 1, "fours": 4, "quickest_ms": 390, "wins": 1},
    {"place": 4, "caught": 6, "fours": 0, "quickest_ms": 512},
    {"place": 1, "caught": 1, "fours": 4, "wins": 1},
    *({"place": place, "caught": 6} for place in (5, 6, 7, 8)),
]
DONKEY_OVER = {"game": "donkey", "ending": "tiebreak", "limit": 6, "phase": "over", "round": 10}
SHARED_WIN = ended(TIMES[:4], 2, dict(enumerate(PLACES)), winners=[1, 3], **DONKEY_OVER)
EIGHT_PLACES = ended(TIMES, 4, dict(enumerate(PLACES)), winners=[1, 3], **DONKEY_OVER)


def phone(new_page, site, **options):
    return ScriptedTable(new_page(reduced_motion="reduce", **PHONE, **options), site)


def test_whoever_is_out_is_put_to_bed_and_the_last_two_are_a_final(site, new_page):
    table = phone(new_page, site)
    table.show(**YOU_ARE_OUT)
    expect(table.finish.get_by_role("heading")).to_have_text("You are out")
    expect(table.finish.locator(".culprit .face")).to_have_attribute("data-mood", "asleep")
    expect(table.finish.locator(".lane .runner")).to_have_text(["Bo", "Dee", "Ada"])
    expect(table.finish.locator(".prospect")).to_have_text("The final: Bo and Dee!")
    expect(table.page.get_by_role("button", name="Ready")).to_be_visible()
    assert table.announced()[-4:] == [
        "You are out",
        "The last finger on a nose, 0.043 s after Dee.",
        "Well played! You finish 3rd. Stay and cheer: you are in the next match.",
        "The final: Bo and Dee!",
    ]


def test_a_round_shows_a_false_calls_hand_head_starts_and_points(site, new_page):
    table = phone(new_page, site)
    lanes = table.finish.locator(".lane")
    table.show(**FALSE_CALL)
    expect(table.finish).to_contain_text("A finger on the nose too soon, without four of a kind.")
    expect(lanes.locator(".card-rank")).to_have_text(list("KKK7"))

    table.show(**FIRST_OUT)
    expect(lanes.nth(1).locator(".lane-time")).to_have_text("0.702 − 0.4 s")
    expect(table.finish.locator(".margin")).to_contain_text("0.648 s after Cy")

    table.show(**POINTS)
    expect(lanes.first.get_by_role("img", name="3 points, 13 in all")).to_have_text("+313")
    expect(table.finish.locator(".prospect")).to_have_text("3 rounds left")


def test_the_finish_is_who_won_and_play_again(site, new_page):
    table = phone(new_page, site)
    table.show(**EIGHT_PLACES)
    assert " ".join(table.finish.inner_text().split()) == (
        "Bo and Dee share the win You finish 3rd. Bo Dee 1 Ada 3 Play again Scores and more"
    )
    assert not table.finish.evaluate(SCROLLS)
    table.open_scores()
    # A reaction draws the finish again, which must not fold it.
    table.show(**EIGHT_PLACES, emote={"seat": 2, "name": "clap", "serial": 1})
    for part in (".awards", ".lanes", ".standings", ".match-details"):
        expect(table.finish.locator(part)).to_be_visible()


def test_out_first_among_bots_you_are_told_your_place_and_why(site, new_page):
    table = phone(new_page, site)
    seats = {0: out(4)} | {n: {"bot": "easy", "place": 1} for n in (1, 2, 3)}
    table.show(**ended((640, None, 500, 597), 0, seats, phase="over", winners=[1, 2, 3]))
    expect(table.finish.get_by_role("heading")).to_have_text("You finish 4th")
    expect(table.finish.locator(".postscript")).to_contain_text("0.043 s after Dee")
    expect(table.finish.locator(".podium-step")).to_have_text(["Ada4"])


def test_the_podium_shares_places_and_gives_awards(site, new_page):
    table = phone(new_page, site)
    table.show(**SHARED_WIN)
    expect(table.page.get_by_role("heading", name="Bo and Dee share the win")).to_be_focused()
    expect(table.finish.locator(".podium-step")).to_have_text(["BoDee1", "Ada3"])
    table.open_scores()
    expect(table.finish.locator(".standings td:first-child")).to_have_text(
        ["1st", "1st", "3rd", "4th"]
    )
    expect(table.finish.get_by_role("list", name="Awards").get_by_role("listitem")).to_have_text(
        ["Quickest reaction Ada 0.288 s", "Most fours Bo and Dee in 4 rounds"]
    )
    assert table.announced()[-1] == "You finish 3rd."
    assert (
        table.page.evaluate("document.querySelector('.ceremony').getAnimations({subtree: true})")
        == []
    )


@pytest.mark.parametrize(("theme", "locale"), [("light", "en"), ("dark", "it")])
def test_eight_seats_fit_a_small_phone_and_axe_finds_nothing(
    site, new_page, assert_accessible, theme, locale
):
    table = phone(new_page, site, color_scheme=theme, locale=locale)
    for view in (FIRST_OUT, YOU_ARE_OUT, POINTS):
        table.show(**view)
        assert not table.finish.evaluate(SCROLLS)
        assert_accessible(table.page)
    table.show(**EIGHT_PLACES)
    for part in (".podium", ".rematch button", "summary"):
        expect(table.finish.locator(part)).to_be_in_viewport(ratio=1)
    assert_accessible(table.page)
    table.open_scores()
    assert_accessible(table.page)


def test_the_big_screen_shows_the_whole_ending_without_scrolling(site, new_page, assert_accessible):
    page = new_page(reduced_motion="reduce", viewport={"width": 1280, "height": 720})
    table = ScriptedTable(page, site, "screen/")
    for view in (FIRST_OUT, EIGHT_PLACES):
        table.show(**view, you=None, hand=[])
        assert not table.finish.evaluate(SCROLLS)
    expect(table.finish.locator(".podium .face")).to_have_count(3)
    table.open_scores()
    assert not table.finish.evaluate(SCROLLS)
    assert_accessible(page)
