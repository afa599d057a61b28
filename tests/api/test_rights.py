"""Every operation on a league, tried by those who have no business with it."""

import msgspec
import pytest

from archives.exporting import export_league
from leagues.models import League
from leagues.services.people import admit
from tests.api.club import LEAGUE
from tests.api.everything import IN_A_LEAGUE, address, real_parts

# These reads are for a commissioner or the coach concerned, even in a public league.
GUARDED = {
    *("list_members", "list_invitations", "get_settings", "list_loose_ends", "get_ballot"),
    *("get_options", "get_sheet", "list_sheet_entries", "export_league", "get_webhook"),
    "list_messages",
}
# These change nothing, or only what is the caller's own.
HARMLESS = {"cost_team_plan", "discard_draft", "make_calendar_address", "revoke_calendar_address"}


@pytest.fixture
def attempt(club):
    """attempt(caller, operation) sends a well-formed request about the Ants or their match."""
    club.ann.post(club.match + "reports/", {"entries": club.entries()})
    parts, plan = real_parts(club), club.ann.get(LEAGUE + "plan/")
    required = {
        **plan,
        **plan["picks"][0],
        **dict.fromkeys(("name", "reason", "comment", "action", "item"), "Word"),
        **dict.fromkeys(("commissioner", "called"), True),
        **{"entries": {}, "identity": {"name": "Cats"}, "entry": {"action": "start"}},
        **{"home_id": club.ids[0], "away_id": club.ids[1], "match_id": parts["match_id"]},
        **{"values": {}, "choices": [], "deadline": None, "how": "strike", "count": 1},
    }
    optional = {"arrange_match": {"venue": "Here"}, "import_spreadsheet": {"text": "round"}}

    def attempt(caller, operation):
        body = None
        if shape := operation.takes.get("body"):
            fields = msgspec.structs.fields(shape)
            body = {field.name: required[field.name] for field in fields if field.required}
            body |= optional.get(operation.name, {})
        return caller.send(operation.method, address(operation, parts), body)

    return attempt


def test_a_private_league_looks_like_a_missing_one(attempt, outsider, visitor):
    missing = outsider.get("leagues/no-such-league/", 404)
    for operation in IN_A_LEAGUE:
        assert attempt(outsider, operation).json() == missing, operation.name
        expected = 401 if operation.needs_token else 404
        assert attempt(visitor, operation).status_code == expected, operation.name
    assert outsider.rows("leagues/") == outsider.get("search/?q=ants")["teams"] == []


@pytest.mark.parametrize("member", [False, True])
def test_an_onlooker_can_change_nothing_and_read_no_secret(club, attempt, outsider, member):
    league = League.objects.get()
    if member:
        admit(league, outsider.user)
    else:
        club.boss("PATCH", LEAGUE, {"public": True})
    before = export_league(league=League.objects.get(), by=None)
    for operation in IN_A_LEAGUE:
        writes = operation.method != "GET" and operation.name not in HARMLESS
        if writes or operation.name in GUARDED:
            assert attempt(outsider, operation).status_code == 403, operation.name
    assert export_league(league=League.objects.get(), by=None) == before
    assert outsider.get(club.match)["status"] == "submitted"


def test_a_coach_cannot_touch_another_team_or_enter_a_second(club):
    club.bob.post(club.ants + "players/1/retire/", status=403)
    second = {"identity": {"name": "Wasps"}, "plan": club.bob.get(LEAGUE + "plan/")}
    assert "You coach Bees" in club.bob.post(LEAGUE + "teams/", second, 403)["message"]


def test_a_practice_team_is_its_coachs_alone(outsider, boss):
    plan = outsider.get("games/blood_rules/plan/")
    team = outsider.post("me/teams/", {"identity": {"name": "Mine"}, "plan": plan}, 201)
    assert [one["name"] for one in outsider.rows("me/teams/")] == ["Mine"]
    boss.get(f"teams/{team['id']}/", 404)
    outsider("DELETE", f"teams/{team['id']}/", status=204)
    assert outsider.rows("me/teams/") == []
