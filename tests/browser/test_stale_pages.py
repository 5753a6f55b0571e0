from playwright.sync_api import expect

from tests.browser.test_accounts import press


def test_after_logging_out_neither_back_nor_an_open_tab_shows_the_history(site, new_page):
    made = site.manage(
        "shell",
        "-v0",
        "-c",
        "from tests.games.matches import Match, accounts\n"
        "from tests.games.visitors import Visitor\n"
        "people = accounts('Leaver', 'Left behind')\n"
        "Match(*people, rated=True).catch(1)\n"
        "[cookie] = Visitor(people[0]).cookies.values()\n"
        "print(cookie.key, cookie.value)",
    )
    page = new_page(viewport={"width": 320, "height": 640})
    name, value = made.split()
    page.context.add_cookies([{"name": name, "value": value, "url": site.url}])
    tab = page.context.new_page()
    for each in (tab, page):
        each.goto(f"{site.url}/history/")
        expect(each.get_by_text("Left behind")).to_be_visible()

    page.goto(f"{site.url}/account/")
    press(page, "Log out")
    page.wait_for_url(f"{site.url}/")
    page.evaluate("history.go(-2)")
    expect(page.get_by_text("No matches yet")).to_be_visible()

    tab.get_by_label("Result").select_option("won")
    expect(tab.get_by_text("somebody logged in or out")).to_be_visible()
