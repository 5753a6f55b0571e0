"""A game is one definition and its picture: nothing else has to hear of a new one."""

import shutil

from playwright.sync_api import expect

from harness.client import record_of
from harness.processes import ROOT, wait_until
from harness.server import QUICK_BOTS
from tests.browser.lobby import button
from tests.browser.table_page import PLAY_ON, TablePage
from tests.support.messages import SOURCES

OWL = """
DEFINITIONS += (
    Definition(
        key="owl",
        rules=Rules("together", "loud", "free", "limit", limit=1),
        art=Art(emblem="crescent"),
        table=DEFINITIONS[0].table._replace(name="Owl", call="Hoot"),
        pages=DEFINITIONS[0].pages._replace(calling="Four of a kind? Hoot", safe="Safe in a tree."),
    ),
)
"""


def test_a_fifth_game_is_found_everywhere(start_server, new_page, tmp_path):
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with (tmp_path / "games/definitions/games.py").open("a") as definitions:
        definitions.write(OWL)
    shutil.copy(ROOT / "static/site/games/pig.svg", tmp_path / "static/site/games/owl.svg")
    timing = f"{QUICK_BOTS},hard_call=50,medium_call=50,easy_call=50"
    site = start_server(cwd=tmp_path, forked=False, SLEEP_TIMING=timing)
    page = new_page(base_url=site.url)
    table = TablePage(page)

    page.goto("/new/")
    expect(page.get_by_role("radio", name="Owl")).to_be_attached()

    page.goto("/learn/owl/")
    expect(table.call_button).to_have_text("Hoot")
    expect(page.locator(".coach")).to_contain_text("Keep your three kings, and tap")

    page.goto("/rules/owl/")
    expect(page.get_by_role("heading", name="Four of a kind? Hoot")).to_be_visible()
    button(page, "Play against bots").click()
    expect(table.call_button).to_have_text("Hoot")
    page.evaluate(PLAY_ON, True)
    table.wait_for("over")
    code = table.stage.get_attribute("data-code")
    wait_until(lambda: record_of(site, code)["status"] == "finished")

    page.goto("/stats/?game=owl")
    expect(page.locator("main [aria-current]")).to_have_text("Owl")
    expect(page.get_by_text("Expected by chance")).to_be_attached()
