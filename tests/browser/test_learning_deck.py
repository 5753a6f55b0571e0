"""With a learning deck, the page must not do the knowing."""

from difflib import unified_diff

import pytest

from harness import client
from harness.processes import wait_until
from tests.browser.scripted_table import PHONE, ScriptedTable
from tests.browser.table_page import IS_STILL

RANKS, SUITS = "K97352", "SHDC"
NONE_ALIKE = ["KS", "7C", "9H", "3D"]
# Not getComputedStyle, which gives an `auto` margin as 0 px when Chromium has reused a layout.
SEEN = """() => {
  const stage = document.querySelector(".stage");
  stage.querySelectorAll("[name=csrfmiddlewaretoken]").forEach((token) => token.remove());
  const styles = [...stage.querySelectorAll(".hand, .hand *, .sleep-button")].flatMap((part) => [
    JSON.stringify(part.getBoundingClientRect()),
    ...[...part.computedStyleMap()].map(([name, value]) => `${name}: ${value}`).sort(),
  ]);
  return [stage.outerHTML, ...styles].join("\\n");
}"""


def front_of(card):
    """All of one width, so that not even their size can differ."""
    return f"77{RANKS.index(card[0])}{SUITS.index(card[1])}77"


def without_fronts(text, hand):
    for slot, card in enumerate(hand):
        text = text.replace(front_of(card), f"front {slot}")
    return text


@pytest.mark.parametrize("alike", [["KS", "7C", "KH", "KD"], ["KS", "KC", "KH", "KD"]])
def test_two_hands_differ_in_nothing_but_their_fronts(site, new_page, alike):
    sets = [{"fronts": [front_of(rank + suit) for suit in SUITS]} for rank in RANKS]
    code = client.post(site, "decks", client.guest(site), name="Numbers", sets=sets)["code"]

    def seen_with(hand):
        page = new_page(reduced_motion="reduce", **PHONE)
        table = ScriptedTable(page, site, stopped_clock=True)
        table.play(
            "pig",
            hand=hand,
            deck={"code": code, "version": 1},
            fronts={card: [RANKS.index(card[0]), SUITS.index(card[1])] for card in hand},
            false_call="forfeit",
            clock_ms=None,
        )

        def shows_the_deck():
            table.next_frame()  # The clock stays stopped, since the page shows a ping's time.
            return table.cards.all_text_contents() == [front_of(card) for card in hand]

        wait_until(shows_the_deck, "the deck")
        page.clock.run_for(10_000)  # By when any hint would have come.
        page.wait_for_function(IS_STILL, polling=50)
        spoken = table.stage.aria_snapshot() + str(table.announced() + table.announced("assertive"))
        shown = without_fronts(page.evaluate(SEEN) + spoken, hand)
        table.call_button.tap()
        return shown.splitlines(), table.sent()

    (shown, sent), (shown_alike, sent_alike) = seen_with(NONE_ALIKE), seen_with(alike)
    assert '  - button "front 3"' in shown
    assert "opacity: 1" in shown
    assert list(unified_diff(shown, shown_alike, n=0)) == []
    assert [message["type"] for message in sent] == ["call"]
    assert sent_alike == sent
