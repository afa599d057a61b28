"""Every address of the site, who it is for, and a real example of each."""

import re
from typing import NamedTuple

from django.urls import URLResolver, get_resolver

from api import views
from spreadsheets.tables import SEASON_TABLES, TEAM_TABLES

ANYONE, SIGNED_IN, OWNER = "anyone", "signed in", "the owner"
HOLDER = "whoever has its secret"
ITS_MAKER = "the person who made the job or the token"
READERS, COACH, COMMISSIONER = "a league's readers", "the team's coach", "a commissioner"
MEMBERS, NEWCOMERS = "a league's members", "a member who has no team"
OWN_THINGS = "a signed-in reader, about what is their own"


PAGES = {
    ANYONE: """
        home healthz search sign-in sign-out forgotten-password odds odds-chain odds-oval
        odds-melee odds-game odds-question api-reference api-schema""",
    HOLDER: "welcome league-join secret-calendar stop-email",
    SIGNED_IN: """
        profile change-password delete-account emails my-teams practice-team league-start
        league-import load-samples tokens""",
    OWNER: "jobs people manage-person withdraw-link",
    ITS_MAKER: "job cancel-job revoke-token",
    READERS: """
        league league-finals league-fixtures league-teams league-honours league-hall
        league-records league-memorial league-calendars calendar league-forecast league-tables
        league-download league-template league-stats league-careers league-places
        league-head-to-head print-wall print-rosters
        team team-history team-matches team-rating team-download print-roster player
        match match-rosters report-version match-replay match-replay-data print-match-sheet
        sheet-live league-overdue""",
    MEMBERS: "league-add-fixture",
    NEWCOMERS: "league-add-team",
    COACH: """
        team-market hire edit-team build-again team-action undo-entry team-trial league-vote
        delete-team edit-player advance retire player-action league-arrange
        report-match report-summary confirm-report dispute-report withdraw-report forfeit-match
        match-simulate sheet sheet-record sheet-preview sheet-report sheet-discard
        sheet-log sheet-changes""",
    COMMISSIONER: """
        league-run-finals league-draw league-deadlines
        league-add-score-only league-coach league-withdraw league-manage league-people
        league-settings league-table league-close league-reopen league-next-season
        league-export league-messages league-automatic league-simulate league-upload
        adjust-team adjust-player void-report restore-report""",
}
OPERATIONS = {
    ANYONE: """
        list_leagues list_games get_game get_published_catalogue suggest_practice_plan
        cost_practice_plan find_teams_and_players list_rules work_out_odds work_out_chain
        map_goal_chances fire_into_melee""",
    SIGNED_IN: """
        get_my_account change_my_name list_my_tasks list_my_tokens list_my_teams list_jobs
        build_practice_team start_league import_league load_sample_leagues accept_invitation
        get_my_emails choose_my_emails""",
    OWNER: "list_people set_rights delete_account list_unused_links invite_to_site withdraw_link",
    ITS_MAKER: "get_job cancel_job revoke_token",
    READERS: """
        get_league list_teams list_rounds get_catalogue suggest_plan cost_team_plan list_honours
        list_medal_contenders list_careers list_matches list_matches_of_team get_match get_lineups
        list_reports get_report list_seasons get_ladder get_bracket get_team
        list_players get_player list_history download_season_table download_team_table
        get_calendar get_forecast get_replay list_leaders get_places_by_round list_rivalries
        list_ratings print_roster print_match_sheet print_ladder print_rosters get_live_score
        download_template""",
    OWN_THINGS: "get_calendar_address revoke_calendar_address discard_draft",
    MEMBERS: "make_calendar_address",
    NEWCOMERS: "enter_team",
    COACH: """
        hire_player edit_player retire_player work_out_advance take_advance buy_item get_options
        delete_practice_team
        take_action undo_entry get_ballot cast_votes edit_team build_again start_trial
        arrange_match confirm_report work_out_report submit_report dispute_report withdraw_report
        get_draft save_draft simulate_match call_off_match_simulation open_sheet
        discard_sheet record_sheet_entry preview_sheet_entry finish_sheet get_sheet
        list_sheet_entries""",
    COMMISSIONER: """
        file_result void_result restore_report adjust_team change_coach withdraw_team
        reinstate_team set_deadline draw_fixtures add_match remove_match swap_ends swap_rounds
        edit_roster_table describe_league list_members set_role remove_member list_invitations
        invite_coaches revoke_invitation open_next_season change_settings list_loose_ends
        close_season reopen_season call_finals import_spreadsheet export_league get_webhook
        set_webhook remove_webhook send_test_message list_messages retry_failed_messages
        dismiss_failed_messages add_automatic_teams simulate_season cancel_season_simulation
        get_settings""",
}
PART = re.compile(r"<(?:(\w+):)?(\w+)>")


class Address(NamedTuple):
    name: str
    route: str
    whom: str
    operation: object = None  # the API's

    @property
    def in_a_league(self):
        return self.whom not in (ANYONE, SIGNED_IN, OWNER, HOLDER, ITS_MAKER)

    def path(self, parts):
        return "/" + PART.sub(lambda found: str(parts[found[2]]), self.route)


def routes(patterns, prefix=""):
    """Each pattern with its whole route. The admin has tests of its own."""
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if not isinstance(pattern, URLResolver):
            yield pattern, route
        elif pattern.app_name != "admin":
            yield from routes(pattern.url_patterns, route)


def whom(name, table):
    found = [whom for whom, names in table.items() if name in names.split()]
    assert len(found) == 1, f"Say in tests/site/addresses.py who “{name}” is for."
    return found[0]


def pages():
    return [
        Address(pattern.name, route, whom(pattern.name, PAGES))
        for pattern, route in routes(get_resolver().url_patterns)
        if pattern.callback is not views.operation
    ]


def operations():
    return [
        Address(operation.name, route, whom(operation.name, OPERATIONS), operation)
        for pattern, route in routes(get_resolver("api.routes").url_patterns)
        for operation in pattern.callback.initkwargs["operations"].values()
    ]


def examples(address, story, secrets):
    """The parts of each real address of this kind. Most kinds need only one."""
    name, team = address.name, story.team
    match = story.corrected
    if re.search("sheet|live|report-match|summary|forfeit|submit|draft|swap|remove|work_out", name):
        match = story.under_way
    elif "replay" in name or "simulate" in name:
        match = story.simulated
    elif name.startswith(("confirm", "dispute", "withdraw")):
        match = story.disputed
    player = team.roster.active[0].id
    by_route = {
        "teams": team.pk,
        "matches": match.pk,
        "leagues": story.under_way.fixture.pk,
        "people": secrets["link_id"] if "link" in name else story.coach.pk,
        "jobs": secrets["job_id"],
        "account": secrets["token_id"],
    }
    pk = by_route.get(address.route.partition("/")[0])
    parts = secrets | {
        "slug": story.league.slug,
        "pk": pk,
        "id": player if "players" in address.route else pk,
        "team": team.pk,
        "number": 1,
        "entry_id": team.ledger.filter(kind="adjustment").last().pk,
        "key": "equip" if "player" in name else "trade",
        "game": story.league.game_key,
        "token": secrets.get(name),
        "team_id": team.pk,
        "match_id": match.pk,
        "player_id": player,
        "version": 1,
        "user_id": story.coach.pk,
        "round_id": story.under_way.fixture.round_id,
        "invitation_id": story.league.invitations.get().pk,
        "game_key": story.league.game_key,
        "kind": "results",
        "type": "csv",
        "rule": "penalty",
        "table": "roster" if "team" in name else "rosters",
    }
    varied = {
        "league-download": [{"name": table, "format": "csv"} for table in SEASON_TABLES],
        "team-download": [{"name": table, "format": "xlsx"} for table in TEAM_TABLES],
        "league-template": [{"name": "results", "format": "csv"}],
        "odds-question": [{"game": "blood_rules", "name": "penalty"}],
        "match": [{"pk": one.pk} for one in (story.corrected, story.disputed, story.simulated)],
    }
    return [parts | more for more in varied.get(name, [{}])]
