"""The Search view, driven in Chromium."""

import pytest
from playwright.sync_api import expect


def test_searching_by_hints_hiding_and_a_tournament(page):
    page.get_by_role("tab", name="Search").click()
    page.get_by_label("From 0 to").fill("6")
    page.get_by_label("Lies").fill("1")
    page.get_by_role("button", name="New game").click()
    expect(page.locator("#search-best")).to_contain_text("needs 6 questions")
    for count in range(1, 7):
        page.get_by_role("button", name="Hint").click()
        expect(page.locator("#hint-text")).to_contain_text("This is optimal")
        page.get_by_role("button", name="Ask").click()
        expect(page.locator("#asked li")).to_have_count(count)
    expect(page.locator("#search-said")).to_contain_text("It took 6 questions")
    page.locator("[name=side]").select_option("hide")
    page.get_by_role("button", name="New game").click()
    page.get_by_role("button", name="Not higher").click()
    expect(page.locator("#search-said")).to_contain_text("(0 lies left)")
    page.locator("#search-run button").click()
    expect(page.locator("#search-summary")).to_contain_text("The MEAN game length")
    assert page.locator("#search-chart rect").count() > 2


@pytest.mark.parametrize(("side", "doubt"), [("search", "That answer"), ("hide", "This question")])
def test_a_search_too_large_to_solve_says_so(page, side, doubt):
    page.get_by_role("tab", name="Search").click()
    expect(page.locator("#search-said")).to_contain_text("0..77")
    page.get_by_label("From 0 to").fill("1000000")
    page.get_by_label("Lies").fill("3")
    page.locator("[name=side]").select_option(side)
    page.get_by_role("button", name="New game").click()
    expect(page.locator("#search-said")).to_contain_text("0..1000000")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#hint-text")).to_contain_text("This may not be optimal")
    if side == "search":
        page.get_by_role("button", name="Ask").click()
    expect(page.locator("#search-said")).to_contain_text(f"{doubt} may not be optimal")
