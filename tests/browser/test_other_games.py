"""Backyard Bowl and Malifaux Football, from building the sides to correcting their match."""

import pytest
from playwright.sync_api import expect

from leagues.services.fixtures import draw_fixtures
from leagues.services.leagues import start_league
from matches.models import Match
from tests.browser.conftest import PHONE


@pytest.fixture
def start(page, sign_in, owner):
    def start(game):
        page.set_viewport_size(PHONE)
        sign_in(owner)
        return start_league(name="Club", game=game, by=owner).current

    return start


def tap(page, name, within=None, role="button"):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    (within or page).get_by_role(role, name=name, exact=True).first.click()


def build(page, name, race, /, **first_pick):
    """A suggested roster, with some figures of its first pick typed over."""
    page.goto("/leagues/club/teams/new/")
    with page.expect_response("**/teams/new/"):
        page.locator("#race").select_option(race)
    tap(page, "Suggest a roster")
    pick = page.locator(".pick").first
    pick.get_by_text("More").click()
    for field, value in first_pick.items():
        pick.locator(f"[name$=-{field}]").fill(value)
    page.locator("#identity").get_by_label("Name", exact=True).fill(name)
    page.get_by_role("button", name="Save the").click()
    expect(page.get_by_text(f"{name} is ready to play")).to_be_visible()


def open_sheet(page, season, by):
    draw_fixtures(season=season, home_and_away=False, in_order=True, by=by)
    match = Match.objects.get()
    page.goto(match.get_absolute_url())
    tap(page, "Open the match sheet")
    return match


def seat(page, *numbers):
    for number in numbers:
        figures = page.locator("#asking .figure")
        figures.filter(has=page.get_by_text(str(number), exact=True)).first.click()


def event(page, name, team, *numbers):
    tap(page, "More events")
    tap(page, name, page.locator("#asking"))
    if numbers:
        mine = page.locator(f"#asking h3:has-text('{team}') + .picks .figure")
        mine.filter(has=page.get_by_text(str(numbers[0]), exact=True)).click()
    seat(page, *numbers[1:])


def key_in(page, faces, result):
    for face in faces.split():
        tap(page, face, page.locator(".keypad"))
    tap(page, "Record", page.locator("#asking"))
    expect(page.locator("#latest")).to_contain_text(result)


def save(page, button):
    page.locator("[name=review]").click()
    tap(page, button)


def move_the_goal(page, match, scorer):
    """From the home side's No. 1 to the away side's."""
    tap(page, "Correct the report", role="link")
    page.locator("#more-home-1 summary").click()
    page.get_by_label(f"Goals: No. 1 {scorer}", exact=True).first.fill("0")
    page.locator("#at-away-1 [data-add]").click()
    expect(page.locator("#score-away")).to_have_text("1")
    page.locator("[name=review]").click()
    page.locator("[name=reason]").fill("The wrong end")
    page.locator(".sticky [name=go]").click()
    page.wait_for_url(f"**{match.get_absolute_url()}")


def ladder_top(page):
    page.goto("/leagues/club/")
    return page.locator("table tbody tr").first


def test_backyard_bowl(page, start, owner):
    season = start("backyard_bowl")
    build(page, "Reavers", "Mercenaries", name="Hedda", i="5")
    build(page, "Gnawers", "Skaven", name="Skrit", i="5")
    match = open_sheet(page, season, owner)
    home, away = match.home.name, match.away.name
    tap(page, "Roll them all")
    expect(page.locator("#tasks [data-due]")).to_have_count(0)
    tap(page, "Start the match")

    event(page, "Pass", home, 2, 1)
    expect(page.locator("#asking")).to_contain_text("An accurate pass")
    key_in(page, "6", "An accurate pass")
    page.locator("#tasks li", has_text="Catch").get_by_role("button").click()
    key_in(page, "5", "He has the ball")
    event(page, "Fist fight", home, 1, 2)
    key_in(page, "5 5 6", "out of action")
    tap(page, "Goal", page.get_by_role("group", name=home))
    seat(page, 1)
    expect(page.locator("#clock")).to_contain_text("Turn 2 of 8")
    event(page, "End the match now", home)
    expect(page.locator("#scoreboard")).to_contain_text(f"{home} win")
    tap(page, "Write the report")
    page.locator("#step-casualty-1-d66").fill("22")
    save(page, "Save and confirm")

    expect(ladder_top(page)).to_contain_text(home)
    page.goto(match.away.get_absolute_url())
    expect(page.locator(".roster tr", has_text="Leg wound")).to_have_count(1)
    # His 20, and surviving, leading the winners, the catch, the enemy put out and 2 for the goal.
    page.goto(match.home.get_absolute_url())
    expect(page.locator(".xp").first).to_contain_text("26")
    expect(page.locator(".roster tbody tr").first).to_contain_text("Take advance")

    page.goto(match.get_absolute_url())
    move_the_goal(page, match, match.home.roster.players[1].name)
    expect(ladder_top(page)).to_contain_text(away)
    page.goto(match.home.get_absolute_url())
    expect(page.locator(".xp").first).to_contain_text("23")
    page.goto(match.away.get_absolute_url())
    expect(page.locator(".xp").first).to_contain_text("24")


def test_malifaux_football(page, start, owner):
    season = start("malifaux_football")
    build(page, "Lamplighters", "Guild", name="Hester", melee="2/4/6")
    build(page, "Gravediggers", "Resurrectionists", name="Obadiah", melee="2/4/6")
    match = open_sheet(page, season, owner)
    home, away = match.home.name, match.away.name
    for team, card in ((home, "9"), (away, "3")):
        tap(page, f"Type: Initiative: {team}")
        key_in(page, card, f"flipped {card}")
    tap(page, "Start the match")

    event(page, "Strike the ball, in any direction", home, 1)
    page.get_by_label("First thing in the ball’s path").select_option("goal")
    page.get_by_label("Inches to it").fill("6")
    expect(page.locator("#asking")).to_contain_text("13/53")
    key_in(page, "12", "A point!")
    tap(page, "Killed", page.get_by_role("group", name=away))
    seat(page, 2, 1)
    tap(page, "End turn")
    page.locator("#tasks li", has_text="Return").get_by_text("Type").click()
    key_in(page, "11", "It returns")
    event(page, "End the match now", home)
    tap(page, "Write the report")
    save(page, "Save and confirm")

    def goals(team):
        page.goto(f"{team.get_absolute_url()}players/1/")
        return page.locator(".tiles div", has_text="Goals").locator("dd")

    expect(ladder_top(page)).to_contain_text(home)
    expect(goals(match.home)).to_have_text("1")

    page.goto(match.get_absolute_url())
    move_the_goal(page, match, match.home.roster.players[1].name)
    expect(ladder_top(page)).to_contain_text(away)
    expect(goals(match.home)).to_have_text("0")
    expect(goals(match.away)).to_have_text("1")
