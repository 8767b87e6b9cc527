"""The Monty Hall view, driven in Chromium."""

import re

from playwright.sync_api import expect


def test_monty_hall(page):
    page.get_by_role("tab", name="Monty Hall").click()
    page.get_by_role("button", name="Door 1").click()
    expect(page.locator("#monty-said")).to_contain_text("shows you a goat")
    page.get_by_role("button", name=re.compile(r"Door \d$")).click()
    expect(page.locator("#monty-tally")).to_contain_text("Switched1")
    expect(page.get_by_role("button", name="Another game")).to_be_focused()
    page.get_by_label("Host").select_option("forgetful")
    expect(page.locator("#monty-story")).to_contain_text("forgotten")
    page.locator("#monty-run button").click()
    expect(page.locator("#monty-chart")).to_contain_text("Exact odds: 1/2")
