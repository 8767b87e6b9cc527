"""What all views share, driven in Chromium."""

import pytest


@pytest.mark.parametrize("view", ["Solve", "Play", "Monty Hall", "Search", "Rank", "Roster"])
def test_each_view_fits_a_phone_and_names_its_controls(page, view):
    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_role("tab", name=view).click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    unnamed = (
        "e => e.filter(c => !(c.labels.length || c.ariaLabel || c.tagName == 'BUTTON' && "
        "c.textContent)).length"
    )
    assert page.locator("input, select, textarea, button").evaluate_all(unnamed) == 0
