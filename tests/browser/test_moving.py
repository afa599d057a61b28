"""A league moves in from spreadsheets, and on to another address, all in the browser."""

from playwright.sync_api import expect

from leagues.services.leagues import start_league
from tests.browser.conftest import PHONE
from tests.spreadsheets.sending import workbook
from tests.spreadsheets.test_rosters import SHEET


def test_a_league_moves_in_and_out(page, sign_in, owner, tmp_path):
    start_league(name="Club", by=owner)
    sign_in(owner)
    page.set_viewport_size(PHONE)
    page.goto("/leagues/club/manage/")
    page.get_by_role("link", name="Import a spreadsheet").click()
    page.get_by_role("link", name="Rosters").click()
    page.get_by_label("Or paste rows").fill(SHEET.replace("Blitzer", "Blitzr"))
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("Row 3: “Blitzr”")
    expect(page.get_by_label("“Blitzr” means")).to_have_value("Blitzer")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.get_by_role("button", name="Preview again").click()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("The rosters are in.")).to_be_visible()

    book = tmp_path / "results.xlsx"
    book.write_bytes(
        workbook(Games=[["Rd", "Home", "Away", "Ergebnis"], [1, "Greens", "reds", "3.2 - 1.1"]])
    )
    page.goto("/leagues/club/manage/import/results/")
    page.get_by_label("File").set_input_files(book)
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Ergebnis").select_option(label="Both scores")
    page.get_by_role("button", name="Preview again").click()
    page.get_by_role("button", name="Import").click()
    ladder = page.get_by_role("table").first.inner_text()
    assert "285.7" in ladder  # 20 for, 7 against

    page.goto("/leagues/club/manage/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the league").click()
    page.goto("/")
    page.get_by_role("link", name="Import a league").click()
    page.get_by_label("The league’s file").set_input_files(download.value.path())
    page.get_by_label("Address").fill("twin")
    page.get_by_role("button", name="Import the league").click()
    page.wait_for_url("**/leagues/twin/")
    assert page.get_by_role("table").first.inner_text() == ladder
