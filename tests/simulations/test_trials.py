import pytest

from engine.errors import NotAllowed, Refusal, Stale
from jobs.queue import cancel
from jobs.runner import run_due
from matches.models import Report
from simulations.services import trials
from teams.models import LedgerEntry, Team
from tests.leagues.seasons import play_out


def test_a_trial_is_split_into_parts_and_stores_nothing_on_the_teams(club, boss, ada, monkeypatch):
    season = club(1, ada)
    before = list(Team.objects.values()), LedgerEntry.objects.count()
    results = []
    for size, team in ((4, ada.teams.get()), (10, Team.objects.get(automatic=True))):
        monkeypatch.setattr(trials, "IN_A_PART", size)
        job = trials.start_trial(team=team, matches=10, seed="a", by=boss)
        run_due()
        job.refresh_from_db()
        results.append(job.result)
    ours, theirs = results
    assert ours["won"] + ours["drawn"] + ours["lost"] == ours["matches"] == 10
    assert (ours["won"], ours["mean_for"]) == (theirs["lost"], theirs["mean_against"])
    assert theirs["opponent"] == "ada"
    assert (list(Team.objects.values()), LedgerEntry.objects.count()) == before
    assert not Report.objects.filter(match__fixture__season=season)


def test_the_limits(club, ada, bob, monkeypatch):
    season = club(0, ada, bob)
    team = ada.teams.get()
    with pytest.raises(NotAllowed):
        trials.start_trial(team=team, by=bob)
    with pytest.raises(Refusal, match="from 10 to 1,000"):
        trials.start_trial(team=team, matches=1001, by=ada)
    job = trials.start_trial(team=team, by=ada)
    with pytest.raises(Stale, match="trial running"):
        trials.start_trial(team=team, by=ada)
    cancel(job=job, by=ada)
    monkeypatch.setattr(trials, "MOST_AN_HOUR", 1)
    with pytest.raises(Refusal, match="in an hour"):
        trials.start_trial(team=team, by=ada)
    play_out(season)
    with pytest.raises(Refusal, match="no match to come"):
        trials.start_trial(team=team, by=ada)
