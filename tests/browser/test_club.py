"""A club moves in from spreadsheets, reports by the API, tells Discord and moves to a new site."""

import re

from playwright.sync_api import expect

from jobs.runner import run_due
from tests.api.club import run_the_manuals_script
from tests.bloodrules.conftest import second_site  # noqa: F401
from tests.conftest import PASSWORD
from tests.notices.stand_ins import WEBHOOK, discord  # noqa: F401

ROSTERS = "Team,Race,Treasury,No.,Name,Position,Experience\n" + "".join(
    f"{team},{race},30000,{number},{team[:-1]} {number},Lineman,{number % 3}\n"
    for team, race in (("Bulls", "Human"), ("Crabs", "Orc"))
    for number in range(1, 17)
)
RESULTS = "Round,Home,Away,Home score,Away score\n1,Bulls,Crabs,1.1 (7),3.2 (20)\n2,Crabs,Bulls,,\n"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def what_it_shows(page, site):
    """The ladder, and each team's roster and history."""
    page.goto(f"{site}/leagues/club/")
    shown = {"ladder": page.get_by_role("table").first.inner_text()}
    for team in ("Bulls", "Crabs"):
        page.goto(f"{site}/leagues/club/")
        page.get_by_role("link", name=team).first.click()
        page.wait_for_url("**/teams/*/")  # and for its styles, which shape the text
        shown[f"{team} roster"] = page.get_by_role("main").inner_text()
        page.get_by_role("link", name="History", exact=True).click()
        page.wait_for_url("**/history/")
        for fold in page.get_by_role("main").locator("summary").all():
            fold.click()
        shown[f"{team} history"] = page.get_by_role("main").text_content()
    return shown


def test_a_club_moves_in_plays_on_and_moves_out(
    page,
    sign_in,
    owner,
    live_server,
    discord,  # noqa: F811
    second_site,  # noqa: F811
    tmp_path,
):
    sign_in(owner)
    page.goto("/leagues/new/")
    page.get_by_label("League name").fill("Club")
    page.get_by_label("League name").press("Enter")
    page.wait_for_url("**/leagues/club/")
    for kind, rows in (("rosters", ROSTERS), ("results", RESULTS)):
        (file := tmp_path / f"{kind}.csv").write_text(rows)
        page.goto(f"/leagues/club/manage/import/{kind}/")
        page.get_by_label("File").set_input_files(file)
        press(page, "Preview")
        press(page, "Import")
        page.wait_for_url(lambda url: "/import/" not in url)
    page.goto("/leagues/club/manage/messages/")
    page.get_by_label("Webhook address").fill(WEBHOOK)
    press(page, "Save")
    page.goto("/account/")
    page.get_by_role("link", name="API tokens").click()
    page.get_by_label("Name").fill("Club bot")
    press(page, "Make the token")
    token = page.get_by_label("Token", exact=True).input_value()

    def api(method, path, body=None):
        headers = {"Authorization": f"Bearer {token}"}
        answer = page.request.fetch(f"/api/v1/{path}", method=method, headers=headers, data=body)
        assert answer.ok, answer.text()
        return answer.json()

    [bulls] = api("GET", "leagues/club/teams/?name=Bulls")["results"]
    api("PUT", f"leagues/club/teams/{bulls['id']}/coach/", {"coach_id": owner.pk})
    reported = run_the_manuals_script(token, live_server.url, "club", 7, 7, 7, 7, 9)
    assert reported.stdout == "Crabs 0.0 (0) v Bulls 5.0 (30)\n", reported.stderr
    [match] = api("GET", "leagues/club/matches/?status=submitted")["results"]
    api("POST", f"matches/{match['id']}/confirm/")
    run_due()
    assert "Bulls 5.0 (30) beat Crabs 0.0 (0)" in "\n".join(discord.texts)

    here = what_it_shows(page, live_server.url)
    assert "185.0" in here["ladder"]  # 37 for, 20 against
    assert "Bull 7: goals 4" in here["Bulls history"]
    page.goto("/leagues/club/manage/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the league").click()

    second_site.serve()
    there = f"http://127.0.0.1:{second_site.port}"
    page.goto(there + re.search(r"/welcome/\S+", second_site.printed)[0])
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Password").press("Enter")
    page.get_by_role("link", name="Import a league").click()
    page.get_by_label("The league’s file").set_input_files(download.value.path())
    press(page, "Import the league")
    page.wait_for_url(f"{there}/leagues/club/")
    assert what_it_shows(page, there) == here


def test_the_api_reference_works_under_the_content_security_policy(page, live_server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/")
    page.get_by_text("Games and building", exact=True).click()
    page.get_by_text("List games").click()
    press(page, "Try it out")
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text("Malifaux Football")
    assert all(url.startswith(live_server.url) for url in asked)
