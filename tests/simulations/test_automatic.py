import pytest

from engine.dice import SeededDice
from engine.errors import NotAllowed, Refusal
from engine.report import Casualty, Entries, SideEntries
from jobs.runner import run_due
from leagues.services.fixtures import add_friendly
from leagues.services.leagues import start_league
from matches.services.corrections import filing
from simulations.clubs import invent_club
from simulations.services.automatic import add_automatic_teams
from teams.review import carry_out
from tests.leagues.seasons import enter_humans, matches, new_season


def test_fifteen_teams_bring_the_other_fifteen_races(boss):
    season = new_season(boss, 0, draw=False)
    enter_humans(season, "Mine", boss)
    teams = add_automatic_teams(season=season, count=15, by=boss)
    assert {team.race for team in teams} == set(season.game.races) - {"Human"}
    assert all(team.automatic and team.rating == 150 for team in teams)


def test_a_late_team_of_a_chosen_race_gets_its_fixtures(club, boss):
    season = club(2)
    (team,) = add_automatic_teams(season=season, count=1, race="Orc", by=boss)
    assert (team.race, matches(season).count()) == ("Orc", 3)


def test_a_full_league_has_no_name_twice():
    names, dice = [], SeededDice(1)
    for _ in range(200):
        names.append(invent_club(names, dice)["name"])
    assert len(set(names)) == 200


def test_who_may_add_how_many_and_in_which_game(club, boss, ada):
    season = club(1, ada)
    with pytest.raises(NotAllowed):
        add_automatic_teams(season=season, count=1, by=ada)
    with pytest.raises(Refusal, match="from 1 to 40"):
        add_automatic_teams(season=season, count=41, by=boss)
    with pytest.raises(Refusal, match="no race"):
        add_automatic_teams(season=season, count=1, race="Martian", by=boss)
    backyard = start_league(name="Yard", game="backyard_bowl", by=boss).current
    with pytest.raises(Refusal, match="real table"):
        add_automatic_teams(season=backyard, count=1, by=boss)
    assert season.entries.count() == 2


def test_after_a_match_at_the_table_it_advances_and_replaces_its_dead(boss, ada):
    season = new_season(boss, 0, draw=False, finals="top2")
    mine = enter_humans(season, "Mine", boss, ada)
    (robot,) = add_automatic_teams(season=season, count=1, race="Human", by=boss)
    match = add_friendly(season=season, home=robot, away=mine, by=boss).match
    spare = len(robot.roster.active) - 18
    dead = range(2, 3 + spare)
    entries = Entries(
        SideEntries(tallies={1: {"goals": 4}}),
        SideEntries(tallies={1: {"goals": 2}}),
        [Casualty(player, "home", player, "crowd") for player in dead],
        {f"casualty-{player}": "6" for player in dead} | {"winnings-home": "6"},
    )
    carry_out(filing(match=match, entries=entries, dice=SeededDice(1), by=None))
    run_due()
    robot.refresh_from_db()
    mine.refresh_from_db()
    assert (robot.advances_due, robot.roster.players[1].advances) == (0, 2)
    assert robot.roster.players[2].gone == "dead"
    assert len(robot.roster.active) >= 18
    assert mine.advances_due >= 1
