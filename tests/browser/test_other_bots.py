import json

from playwright.sync_api import expect

from tests.browser.table_page import TablePage

RECORD_MATCH = """
import json
from django.test import Client
from tests.games.matches import OPENS, Match, guest

me = guest("Quick")
match = Match(me, "medium", "medium", "medium", limit=3)
for time in (340, 290, 310):
    match.round(time, OPENS, 1200, 1400)
client = Client()
client.force_login(me)
print(json.dumps([match.code, client.session.session_key]))
"""


def test_a_quick_player_takes_the_offer_of_harder_bots(site, new_page, assert_accessible):
    code, session = json.loads(site.manage("shell", "-v0", "-c", RECORD_MATCH))
    page = new_page(base_url=site.url, viewport={"width": 320, "height": 568}, locale="it")
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    page.goto(f"/t/{code}/")
    expect(page.locator(".personal-best")).to_contain_text("Nuovo record personale: 0,29 s")
    expect(page.locator(".standings")).to_contain_text("Ghiro")
    table = TablePage(page)
    table.settle()
    table.open_scores()
    expect(page.locator(".personal-best")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("button", name="Gioca con bot più forti: Maestro").click()
    cheetah = page.locator(".place", has_text="Ghepardo")
    expect(cheetah.locator("use[href$='#bot-cheetah'] + use[href$='#level-master']")).to_have_count(
        1
    )

    page.goto("/")
    expect(page.get_by_role("button", name="Gioca a Sleep")).to_contain_text("Maestro")
