"""The page for no network, and the service worker that keeps it."""

from playwright.sync_api import expect

from tests.browser.lobby import open_table

KEPT = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  return (await cache.keys()).map((request) => new URL(request.url).pathname.split("/").at(-1));
}"""


def test_with_the_server_gone_the_site_has_its_own_page_and_never_an_old_table(
    start_server, new_page, assert_accessible
):
    server = start_server()
    page = new_page(service_workers="allow", expected_errors=["ERR_", "WebSocket"])
    table = open_table(page, server, "Ada")
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    page.goto(server.url)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.goto(table)
    kept = {"", "site.css", "controls.css", "offline.js", "moon.svg", "dormouse.svg"}
    assert set(page.evaluate(KEPT)) == kept

    server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(table)
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    expect(page.locator(".empty")).to_have_css("text-align", "center")
    assert_accessible(page)

    server.start()
    page.get_by_role("link", name="Try again").click()
    expect(page.get_by_role("heading", name="Waiting room")).to_be_visible()
