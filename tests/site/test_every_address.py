"""Every page and API address, as each kind of person, in a private league and a public one."""

import csv
import io
import re
from urllib.parse import urlsplit

import pytest
from django.urls import resolve
from icalendar import Calendar
from msgspec import inspect
from openpyxl import load_workbook

from tests.site import addresses as kinds
from tests.site.addresses import PART, examples, operations, pages
from tests.site.conftest import PRIVATE, WEBHOOK_TOKEN, client_of
from tests.site.visits import Forms, simplest, visit

REFUSED = {401, 403, 404}
HUGE = 10**20
ABSENT = {"slug": "absent"} | dict.fromkeys(("pk", "id", "team_id", "match_id"), 10**8)
SEARCHES = {"search": "?q=Team", "find_teams_and_players": "?q=Team"}


def strangers(world, story):
    people = {
        "a visitor": None,
        "an outsider": world.outsider,
        "another team's coach": story.bystander,
        "another league's commissioner": world.other_games[0].boss,
    }
    return [(who, user, client_of(user)) for who, user in people.items()]


def may(user, address, story):
    member = user == story.bystander
    if address.name == "calendar":  # a private league's feed has a secret address instead
        return story.league.public
    if address.name in ("league-start", "league-import", "load-samples", "load_sample_leagues"):
        return bool(user and user.may_start_leagues)
    return {
        kinds.ANYONE: True,
        kinds.HOLDER: True,
        kinds.SIGNED_IN: user is not None,
        kinds.READERS: member or story.league.public,
        kinds.OWN_THINGS: member or (story.league.public and user is not None),
        kinds.MEMBERS: member,
    }.get(address.whom, False)


def requests(address, story, parts):
    path = address.path(parts) + SEARCHES.get(address.name, "")
    if not (operation := address.operation):
        return [("GET", path, {}), ("POST", path, {})]
    if "body" not in operation.takes:
        return [(operation.method, path, {})]
    match = story.under_way
    body = simplest(inspect.type_info(operation.takes["body"])) | {
        "add_match": {"home_id": match.home_id, "away_id": match.away_id},
        "arrange_match": {"venue": "Elsewhere"},
        "edit_roster_table": {"race": story.team.race},
        "import_spreadsheet": {"text": "round,home,away"},
        "swap_rounds": {"match_id": story.disputed.pk},
    }.get(address.name, {})
    return [(operation.method, path, {"data": body, "content_type": "application/json"})]


def walk(world, story, addresses):
    """Each request, and its path if the league, its teams and its matches did not exist."""
    for address in addresses:
        for parts in examples(address, story, world.secrets):
            absent = address.path(parts | ABSENT)
            for request in requests(address, story, parts):
                yield address, *request, absent


@pytest.mark.parametrize("league", ["private", "public"])
def test_nobody_sees_or_changes_what_is_not_theirs(world, league):
    story = getattr(world, league)
    everything = [a for a in pages() + operations() if a.in_a_league or league == "private"]
    secrets = [WEBHOOK_TOKEN, *(one for one in world.secrets.values() if isinstance(one, str))]
    secrets += [story.league.invitations.get().token, story.coach.email]
    people, faults = strangers(world, story), []
    for address, method, path, options, absent in walk(world, story, everything):
        for who, user, client in people:
            allowed = may(user, address, story)
            if allowed and method != "GET" and address.whom != kinds.READERS:
                continue  # their own business
            seen = visit(client, method, path, **options)
            shut_out = user != world.private.bystander and address.whom != kinds.HOLDER
            if allowed:
                right = seen.status < (400 if method == "GET" else 500) or seen.status == 405
            else:
                right = seen.status in REFUSED | {405}
            found = [f"answers {seen.status}"] * (not right)
            found += [f"changes {table}" for table in seen.changed]
            found += ["names something private"] * (shut_out and PRIVATE in seen.text)
            found += ["shows a secret" for one in secrets if one in seen.text and one not in path]
            if shut_out and league == "private" and address.in_a_league:
                same = visit(client, method, absent, **options).status == seen.status
                found += ["shows that it exists"] * (not same)
            faults += [f"{address.name}: {method} {path} by {who} {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def test_a_commissioners_forms_do_nothing_for_anybody_else(world):
    story, faults, worked = world.public, [], set()
    boss, people = client_of(story.boss), strangers(world, story)
    known = {address.name: address for address in pages() if address.in_a_league}
    forms = {}
    for address in known.values():
        for page in world.paths(address, story):
            html = visit(boss, "GET", page).response.content.decode(errors="replace")
            for path, data in Forms(page, html).sent:
                forms.setdefault((resolve(urlsplit(path).path).url_name, *data), (path, data))
    for (name, *_), (path, data) in forms.items():
        if name in known and visit(boss, "POST", path, data=data).changed:
            worked.add(name)
            for who, user, client in people:
                if known[name].whom == kinds.MEMBERS and user == story.bystander:
                    continue
                seen = visit(client, "POST", path, data=data)
                if seen.changed or seen.status not in REFUSED:
                    faults.append(f"{path} by {who}: {seen.status}, changing {seen.changed}")
    assert not faults, "\n".join(faults)
    assert worked >= {"confirm-report", "league-people", "team-market", "sheet-discard"}


def test_names_and_notes_stay_text_on_every_page_of_every_game(world):
    """It also shows that the addresses which others were refused are real."""
    faults, named = [], 0
    for story in (world.private, *world.other_games):
        first_time = story is world.private
        boss, owner = client_of(story.boss), client_of(world.owner)
        wanted = [a for a in pages() + operations() * first_time if a.in_a_league or first_time]
        for address, method, path, options, _ in walk(world, story, wanted):
            if method != "GET" and not (address.operation and address.in_a_league):
                continue
            seen = visit(owner if address.whom == kinds.OWNER else boss, method, path, **options)
            unreal = first_time and not re.search("^calendar|-action$|get_draft", address.name)
            if seen.status >= 500 or (unreal and seen.status in REFUSED):
                faults.append(f"{address.name}: {method} {path} answers {seen.status}")
            faults += [f"{path}: {fault}" for fault in not_text(seen.response)]
            named += "&lt;x-x&gt;" in seen.text
    assert not faults, "\n".join(faults)
    assert named > 150


def not_text(response):
    kind = response.get("Content-Type", "")
    if "html" in kind:
        assert "default-src 'self'" in response["Content-Security-Policy"]
        html = re.sub(r'(?s)<script[^>]* type="application/json">[^<]*', "", response.text)
        return re.findall(r""".{0,30}(?:<x-x|["']x-x|&amp;lt;x-x)""", html)[:1]
    if "csv" in kind:
        return [
            cell
            for row in csv.reader(io.StringIO(response.text))
            for cell in row
            if cell[:1] == "="
        ]
    if "spreadsheet" in kind:
        rows = load_workbook(io.BytesIO(response.content)).active
        return [cell.value for row in rows for cell in row if cell.data_type == "f"]
    if "calendar" in kind:
        events = Calendar.from_ical(response.content).walk("VEVENT")
        titles = [event["SUMMARY"] for event in events]
        return [title for title in titles if title.count("<x-x>") != title.count("x-x;,")]
    return []


def test_an_id_too_big_for_the_database_names_nothing(world):
    owner, faults = client_of(world.owner), []
    for address in pages() + operations():
        parts = examples(address, world.private, world.secrets)[0]
        ids = [name for kind, name in PART.findall(address.route) if kind == "int"]
        for name in ids:
            for number in (2**63 - 1, HUGE):
                for method, path, options in requests(
                    address, world.private, parts | {name: number}
                ):
                    status = visit(owner, method, path, **options).status
                    # One that fits a column may be refused for another reason first.
                    if status != 404 and (number == HUGE or status >= 500):
                        faults.append(f"{method} {path} answers {status}")
        if not address.operation:
            names = ("season", "team", "against", "round", "page", "league", "stamp", "version")
            path = f"{address.path(parts)}?" + "&".join(f"{name}={HUGE}" for name in names)
            if visit(owner, "GET", path).status >= 500:
                faults.append(f"GET {path} fails")
    assert not faults, "\n".join(faults)
