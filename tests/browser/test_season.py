"""A Blood Rules season in the browser: from an empty site to the Rag, and correcting it after."""

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from accounts.models import User
from accounts.services import make_owner_link
from matches.models import Match
from teams.models import Team
from tests.browser.conftest import PHONE
from tests.conftest import PASSWORD


@pytest.fixture(autouse=True)
def on_a_phone(page):
    page.set_viewport_size(PHONE)


def follow(page, name, role="button"):
    """Presses something that leads to another page."""
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()


def make_account(page, link, name, button):
    page.context.clear_cookies()
    page.goto(link)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    follow(page, button)
    return User.objects.get(username=name)


def build_humans(page, name):
    """Eighteen of ST 3 and AG 3 for 1,060,000, and a fan factor of 1: 430,000 is left."""
    page.goto("/leagues/club/teams/new/")
    page.locator("#identity").get_by_label("Name", exact=True).fill(name)
    page.locator("#race").select_option("Human")
    page.get_by_label("Blitzer", exact=True).wait_for()
    expect(page.locator("#identity")).to_contain_text("Old World")
    page.get_by_label("Line", exact=True).fill("14")
    page.get_by_label("Blitzer", exact=True).fill("4")
    page.locator(".pick").first.get_by_label("Role").select_option("Ruckman")
    expect(page.locator("#totals")).to_contain_text("430,000 gold left")
    follow(page, "Save the team")
    return Team.objects.get(name=name)


def side_of(page, team):
    return page.locator(".side", has_text=team.name).get_attribute("data-side")


def kick(page, side, player, goals=0, behinds=0):
    for tally, count in (("goals", goals), ("behinds", behinds)):
        for _ in range(count):
            page.locator(f"[data-add={side}-{player}-{tally}]").click()


def tick(page, side, player, what):
    page.locator(f"#more-{side}-{player} summary").click()
    page.locator(f"[name={side}-{player}-{what}]").check()


def type_dice(page, **dice):
    for step, faces in dice.items():
        page.locator(f"#step-{step.replace('_', '-')}").fill(faces)


def test_from_an_empty_site_to_the_rag(page, sign_in):
    olive = make_account(page, make_owner_link(), "olive", "Create account")
    follow(page, "Start a league", "link")
    page.get_by_label("Name").first.fill("Club")
    follow(page, "Start the league")
    swans = build_humans(page, "Swans")
    page.goto("/leagues/club/manage/people/")
    follow(page, "Make an invitation link")
    ada = make_account(page, page.locator("code").inner_text(), "ada", "Join the league")
    hawks = build_humans(page, "Hawks")
    assert hawks.colour != swans.colour

    sign_in(olive)
    page.goto("/leagues/club/fixtures/draw/")
    page.get_by_label("Home and away").uncheck()
    page.get_by_label("Finals").select_option(label="Top 2")
    follow(page, "Draw the fixtures")

    sign_in(ada)
    follow(page, "Report it", "link")
    ours, theirs = side_of(page, hawks), side_of(page, swans)
    kick(page, ours, 2, goals=2, behinds=1)
    kick(page, theirs, 3, goals=1)
    expect(page.locator(f"#score-{ours}")).to_have_text("2.1 (13)")
    tick(page, ours, 5, "mvp")
    page.get_by_label("Add one: who was hurt?").select_option(f"{theirs}-4")
    page.get_by_label("By whom: Hawks").select_option(f"{ours}-6")
    type_dice(page, gate="3 4", casualty_1="5", casualty_1_serious="61")
    type_dice(page, **{f"winnings_{ours}": "4"})
    follow(page, "Roll and review")
    follow(page, "Send it to be confirmed")

    sign_in(olive)
    follow(page, "Check it", "link")
    follow(page, "Confirm the result")
    page.goto(swans.get_absolute_url())
    injured = page.locator(".roster tbody tr").nth(3)
    expect(injured).to_contain_text("Misses the next match")
    expect(injured.locator(".stat").first).to_have_text("5")

    sign_in(ada)
    page.goto(Match.objects.get(title="Round 1").get_absolute_url())
    follow(page, hawks.roster.players[2].name, "link")
    type_dice(page, advance="2 3")
    page.locator("#step-take").select_option("Kick")
    follow(page, "Take the advance")
    # A crowd of 7,000 adds nothing at a rating of 150, so the 4 and the win pay 50,000.
    expect(page.locator(".team-head")).to_contain_text("480,000")
    expect(page.locator(".roster tbody tr").nth(1)).to_contain_text("Kick")

    page.goto("/")
    follow(page, "Report it", "link")
    expect(page.locator("#side-away")).to_contain_text("Missing this match: No. 4")
    kick(page, "home", 7, goals=3, behinds=2)
    kick(page, "away", 7, goals=2, behinds=8)
    follow(page, "Review")
    expect(page.locator("#stopped")).to_contain_text("needs a winner")
    # With Kick he needs 2 or more on both dice: 25/36.
    expect(page.locator("#section-shootout")).to_contain_text(f"{hawks.roster.players[2]} (69%)")
    type_dice(page, toss="1")
    for number, (home, away) in enumerate(zip("66661", "66611", strict=True), 1):
        type_dice(page, **{f"kick_home_{number}": home * 2, f"kick_away_{number}": away * 2})
    follow(page, "Roll and review")
    follow(page, "Send it to be confirmed")
    sign_in(olive)
    follow(page, "Check it", "link")
    follow(page, "Confirm the result")
    for shown in ("3.2 (20)", "2.8 (20)", "Hawks won the shootout 4–3"):
        expect(page.locator(".scoreboard")).to_contain_text(shown)
    page.goto("/leagues/club/")
    expect(page.locator("main")).to_contain_text("Hawks takes the Rag")


def test_a_round_two_goal_is_corrected_after_the_grand_final(page, sign_in, club, capsys):
    for round_ in range(1, 7):
        club.play("A", round_, {round_: 2})
        other = Match.objects.get(title=f"Round {round_}", status="open")
        club.play(other.home.name, round_, {1: 1})
        if round_ == 2:
            club.learn_block("A", 2)
    club.play("A", "Grand final", {7: 1})
    match = club.match("A", 2)
    side = club.side(match, "A")

    sign_in(club.boss)
    page.goto(match.get_absolute_url())
    follow(page, "Correct the report", "link")
    page.locator(f"#more-{side}-2 summary").click()
    page.locator(f"#more-{side}-2").get_by_role("button", name="Fewer").first.click()
    kick(page, side, 9, goals=1)
    follow(page, "Review")
    expect(page.locator("main")).to_contain_text(f"{club.player('A', 2)}: experience 6 → 3")
    expect(page.locator(".ruling")).to_contain_text("learns Block” is no longer earned")
    assert club.player("A", 2).experience == 6
    page.get_by_label("Take the advance back").check()
    page.get_by_label("Reason").fill("It was No. 9’s goal")
    follow(page, "Make the correction")
    expect(page.locator("#messages")).to_contain_text("The correction is made")

    page.goto(f"{club.season.league.get_absolute_url()}manage/close/")
    follow(page, "Close the season")
    follow(page, "Open the next season", "link")
    follow(page, "Open the next season")
    expect(page.locator("#messages")).to_contain_text("Season 2 is open")
    loser, gainer = club.player("A", 2), club.player("A", 9)
    assert (loser.experience, list(loser.learned), gainer.experience) == (3, [], 3)
    call_command("check_ledger")
    assert "Checked 4 teams: no difference" in capsys.readouterr().out
