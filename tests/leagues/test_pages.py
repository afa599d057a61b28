from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from engine.dice import SeededDice
from engine.registry import GAMES
from engine.report import Entries
from leagues.models import League
from leagues.services.entries import change_coach, enter_team
from leagues.services.fixtures import draw_fixtures, set_deadline
from leagues.services.leagues import start_league
from leagues.services.people import admit
from leagues.services.seasons import add_season, change_settings
from leagues.urls import of_a_league
from matches.services.corrections import Result, filing_results
from matches.services.reports import dispute_report, submit_report
from teams.review import carry_out
from teams.services.founding import edit_team
from tests.leagues.seasons import (
    between,
    entry,
    finals,
    fresh,
    matches,
    order,
    play,
    play_out,
    reporting,
    win,
)

QUERIES = {
    "league": 5,
    "league-fixtures": 7,
    "league-finals": 8,
    "league-teams": 4,
    "league-honours": 5,
    "league-hall": 4,
    "league-records": 4,
    "league-memorial": 4,
    "league-overdue": 5,
    "league-people": 5,
    "league-settings": 3,
}
READ_BY_ALL = set(QUERIES) - {"league-people", "league-settings"}


def every_page(season):
    keys = {"team": entry(season, "A").team_id, "pk": season.fixtures.first().pk}
    for route in of_a_league:
        yield route.name, season.url(route.name, *(keys[key] for key in route.pattern.converters))


def count_queries(client, address):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    return len(queries)


def test_a_private_league_looks_like_a_missing_one(make_season, make_user, client):
    season = make_season()
    for _, address in every_page(season):
        assert client.post(address).url.startswith("/sign-in/")
    assert client.get("/leagues/missing/").url.startswith("/sign-in/")
    client.force_login(make_user())
    assert {client.post(address).status_code for _, address in every_page(season)} == {404}
    assert "Club" not in client.get("/").text


def test_an_outsider_reads_a_public_league_and_changes_nothing(make_season, make_user, client):
    season = make_season(public=True)
    client.force_login(make_user())
    for name, address in every_page(season):
        assert client.post(address).status_code == (200 if name in READ_BY_ALL else 403), name
    client.logout()
    assert "Club" in client.get("/").text


def test_a_commissioner_can_open_every_page(make_season, client, boss):
    season = make_season(rosters=True)
    client.force_login(boss)
    for name, address in every_page(season):
        if name != "league-vote":
            posts_only = name in ("league-run-finals", "league-reopen")
            assert client.get(address).status_code == (405 if posts_only else 200), name


@pytest.mark.parametrize("teams", [4, 12])
def test_the_number_of_queries_does_not_grow_with_the_league(make_season, client, boss, teams):
    season = make_season(teams, finals="top4")
    play_out(season)
    client.force_login(boss)
    assert {name: count_queries(client, season.url(name)) for name in QUERIES} == QUERIES


@pytest.mark.parametrize("leagues", [1, 3])
def test_the_home_pages_queries_do_not_grow(make_season, client, boss, leagues):
    for _ in range(leagues):
        change_coach(entry=entry(make_season(), "A"), coach=boss, by=boss)
    client.force_login(boss)
    assert count_queries(client, "/") <= 14


@pytest.mark.parametrize("key", GAMES)
def test_a_season_of_any_game_runs_to_its_trophy(client, boss, key):
    season = start_league(name="Club", game=key, by=boss).current
    game = season.game
    for name in "AB":
        plan = game.suggest(season.rulebook.rules, game.races[0], SeededDice(1))
        enter_team(season=season, identity={"name": name}, plan=plan, coach=boss, by=boss)
    change_settings(season=season, values={"finals": "top2"}, by=boss)
    draw_fixtures(season=season, by=boss)
    while match := matches(season, status="open").first():
        parts = {"home": {game.scoring[0].key: 1}, "away": {}}
        carry_out(filing_results(results=[Result(match, parts)], by=boss))
    client.force_login(boss)
    assert f"takes {game.words.trophy}" in client.get(season.url("league")).text
    client.post(season.url("league-close"))
    for address in ["/", *(season.url(name) for name in QUERIES)]:
        assert client.get(address).status_code == 200
    assert fresh(season).honours[0]["title"] == "Premiers"


def test_a_league_is_started_and_drawn_from_its_pages(client, boss):
    client.force_login(boss)
    form = {"name": "Tuesdays", "game": "blood_rules", "season_name": "2027"}
    client.post(reverse("league-start"), form | {"time_zone": "Australia/Perth"})
    season = League.objects.get(slug="tuesdays").current
    for name in "ABC":
        client.post(season.url("league-add-score-only"), {"name": name})
    assert "is taken" in client.post(season.url("league-add-score-only"), {"name": "a"}).text
    assert client.get(season.url("league-draw")).context["form"].initial["finals"] == "top2"
    draw = {"finals": "top2", "first_deadline": "2027-03-01T20:00", "days_a_round": 7}
    client.post(season.url("league-draw"), draw)
    assert season.rounds.get(number=2).deadline == datetime(2027, 3, 8, 12, tzinfo=UTC)
    page = client.get(season.url("league-fixtures")).text
    assert (page.count(">Bye<"), "Mon 8 Mar, 20:00" in page) == (3, True)


def test_the_draw_is_not_offered_once_a_match_is_played(make_season, client, boss):
    season = make_season()
    draw = season.url("league-draw")
    client.force_login(boss)
    assert draw in client.get(season.url("league-manage")).text
    win(between(season, "A", "B"), "A")
    assert draw not in client.get(season.url("league-manage")).text
    assert "the draw stays" in client.get(draw).text


def test_teams_entered_by_name_alone_wear_different_guernseys(make_season):
    worn = make_season(16).entries.values_list("team__colour", "team__trim", "team__pattern")
    assert len(set(worn)) == 16


def test_the_home_page_leads_to_practice_teams(client, make_user):
    client.force_login(make_user())
    assert f'href="{reverse("my-teams")}"' in client.get("/").text.partition("<main")[2]


def test_the_builder_enters_a_team_for_its_coach_or_for_a_friend(make_season, make_user, client):
    season, coach = make_season(0, draw=False), make_user()
    admit(season.league, coach)
    typed = {"race": "Human", "suggest": "", "save": "", "coach": "", "coach_name": "Nan"}
    for name, user in [("A", coach), ("B", season.league.members.get(commissioner=True).user)]:
        client.force_login(user)
        client.post(season.url("league-add-team"), typed | {"name": name})
    own, friends = (entry(season, name).team for name in "AB")
    assert (own.coach, friends.coach, friends.coach_name) == (coach, None, "Nan")
    assert len(own.roster.active) >= 18


def test_a_coach_sets_the_time_of_their_own_match_only(make_season, make_user, client):
    season, coach = make_season(time_zone="Australia/Perth"), make_user()
    change_coach(entry=entry(season, "A"), coach=coach, by=None)
    client.force_login(coach)
    form = {"action": "schedule", "starts_at": "2027-03-01T19:30", "venue": "The pub"}
    own, other = (
        season.url("league-arrange", between(season, *pair).fixture.pk) for pair in ("AB", "CD")
    )
    assert client.post(other, form).status_code == 403
    assert client.post(own, {"action": "remove"}).status_code == 403
    client.post(own, form)
    assert between(season, "A", "B").starts_at == datetime(2027, 3, 1, 11, 30, tzinfo=UTC)


def test_a_teams_name_stays_text(make_season, client, boss):
    season = make_season(2, finals="top2")
    enter_team(season=season, identity={"name": "<i>Roos"}, plan=None, by=boss)
    play_out(season)
    client.force_login(boss)
    for name in ("league", "league-fixtures", "league-finals", "league-teams", "league-close"):
        page = client.get(season.url(name)).text
        assert ("&lt;i&gt;Roos" in page, "<i>Roos" in page) == (True, False)


def test_the_ladder_page_shows_each_change_at_once(make_season, client):
    season = make_season(2, public=True, finals="none")
    assert "200.0" not in client.get("/leagues/club/").text
    win(between(season, "A", "B"), "A")
    assert "200.0" in client.get("/leagues/club/").text
    edit_team(team=entry(season, "A").team, identity={"name": "Roos"}, by=None)
    assert "<span>Roos</span></a>" in client.get("/leagues/club/").text


def test_a_past_season_has_its_own_address_within_its_league(make_season, client, boss):
    season, other = make_season(), make_season()
    add_season(league=season.league, name="Later", by=boss)
    client.force_login(boss)
    assert client.get(fresh(season).url("league")).context["season"] == season
    assert client.get("/leagues/club/").context["season"].name == "Later"
    assert client.get(f"/leagues/club/?season={other.pk}").status_code == 404


def test_a_withdrawal_is_previewed_both_ways_and_a_stale_one_refused(make_season, client, boss):
    season = make_season()
    address = season.url("league-withdraw", entry(season, "A").team_id)
    client.force_login(boss)

    def strike():
        review = client.get(address, {"how": "strike"}).context["review"]
        assert "A leaves the ladder" in review.changes["Ladder"]
        return {"how": "strike", "token": review.token, "go": ""}

    assert len(client.get(address).context["review"].changes["Result"]) == 3
    stale = strike()
    win(between(season, "A", "B"), "B")
    assert "Something has changed" in client.post(address, stale).text
    assert "A" in order(season)
    client.post(address, strike())
    assert "A" not in order(season)


def test_settings_that_reseed_played_finals_wait_for_a_ruling(make_season, client, boss):
    season = make_season(3, finals="top2")
    for winner, loser, goals, against in [("A", "B", 2, 0), ("B", "C", 9, 8), ("C", "A", 2, 1)]:
        win(between(season, winner, loser), winner, goals, against)
    play(season)
    assert finals(season) == {"Grand final": "AC"}
    client.force_login(boss)
    address = season.url("league-settings")
    form = client.get(address).context["form"].initial
    form |= {"tie_break_1": "points_for", "tie_break_3": ""}
    review = client.post(address, form).context["review"]
    assert order(season) == "ACB"
    client.post(address, form | {"token": review.token, "go": "", "ruling-finals-seeds": "stand"})
    assert (order(season), finals(season)) == ("CBA", {"Grand final": "AC"})


def waiting(client, user):
    client.force_login(user)
    return [task.kind for task in client.get("/").context["tasks"]]


def test_the_home_page_says_what_is_waiting(make_season, make_user, client, boss):
    season, ada, bo = make_season(rosters=True), make_user(), make_user()
    for name, coach in [("A", ada), ("B", bo)]:
        change_coach(entry=entry(season, name), coach=coach, by=boss)
    assert waiting(client, ada) == ["Match to play"] * 2
    match = between(season, "A", "B")
    submit_report(match=match, entries=Entries(), dice=SeededDice(1), by=ada)
    assert waiting(client, bo)[0] == waiting(client, boss)[0] == "Report to confirm"
    assert "Report to confirm" not in waiting(client, ada)
    dispute_report(match=match, comment="I won", by=bo)
    assert waiting(client, boss) == ["Ruling to make"]
    assert waiting(client, ada)[0] == "Your report is held up"
    assert waiting(client, bo)[0] == "Match to play"
    submit_report(match=match, entries=Entries(), dice=SeededDice(1), by=boss)
    assert waiting(client, ada)[0] == waiting(client, bo)[0] == "Report to confirm"
    carry_out(reporting(match, "home", goals=2))
    assert "Advances to pick" in waiting(client, match.home.coach)
    unplayed = matches(season, status="open").first().fixture.round
    set_deadline(round_=unplayed, deadline=timezone.now() - timedelta(days=1), by=boss)
    assert waiting(client, boss) == ["Ruling to make"]


def test_the_last_commissioner_is_refused_on_the_people_page_itself(make_season, client, boss):
    address = make_season().url("league-people")
    client.force_login(boss)
    page = client.post(address, {"action": "step-down", "user": boss.pk}).text
    assert "is the only commissioner" in page
    assert "Invite coaches" in page
