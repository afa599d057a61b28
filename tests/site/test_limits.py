"""Limits in docs/hosting.md that no app's own tests reach."""

import json

import pytest

from archives.importing import import_league
from engine.dice import SeededDice
from engine.errors import Refusal
from leagues.services import entries
from tests.leagues.seasons import enter_humans, new_season


def test_a_leagues_file_holds_half_a_million_rows(db):
    file = {"format": "blood-rules-league", "version": 1, "teams": [0] * 500_001}
    with pytest.raises(Refusal, match="more than 500,000 rows"):
        import_league(data=json.dumps(file).encode(), by=None)


def test_a_full_season_takes_no_more_teams(owner, monkeypatch):
    monkeypatch.setattr(entries, "MOST_TEAMS", 4)
    season = new_season(owner, teams=4, draw=False)
    with pytest.raises(Refusal, match="at most 4 teams"):
        enter_humans(season, "Fifth", owner)


def test_a_new_roster_lists_a_hundred_players(owner):
    season = new_season(owner, teams=0, draw=False)
    plan = season.game.suggest(season.rulebook.rules, "Human", SeededDice(1))
    crowd = plan._replace(picks=[plan.picks[0]] * 101)
    with pytest.raises(Refusal, match="at most 100 players"):
        entries.enter_team(season=season, identity={"name": "Crowd"}, plan=crowd, by=owner)
