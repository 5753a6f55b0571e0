from playwright.sync_api import expect


def test_only_a_browser_that_is_too_old_is_told_so_and_it_needs_no_script(site, new_page):
    def without_the_property(route):
        route.fulfill(
            content_type="text/css", body=route.fetch().text().replace("font-palette", "x")
        )

    page = new_page(java_script_enabled=False)
    notice = page.get_by_text("This browser is too old for Sleep.")
    page.goto(site.url)
    expect(notice).to_be_hidden()

    page.route("**/controls.css", without_the_property)
    page.goto(f"{site.url}/learn/")
    expect(notice).to_be_in_viewport()
