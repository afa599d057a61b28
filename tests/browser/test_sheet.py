"""Two coaches keep one sheet on their phones, and one of them loses the connection."""

from playwright.sync_api import expect

from engine.report import Casualty
from matches.models import Match
from tests.browser.conftest import PHONE
from tests.conftest import PASSWORD
from tests.sheets.conftest import club  # noqa: F401


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def record(page, team, what, number):
    """The two taps."""
    page.get_by_role("group", name=team).get_by_role("button", name=what).click()
    pick(page, number)


def pick(page, number):
    page.locator("#asking .figure").filter(has=page.get_by_text(str(number), exact=True)).click()


def type_dice(page, *faces):
    for face in faces:
        page.locator(".keypad").get_by_role("button", name=str(face)).click()
    tap(page, "Record")


def open_sheet(page, user, match):
    page.set_viewport_size(PHONE)
    page.goto(f"/sign-in/?next={match.get_absolute_url()}")
    page.get_by_label("Username").fill(user.username)
    page.get_by_label("Password").fill(PASSWORD)
    tap(page, "Sign in")
    tap(page, "Open the match sheet")


def test_two_phones_record_a_match_through_a_dropped_connection(page, new_context, club):  # noqa: F811
    ada, bo = page, new_context().new_page()
    open_sheet(ada, club.ada, club.match)
    open_sheet(bo, club.bo, club.match)

    tap(ada, "Type: Weather")
    type_dice(ada, 3, 4)
    expect(ada.locator("#latest")).to_contain_text("Fine weather")
    tap(ada, "Roll them all")
    tap(ada, "Start the match")
    record(ada, "Hawks", "Goal", 1)
    expect(bo.locator("#score-home")).to_have_text("1.0 (6)")

    # The site gets Bo's goal, but its answer is lost, and then so is the connection.
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    bo.route("**/entries/", lose_the_answer)
    record(bo, "Cats", "Goal", 2)
    expect(ada.locator("#score-away")).to_have_text("1.0 (6)")
    expect(bo.locator("#connection")).to_have_text("No connection, 1 not sent")
    bo.context.set_offline(True)
    bo.unroute_all(behavior="ignoreErrors")
    record(bo, "Cats", "Behind", 3)
    record(bo, "Cats", "Mark", 4)
    record(bo, "Cats", "Goal", 5)
    tap(bo, "Undo")
    expect(bo.locator("#connection")).to_have_text("No connection, 3 not sent")

    tap(ada, "End quarter")
    record(ada, "Cats", "Casualty", 6)
    pick(ada, 7)
    tap(ada, "Record")
    ada.locator("#tasks li", has_text="Casualty roll").get_by_text("Type").click()
    type_dice(ada, 6)
    expect(ada.locator("#latest")).to_contain_text("Dead")

    bo.route("**/entries/", lambda route: route.abort())
    bo.context.set_offline(False)
    bo.reload()
    expect(bo.locator("#unsent")).to_contain_text("Mark")
    bo.unroute_all(behavior="ignoreErrors")
    expect(bo.locator("#connection")).to_have_text("All sent")
    expect(ada.locator("#score-away")).to_have_text("1.1 (7)")

    record(ada, "Hawks", "Goal", 1)
    tap(ada, "End quarter")
    tap(ada, "End quarter")
    tap(ada, "Full time")
    tap(ada, "Write the report")
    tap(ada, "Roll and review")
    tap(ada, "Send it to be confirmed")
    bo.get_by_role("link", name="See the match").click()
    tap(bo, "Confirm the result")
    expect(bo.get_by_text("Played", exact=True)).to_be_visible()
    expect(bo.locator(".periods")).to_contain_text("2.0 (12)")
    expect(bo.locator(".worm circle")).to_have_count(4)

    match = Match.objects.get()
    entries = match.reports.get(status="confirmed").entries
    assert (match.home_score, match.away_score) == ("2.0 (12)", "1.1 (7)")
    assert entries.home.tallies == {1: {"goals": 2}}
    assert entries.away.tallies == {2: {"goals": 1}, 3: {"behinds": 1}, 4: {"marks": 1}}
    assert entries.casualties == [Casualty(1, "away", 6, "block", 7)]
    assert match.away.roster.players[6].gone == "dead"
