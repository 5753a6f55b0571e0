from playwright.sync_api import expect

from tests.browser.lobby import AT_A_TABLE, button, join, link, name_field, open_table
from tests.browser.table_page import play_match

PHONE = {"viewport": {"width": 320, "height": 640}, "reduced_motion": "reduce"}


def here(page):
    return page.get_by_role("region", name="Here now").get_by_role("listitem")


def test_a_match_becomes_a_group_that_plays_again(site, new_page, assert_accessible, short_rounds):
    short_rounds(seats=2)
    ada, bea, cy = (new_page(**PHONE) for _ in range(3))
    bea.goto(open_table(ada, site, "Ada", size=2))
    join(bea, "Bea")
    button(ada, "Start").click()
    play_match(ada, bea)
    for page in (ada, bea):
        page.get_by_text("Scores and more").click()
    expect(button(ada, "Keep this group")).to_be_visible()
    button(ada, "Keep this group").click()
    expect(here(ada)).to_have_text(["Ada"])
    button(bea, "Keep this group").click()
    expect(ada.get_by_role("region", name="Today").get_by_role("row")).to_have_count(3)

    bea.goto(site.url)
    link(bea, "Go in Sleep club").click()
    cy.goto(site.url)
    cy.get_by_label("Table code").fill(ada.locator("#group-code").inner_text())
    button(cy, "Go").click()
    name_field(cy).fill("Cy")
    assert_accessible(cy)
    button(cy, "Join the group").click()
    expect(here(ada)).to_have_text(["Ada", "Bea", "Cy"])

    button(ada, "Play").focus()
    button(bea, "Play").click()
    bea.wait_for_url(AT_A_TABLE)
    expect(ada.get_by_role("heading", name="A table is open")).to_be_visible()
    expect(here(ada)).to_have_text(["Ada", "Cy", "Bea at the table"])
    expect(button(ada, "Play")).to_be_focused()
    assert_accessible(ada)
    assert ada.evaluate("document.documentElement.scrollWidth") == 320

    link(ada, "Manage the group").click()
    ada.get_by_text("Change the link").click()
    assert_accessible(ada)
    old_link = cy.url
    button(ada, "Make a new link").click()
    expect(cy).not_to_have_url(old_link)
    expect(cy).to_have_url(ada.url)
    link(ada, "Manage the group").click()
    ada.locator("summary", has_text="Cy").click()
    button(ada, "Remove from the group").click()
    expect(cy.get_by_text("The owner has removed you")).to_be_visible()

    link(ada, "Back to the group").click()
    group = ada.url
    button(ada, "Play").click()
    expect(ada).to_have_url(bea.url)

    bea.locator("#start").click()
    expect(bea.locator(".hand-card").first).to_be_visible()
    ada.goto(f"{group}manage/")
    ada.locator("summary", has_text="Bea").click()
    button(ada, "Remove from the group").click()
    expect(bea.get_by_text("You have been removed from this table.")).to_be_visible()
