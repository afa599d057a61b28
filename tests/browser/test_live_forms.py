"""The report form and the roster builder on a bad connection."""

import pytest
from playwright.sync_api import expect

from matches.models import Draft


@pytest.fixture
def report(page, sign_in, club):
    sign_in(club.boss)
    page.goto(f"{club.match('A', 1).get_absolute_url()}report/")
    return page


def goal(page, player):
    page.locator(f"[data-add=home-{player}-goals]").click()


def test_taps_outlast_a_slow_roll_a_bad_gateway_and_a_dropped_connection(report):
    page, address, held = report, report.url, []
    score, status = page.locator("#score-home"), page.locator("[data-status]")
    page.route(address, lambda route: held.append(route), times=1)
    with page.expect_request(address):
        page.get_by_role("button", name="Roll: Gate").click()
    goal(page, 2)
    goal(page, 3)
    held[0].continue_()
    expect(page.locator("#at-gate .die")).to_have_count(10)
    expect(page.locator("#section-experience")).to_contain_text("6 in all")

    page.route(address, lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)
    goal(page, 4)
    expect(status).to_contain_text("not answering")
    goal(page, 5)
    expect(status).to_have_text("Draft saved")

    page.context.set_offline(True)
    goal(page, 6)
    page.locator("[name=review]").click()
    expect(status).to_contain_text("not answering")
    expect(score).to_have_text("5.0 (30)")
    page.evaluate("navigator.sendBeacon = () => false")
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto(address)
    expect(score).to_have_text("4.0 (24)")
    page.get_by_role("button", name="Bring them back").click()
    expect(score).to_have_text("5.0 (30)")
    page.reload()
    expect(page.locator("#unsent")).to_be_hidden()
    assert Draft.objects.get().typed["home-6-goals"] == "1"

    page.locator("#played_at").press_sequentially("0104")
    page.locator("[name=review]").click()
    expect(page.locator("#played_at")).to_be_focused()


def test_a_half_built_roster_outlasts_a_reload(page, sign_in, owner):
    sign_in(owner)
    page.goto("/teams/new/")
    page.get_by_role("button", name="Suggest a roster").click()
    page.locator("#pick-0-0- [name$=name]").fill("Plugger")
    page.reload()
    page.get_by_role("button", name="Bring them back").click()
    expect(page.locator("#pick-0-0- [name$=name]")).to_have_value("Plugger")
