"""axe on every page that tests/site/addresses.py lists, so that a new page cannot be missed."""

import re
from urllib.parse import urlencode

from axe_playwright_python.base import AXE_SCRIPT
from django.urls import reverse

from teams.services.adjustments import adjust
from tests.browser.conftest import PHONE
from tests.leagues.seasons import new_season
from tests.site import addresses as kinds
from tests.site.conftest import client_of, make_world

# Only a filled-in report form leads here, so the test presses its button.
BEHIND_A_FORM = "report-summary"
# Each rule has one impact, so the milder ones need not be run.
SERIOUS_FAULTS = """async () => {
  const serious = axe._audit.rules.filter(r => r.enabled && /serious|critical/.test(r.impact));
  const runOnly = serious.filter(r => !r.tags.includes("experimental")).map(r => r.id);
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], selectors: false });
  return violations.map(fault => `${fault.id} at ${fault.nodes[0].html}`);
}"""
SHOW = """html => {
  const parsed = new DOMParser().parseFromString(html, "text/html");
  document.documentElement.replaceWith(parsed.documentElement);
  const styles = [...document.querySelectorAll("link[rel=stylesheet]")];
  return Promise.all(styles.map(link => new Promise(loaded => link.onload = loaded)));
}"""
SCRIPTS_OF_EVERY_PAGE = 2


def paths(world, story, address):
    team, game = story.team, story.team.game
    if address.name == "league-draw" and story is world.private:  # its own draw is in play
        return [reverse(address.name, args=[new_season(story.boss, draw=False).league.slug])]
    if address.name in ("team-action", "player-action"):
        player = team.roster.active[0] if address.name == "player-action" else None
        ids = [team.pk, player.id] if player else [team.pk]
        actions = game.actions(team.roster, player)
        return [reverse(address.name, args=[*ids, action.key]) for action in actions[:1]]
    position = game.catalogue(team.rulebook.rules, team.race).positions[0]
    query = {"hire": {"position": position.name}, "search": {"q": "Team"}}.get(address.name, {})
    return [f"{path}?{urlencode(query)}" for path in world.paths(address, story)]


def screens(world):
    """The name, path, viewer's client and HTML of every page, in every game."""
    visitor, owner = client_of(None), client_of(world.owner)
    missed = {address.name for address in kinds.pages()} - {BEHIND_A_FORM}
    team = world.private.team
    star = team.roster.active[0].id
    adjust(team=team, player=star, values={"experience": 40}, reason="An advance is due", by=None)
    for story in (world.private, *world.other_games):
        viewers = {kinds.HOLDER: visitor, kinds.ANYONE: visitor, kinds.OWNER: owner}
        boss = client_of(story.boss)
        for address in kinds.pages():
            if story is not world.private and not address.in_a_league:
                continue
            client = viewers.get(address.whom, boss)
            for path in paths(world, story, address):
                answer = client.get(path)
                if answer.status_code in (200, 405):
                    missed.discard(address.name)
                if answer.status_code == 200 and b"<html" in answer.content[:100]:
                    yield address.name, path, client, answer.text
    assert not missed, "No example of these addresses opens."


def open_as(page, client, url):
    page.context.clear_cookies()
    page.context.add_cookies(
        [
            {"name": name, "value": cookie.value, "domain": "localhost", "path": "/"}
            for name, cookie in client.cookies.items()
        ]
    )
    page.goto(url)


def kinds_of_element(html):
    """Each tag with its class and the names of its other attributes."""
    tags = re.findall(r"<\w[^>]*>", html)
    return {re.sub(r'(?<!class)="[^"]*"', "", tag) for tag in tags}


def faults_of(page, label):
    faults = page.evaluate(SERIOUS_FAULTS)
    if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
        faults.append("sideways scrolling")
    return [f"{label}: {fault}" for fault in faults]


def worth_checking(world):
    """axe is slow, so an address comes up again only if it shows a new kind of element."""
    names, elements = set(), set()
    for name, path, client, html in screens(world):
        if name not in names or not kinds_of_element(html) <= elements:
            names.add(name)
            elements |= kinds_of_element(html)
            yield name, path, client, html


def test_no_page_has_a_serious_fault_or_scrolls_sideways_on_a_phone(page):
    page.set_viewport_size(PHONE)
    page.add_init_script(AXE_SCRIPT)
    page.goto("/sign-in/")
    page.evaluate(SHOW, '<html lang="en"><title>Bad</title><input size="200">')
    assert [fault.split()[1] for fault in faults_of(page, "Bad")] == ["label", "sideways"]

    world, faults, scripted = make_world(), [], []
    for name, path, client, html in worth_checking(world):
        if html.count("<script") > SCRIPTS_OF_EVERY_PAGE:
            scripted.append((name, path, client))
        else:
            page.evaluate(SHOW, html)  # in the same window, where axe has warmed up
            faults += faults_of(page, path)

    for name, path, client in scripted:
        open_as(page, client, path)
        if name == "api-reference":  # it starts folded up
            page.locator(".opblock-tag").first.click()
            page.locator(".opblock-post .opblock-summary-control").first.click()
            page.locator(".responses-table").wait_for()
        faults += faults_of(page, path)

    match = world.public.under_way.pk
    open_as(page, client_of(world.public.coach), reverse("report-match", args=[match]))
    page.get_by_role("button", name="Roll and review").click()
    page.wait_for_url(f"**{reverse(BEHIND_A_FORM, args=[match])}")
    faults += faults_of(page, BEHIND_A_FORM)
    assert not faults, "\n".join(faults)
