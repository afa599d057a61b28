"""Each read takes a fixed number of queries, however much there is to list."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from api.routes import OPERATIONS
from api.tokens import make_token
from jobs.runner import run_due
from tests.api.club import LEAGUE, Caller
from tests.api.everything import address, real_parts
from tests.sheets.conftest import BEFORE_THE_MATCH

# One of each is the token's.
QUERIES = {
    "list_leagues": 3,
    "get_league": 2,
    "list_members": 4,
    "list_invitations": 4,
    "list_seasons": 4,
    "get_settings": 2,
    "list_loose_ends": 3,
    "get_ladder": 3,
    "get_bracket": 3,
    "list_honours": 3,
    "list_medal_contenders": 3,
    "list_careers": 3,
    "list_teams": 3,
    "list_rounds": 6,
    "list_my_teams": 3,
    "get_team": 2,
    "list_players": 2,
    "get_player": 2,
    "list_history": 5,
    "get_options": 5,
    "list_matches": 4,
    "list_matches_of_team": 4,
    "get_match": 4,
    "get_lineups": 3,
    "list_reports": 4,
    "get_report": 3,
    "get_live_score": 4,
    "get_sheet": 4,
    "list_sheet_entries": 6,
    "list_leaders": 3,
    "get_places_by_round": 6,
    "list_rivalries": 5,
    "list_ratings": 3,
    "find_teams_and_players": 3,
    "get_forecast": 6,
    "download_season_table": 4,
    "download_team_table": 2,
    "download_template": 2,
    "export_league": 22,
    "get_calendar": 8,
    "get_calendar_address": 3,
    "list_messages": 3,
    "get_my_emails": 2,
    "list_games": 1,
    "get_game": 1,
    "get_published_catalogue": 1,
    "get_catalogue": 2,
    "suggest_practice_plan": 1,
    "suggest_plan": 2,
    "list_rules": 1,
    "get_my_account": 1,
    "list_my_tasks": 7,
    "list_my_tokens": 3,
    "list_people": 3,
    "list_unused_links": 3,
    "list_jobs": 3,
}
# They read one row, which this league does not have.
NOT_HERE = {"get_draft", "get_replay", "get_job", "get_webhook", "get_ballot"}


def count_queries(caller, parts):
    counts = {}
    for operation in OPERATIONS:
        if (
            operation.method == "GET"
            and operation.name not in NOT_HERE
            and operation.tag != "Print"
        ):
            path = address(operation, parts) + "?q=a" * (operation.route == "search/")
            with CaptureQueriesContext(connection) as queries:
                assert caller.send("GET", path).status_code == 200, path
            counts[operation.name] = len(queries)
    return counts


def test_query_counts_are_pinned_and_do_not_grow(club, owner, make_user):
    caller, parts = Caller(owner), real_parts(club)
    club.ann("PUT", club.match + "sheet/")
    club.ann.post(club.match + "sheet/entries/", {"entry": BEFORE_THE_MATCH[0] | {"id": "a"}})
    club.play()

    def add_more(name):
        coach = make_user()
        league = caller.post("leagues/", {"name": name})["slug"]
        caller.post(f"leagues/{league}/automatic-teams/", {"count": 1})
        caller.post("people/links/", {"invitee": name})
        Caller(coach).post(
            "me/memberships/", {"token": caller.post(LEAGUE + "invitations/")["token"]}
        )
        make_token(name=name, by=owner)
        plan = caller.get(LEAGUE + "plan/")
        entry = {"identity": {"name": name}, "plan": plan, "coach_id": coach.pk}
        team = caller.post(LEAGUE + "teams/", entry)["id"]
        caller.post("me/teams/", {"identity": {"name": name}, "plan": plan})
        club.play(match=club.add(3 + len(name), club.ids[0], team))
        caller("PUT", club.match + "result/", {"entries": club.entries(1), "reason": name})
        run_due()

    add_more("A")
    assert count_queries(caller, parts) == QUERIES
    add_more("Ba")
    add_more("Cat")
    assert count_queries(caller, parts) == QUERIES
