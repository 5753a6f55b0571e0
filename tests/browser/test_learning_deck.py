"""With a learning deck, the page must not do the knowing."""

import pytest
from playwright.sync_api import expect

from harness import client
from tests.browser.scripted_table import PHONE, ScriptedTable
from tests.browser.table_page import IS_STILL

RANKS, SUITS = "K97352", "SHDC"
NONE_ALIKE = ["KS", "7C", "9H", "3D"]
SEEN = """() => {
  const stage = document.querySelector(".stage");
  stage.querySelectorAll("[name=csrfmiddlewaretoken]").forEach((token) => token.remove());
  const styles = [...stage.querySelectorAll(".hand, .hand *, .sleep-button")].map((part) => {
    const style = getComputedStyle(part);
    return [...style].sort().map((name) => style.getPropertyValue(name)).join();
  });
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
        page.clock.resume()
        expect(table.cards).to_have_text([front_of(card) for card in hand])
        page.clock.run_for(10_000)  # By when any hint would have come.
        page.wait_for_function(IS_STILL, polling=50)
        spoken = table.stage.aria_snapshot() + str(table.announced() + table.announced("assertive"))
        shown = without_fronts(page.evaluate(SEEN), hand), without_fronts(spoken, hand)
        table.call_button.tap()
        return *shown, table.sent()

    markup, spoken, sent = seen_with(NONE_ALIKE)
    assert "front 3" in markup
    assert [message["type"] for message in sent] == ["call"]
    assert seen_with(alike) == (markup, spoken, sent)
