"""Honours, closing a season and opening the next."""

import pytest

from engine.errors import NotAllowed, Refusal
from leagues.selectors.honours import trophy_holder
from leagues.services.entries import change_coach
from leagues.services.fixtures import draw_fixtures
from leagues.services.seasons import change_settings, close_season, open_next_season, reopen_season
from leagues.services.votes import cast_votes
from teams.review import NeedsRuling, carry_out
from teams.services.adjustments import adjust
from tests.leagues.seasons import between, entry, final, fresh, matches, play, reporting

BADLY_HURT = {f"casualty-{row}": "1" for row in range(1, 6)}
MEDAL = "Liber Tor’em Medal"


def side_of(match, name):
    return "home" if match.home.name == name else "away"


def winners(season, title):
    return [(one["team"], one["player"]) for one in fresh(season).honours if one["title"] == title]


@pytest.fixture
def season(make_season):
    """A beats B by two goals of its player 1. Its players 2, 2 and 3 cause casualties."""
    season = make_season(2, rosters=True, finals="top2")
    match = between(season, "A", "B")
    carry_out(reporting(match, side_of(match, "A"), goals=2, hurts=[2, 2, 3], answers=BADLY_HURT))
    return season


@pytest.fixture
def team(season):
    return entry(season, "A").team.pk


def give_apothecaries(season, name, count):
    team = entry(season, name).team
    if team.roster.stock.get("apothecary", 0) != count:
        adjust(team=team, values={"apothecary": count}, reason="For the vote", by=None)


def test_closing_awards_the_honours_and_freezes_the_season(season, team, boss):
    play(season)
    close_season(season=season, by=boss)
    assert winners(season, "Premiers") == winners(season, "Minor premiers") == [(team, 0)]
    assert winners(season, "Leading goal kicker") == [(team, 1)]
    assert winners(season, MEDAL) == [(team, 2)]
    with pytest.raises(Refusal, match="frozen"):
        change_settings(season=season, values={"win_points": 4}, by=boss)
    reopen_season(season=season, by=boss)
    assert (fresh(season).honours, fresh(season).rulebook.closed) == ([], False)


def test_with_no_finals_the_top_of_the_ladder_takes_the_trophy(make_season, boss):
    season = make_season(3, finals="none")
    play(season)
    assert fresh(season).premier is None
    assert close_season(season=season, by=boss).premier.name == "A"


def test_votes_outweigh_casualties(season, team, boss, client):
    give_apothecaries(season, "B", 1)
    client.force_login(boss)
    ballot = {"votes_3": f"{team}-3", "votes_2": f"{team}-2"}
    client.post(season.url("league-vote", entry(season, "B").team_id), ballot)
    close_season(season=season, by=boss)
    assert winners(season, MEDAL) == [(team, 3)]


def test_a_coach_is_asked_to_vote_only_if_an_opponent_is_eligible(season, make_user, client):
    play(season)
    for name, eligible in [("A", False), ("B", True)]:
        coach, voter = make_user(), entry(season, name)
        change_coach(entry=voter, coach=coach, by=None)
        give_apothecaries(season, name, 1)
        client.force_login(coach)
        assert ("Votes to cast" in client.get("/").text) == eligible
        ballot = client.get(season.url("league-vote", voter.team_id))
        assert ("nobody to vote for" in ballot.text) != eligible


def test_a_ballot_must_be_the_coachs_own_and_name_eligible_opponents(season, team, make_user):
    voter, fair = entry(season, "B"), [(team, 2), (team, 3)]
    give_apothecaries(season, "B", 0)
    with pytest.raises(Refusal, match="no apothecary"):
        cast_votes(voter=voter, choices=fair, by=None)
    give_apothecaries(season, "B", 1)
    with pytest.raises(NotAllowed):
        cast_votes(voter=voter, choices=fair, by=make_user())
    for choices in ([(team, 2), (team, 2)], [(team, 2), (team, 1)]):
        with pytest.raises(Refusal, match=r"different|eligible"):
            cast_votes(voter=voter, choices=choices, by=None)


@pytest.mark.parametrize(("ruling", "scorer"), [("keep", 1), ("recount", 4)])
def test_a_correction_changes_a_closed_seasons_honours_only_by_ruling(season, team, ruling, scorer):
    play(season)
    close_season(season=season, by=None)
    match = between(season, "A", "B")
    moved = reporting(
        match, side_of(match, "A"), scorer=4, goals=2, hurts=[2, 2, 3], answers=BADLY_HURT
    )
    with pytest.raises(NeedsRuling, match="Leading goal kicker"):
        carry_out(moved)
    carry_out(moved, {"honours": ruling})
    assert winners(season, "Leading goal kicker") == [(team, scorer)]


@pytest.mark.parametrize(("serve", "misses"), [(True, 1), (False, 0)])
def test_a_lost_point_carries_over_and_a_missed_match_follows_the_setting(season, serve, misses):
    grand = final(season, "Grand final")
    smashed = {"casualty-1": "4", "casualty-1-serious": "6 1"}
    carry_out(reporting(grand, "home", hurts=[2], answers=smashed))
    before, report = entry(season, "B").team, grand.reports.get()
    close_season(season=season, by=None)
    new = open_next_season(season=season, name="Season 2", serve_missed_matches=serve, by=None)
    after = entry(new, "B").team
    assert (after.roster.players[11].losses, after.roster.players[11].misses) == ({"ma": 1}, misses)
    assert (after.pk, after.treasury) == (before.pk, before.treasury)
    assert grand.reports.get().outcome == report.outcome


def test_the_rag_flies_at_the_premiers_home_matches(season, team, boss, client):
    play(season)
    with pytest.raises(Refusal, match="Close Season 1 first"):
        open_next_season(season=season, name="Season 2", by=boss)
    close_season(season=season, by=boss)
    new = open_next_season(season=season, name="Season 2", by=boss)
    draw_fixtures(season=new, by=boss)
    assert trophy_holder(new) == team
    client.force_login(boss)
    for match in matches(new):
        flown = "flies the Rag" in client.get(match.get_absolute_url()).text
        assert flown == (match.home_id == team)
    with pytest.raises(Refusal, match="already been opened"):
        open_next_season(season=season, name="Season 3", by=boss)


def test_the_dead_are_remembered_and_records_span_seasons(season, boss, client):
    grand = final(season, "Grand final")
    carry_out(reporting(grand, "home", hurts=[2], answers={"casualty-1": "6"}))
    close_season(season=season, by=boss)
    new = open_next_season(season=season, name="Season 2", by=boss)
    draw_fixtures(season=new, by=boss)
    carry_out(reporting(matches(new, home__name="A").get(), "home", goals=4))
    client.force_login(boss)
    [(fallen, _)] = client.get(new.url("league-memorial")).context["page"]
    assert (fallen.team.name, fallen.player.id) == ("B", 11)
    best, goals = dict(client.get(new.url("league-records")).context["tables"])["Goals"][0]
    assert (best.player.id, goals) == (1, 2 + 1 + 4)
    assert client.get(new.url("league-hall")).context["flags"] == [("A", 1)]
