from playwright.sync_api import expect

from tests.browser.test_sheet import open_sheet, tap
from tests.sheets.conftest import club  # noqa: F401


def test_a_die_tapped_by_mistake_is_rubbed_out(page, club):  # noqa: F811
    open_sheet(page, club.ada, club.match)
    tap(page, "Type: Weather")
    for key in ("6", "6", "Rub out the last one", "5", "Record"):
        tap(page, key)
    expect(page.locator("#latest")).to_contain_text("Pouring rain")
