import json
import re

from playwright.sync_api import expect

from jobs.runner import run_due
from matches.models import Match
from tests.leagues.seasons import enter_humans

# Written by no version of the simulator, with an oval and a phrase that it does not have.
OLD_REPLAY = {
    "version": 1,
    "oval": {"width": 2, "length": 4, "stride": 4, "nowhere": 0, "row_widths": [2, 2, 2, 2]}
    | {"circle": [9, 14], "centre_square": [9, 14]}
    | {name: [[5, 6], [17, 18]] for name in ("goals", "scoring", "goal_squares")},
    "teams": ["Old", "Older"],
    "players": [{"side": 0, "number": 7, "name": "<b>Dyer</b>", "big_guy": False}],
    "states": ["reserve", "standing"],
    "phrases": {"torpedo": "{0} unloads a torpedo."},
    "frames": [
        {"moves": [[0, 1, 13]]},
        {"moves": [[0, 1, 9, 5]], "say": [["torpedo", 0]], "score": [1, 0, 0, 0]},
    ],
}


def test_one_coach_fills_a_league_simulates_it_and_watches_the_grand_final(page, sign_in, owner):
    def press(name, role="button"):
        page.get_by_role(role, name=name).first.click()

    sign_in(owner)
    page.goto("/leagues/new/")
    page.get_by_label("League name").fill("Solo")
    press("Start the league")
    page.wait_for_url("**/leagues/solo/**")
    enter_humans(owner.memberships.get().league.current, "Mine", owner, owner)
    press("Manage", "link")
    press("Add automatic teams", "link")
    expect(page.get_by_label("How many")).to_have_value("15")
    press("Add automatic teams")
    press("Draw the fixtures", "link")
    page.get_by_label("Home and away").uncheck()
    press("Draw the fixtures")
    press("Manage", "link")
    press("Simulate matches", "link")
    page.get_by_label("What to play").select_option("rest")
    page.get_by_label("Include people’s teams").check()
    press("Simulate")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.goto("about:blank")  # the test's one database connection cannot be polled meanwhile
    run_due()
    page.go_back()
    page.reload()
    expect(page.get_by_text("played 127 matches")).to_be_visible()
    expect(page.get_by_text("takes the Rag")).to_be_visible()

    press("Watch the grand final", "link")
    final, seek = Match.objects.get(stage="final"), page.get_by_label("Place in the match")
    expect(page.locator(".piece.side0:not(.off)")).not_to_have_count(0)
    start = seek.input_value()
    press("Play")
    expect(seek).not_to_have_value(start)
    press("Pause")
    paused = int(seek.input_value())
    press("Step")
    expect(seek).to_have_value(str(paused + 1))
    kicks = sum(sum(parts.values()) for parts in final.parts.values())
    expect(page.locator(".scores button")).to_have_count(kicks)
    press("Next score")
    expect(page.locator(".commentary li").first).to_contain_text(re.compile("Goal|behind"))
    seek.press("End")
    expect(page.locator(".scoreboard .score")).to_have_text([final.home_score, final.away_score])

    page.route("**/replay.json", lambda route: route.fulfill(body=json.dumps(OLD_REPLAY)))
    page.reload()
    press("Step")
    expect(page.locator(".commentary li")).to_have_text("<b>Dyer</b> (7) unloads a torpedo.")
    expect(page.locator(".scoreboard .score").first).to_have_text("1.0 (6)")
