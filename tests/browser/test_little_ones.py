"""For little ones, and fronts that fit their cards: what only a browser can show."""

from playwright.sync_api import expect

from harness import client
from tests.browser.scripted_table import PHONE, ScriptedTable, race, result

LISTEN = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
  { name: "far away", lang: "en-GB", localService: false, default: true },
  { name: "here", lang: "en-GB", localService: true },
];
speechSynthesis.speak = ({ text, voice }) => said.push(`${voice.name}: ${text}`);
"""
ELEPHANT, GIRAFFE, LION = [0, 0], [1, 0], [2, 0]
LITTLE = {
    "size": 3,
    "deck": {"code": "animals", "version": 1},
    "limit": 3,
    "turn_seconds": 0,
    "clock_ms": None,
    "fronts": {f"K{suit}": ELEPHANT for suit in "SHDC"}
    | {f"9{suit}": LION for suit in "SHDC"}
    | {"7C": GIRAFFE},
}

LONGEST = [
    "W" * 40,
    "Donaudampfschifffahrtsgesellschaftsmütze",
    "the quick brown fox jumps over a lazy do",
    "漢字" * 20,
    "🐕🦉" * 20,
    "﷽" * 40,
    ("الثعلب البني السريع " * 2)[:39] + "ب",
    ("สวัสดีครับ" * 4),
    ("नमस्तेदुनिया" * 4)[:40],
    "1234567890" * 4,
]
SPILLING = """() => [...document.querySelectorAll(".front-text")].filter((text) => {
  const letters = document.createRange();
  letters.selectNodeContents(text);
  const [inner, card] = [letters, text.parentElement].map((each) => each.getBoundingClientRect());
  return inner.left < card.left || inner.right > card.right
    || inner.top < card.top || inner.bottom > card.bottom;
}).map((text) => text.textContent)"""


def test_a_child_is_shown_and_told_what_to_press_and_is_never_last(
    site, new_page, assert_accessible
):
    page = new_page(locale="en-GB", reduced_motion="reduce", **PHONE)
    page.add_init_script(LISTEN)
    table = ScriptedTable(page, site)
    pointed = page.locator(".pointed")

    table.play("donkey", **LITTLE)
    expect(pointed).to_have_attribute("data-card", "7C")
    assert pointed.bounding_box()["width"] > 320 / 4
    table.play("donkey", **LITTLE | race())
    expect(pointed).to_contain_text("Slap")

    lost = LITTLE | result(reactions=(None, None, 640), caught=0)
    table.play("donkey", **lost)
    expect(page.locator(".cheer-four").get_by_role("img", name="lion")).to_have_count(4)
    places = {0: {"caught": 3, "place": 3}, 1: {"place": 1}, 2: {"place": 2}}
    table.play("donkey", **lost | {"phase": "over", "winners": [1], "seat_changes": places})
    expect(page.get_by_role("heading", name="Well played, everybody!")).to_be_focused()
    expect(page.get_by_role("button", name="Play again")).to_be_visible()

    assert page.evaluate("said") == [
        "here: Find four the same. Tap this card: giraffe.",
        "here: Quick! Press the big button!",
        "here: Four the same: lion!",
        "here: Well played, everybody!",
    ]
    told = " ".join([table.finish.inner_text(), *table.announced()]).lower()
    assert not [word for word in ("caught", "3rd", "wins") if word in told]
    assert_accessible(page)


def test_the_longest_fronts_stay_inside_their_cards(site, new_page):
    sets = [{"fronts": [front]} for front in LONGEST]
    code = client.post(site, "decks", client.guest(site), name="Long", sets=sets)["code"]
    page = new_page(**PHONE)
    page.goto(f"{site.url}/decks/{code}/print/")
    expect(page.locator(".front-text[data-wrap]")).to_have_count(4 * len(LONGEST))
    assert page.evaluate(SPILLING) == []
