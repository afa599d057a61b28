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
QUERIES = {}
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
