"""The Solve view, driven in Chromium."""

import json

from playwright.sync_api import expect

from saddlepoint import verify

PASTE = """(input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    input.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


def cell(page, i, j):
    return page.get_by_label(f"Row {i}, column {j}", exact=True)


def test_the_answer_follows_typing_and_survives_in_the_address(page):
    cell(page, 1, 2).fill("2")
    expect(page.locator("#answer")).to_contain_text("Saddle point: (U, D)")
    expect(cell(page, 1, 2)).to_have_class("saddle")
    expect(cell(page, 2, 1)).to_have_class("dominated")
    cell(page, 2, 2).fill("1/x")
    expect(cell(page, 2, 2)).to_have_attribute("aria-invalid", "true")
    page.reload()
    expect(page.locator("#solve-error")).to_contain_text('row "D" under "D": "1/x" is not a number')
    expect(cell(page, 1, 2)).to_have_value("2")


def test_a_paste_keeps_labels_as_text_and_can_be_undone(page):
    text = "\t<b>L</b>\tM\tR\n<img src=x>\t0\t-1\t1\nb\t1\t0\t-1\nc\t-1\t1\t0\n"
    cell(page, 1, 1).evaluate(PASTE, text)
    expect(page.locator("#answer")).to_contain_text("The game is fair")
    expect(page.locator("#explanation")).to_contain_text("<img src=x>")
    assert page.locator("#solve b, #solve img").count() == 0
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#answer")).to_contain_text("Value: -5/7")


def test_a_block_fills_in_place_and_each_edit_can_be_undone(page):
    cell(page, 2, 1).evaluate(PASTE, "7\t8")
    expect(page.locator("#answer")).to_contain_text("Value: 115/16")
    cell(page, 1, 1).fill("1")
    page.get_by_role("button", name="Undo").click()
    expect(cell(page, 1, 1)).to_have_value("10")
    expect(cell(page, 2, 2)).to_have_value("8")


def test_the_grid_obeys_the_decimal_mark_and_a_large_one_survives_a_reload(page):
    cell(page, 1, 1).evaluate(PASTE, "\n".join(["\t".join(["500"] * 20)] * 20))
    cell(page, 20, 20).fill("1,250")
    expect(page.locator("#source")).to_contain_text("commas mark thousands")
    page.locator("#reading summary").click()
    page.get_by_label("Decimal mark").select_option("comma")
    expect(page.locator("#source")).to_contain_text("commas mark decimals")
    page.reload()
    expect(cell(page, 20, 20)).to_have_value("1,250")


def test_sliders_and_the_download(page):
    page.locator("#sliders input").first.fill("25")
    page.locator("#sliders input").last.fill("75")
    expect(page.locator("#worst")).to_contain_text("reply U. Payoff to Row: about -1.25")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert verify("biased-match", json.loads(download.value.path().read_text()))
