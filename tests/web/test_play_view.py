"""The Play view, driven in Chromium."""

import re

from playwright.sync_api import expect

from saddlepoint import save


def test_an_uploaded_tree_is_solved_and_played(page, tmp_path):
    save("kuhn", tmp_path / "<i>.efg")
    page.get_by_label("Open a file").set_input_files(tmp_path / "<i>.efg")
    expect(page.locator("#answer")).to_contain_text("Value: -1/18")
    expect(page.locator("#source")).to_contain_text("From <i>.efg")
    page.get_by_role("tab", name="Play").click()
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#play-said")).to_have_text(re.compile("You see: [JQK]$"))
    page.get_by_role("button", name="bet").click()
    expect(page.locator("#play-score")).to_contain_text("After 1 round")


def test_playing_by_keyboard_alone(page):
    page.keyboard.press("Tab")
    for key in ("ArrowRight", "Tab", "Tab", "Tab", "a", "Tab", "Enter"):
        page.keyboard.press(key)
    for count in (1, 2, 3):
        expect(page.get_by_role("button", name="U", exact=True)).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator("#play-score")).to_contain_text(f"After {count} round")
        page.keyboard.press("Enter")
    expect(page.locator("#play-form [name=opponent]")).to_have_value("adaptive")
