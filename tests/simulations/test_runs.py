import copy

import pytest

from engine.dice import SeededDice
from engine.errors import NotAllowed, Refusal, Stale
from jobs.models import Job, Status
from jobs.queue import cancel
from jobs.runner import run_due, run_job
from matches.models import Report
from matches.services.corrections import filing, voiding
from simulations import selectors
from simulations.models import Replay
from simulations.services import playing, runs
from teams import ledger
from teams.models import Team
from teams.review import carry_out
from tests.leagues.seasons import between, fresh, matches, new_season, win


def played(season):
    return matches(season, status="confirmed")


def deliver_again(job):
    Job.objects.filter(pk=job.pk).update(status=Status.QUEUED)
    assert run_job(job.pk)
    job.refresh_from_db()


def during_a_match(monkeypatch, number, interfere):
    """Calls `interfere` while that match is on the oval, before its report is filed."""
    calls, lineups = [], playing.lineups_on_the_day

    def watched(match, when):
        calls.append(match)
        if len(calls) == number:
            interfere(match)
        return lineups(match, when)

    monkeypatch.setattr(playing, "lineups_on_the_day", watched)


def test_a_season_is_played_through_to_its_premier(club, boss):
    season = club(4, finals="top4")
    job = runs.simulate_season(season=season, seed="a", by=boss)
    run_due()
    job.refresh_from_db()
    assert job.result == {"played": 6 + 3, "refused": []}
    assert fresh(season).premier is not None
    for match in played(season):
        replay = selectors.replays_of(match).get()
        assert (match.simulated, match.version) == (True, 1)
        assert replay.periods["home"][-1] == match.home_score
        assert not any(step.typed for step in replay.report.outcome.steps)
    for team in Team.objects.all():
        assert (ledger.differences(team), team.advances_due) == ([], 0)
        assert team.roster.records


def test_a_persons_team_is_left_alone_unless_the_commissioner_says(club, boss, ada):
    season = club(3, ada)
    first = season.rounds.first()
    with pytest.raises(NotAllowed):
        runs.simulate_season(season=season, by=ada)
    runs.simulate_season(season=season, round_=first, by=boss)
    run_due()
    assert [m.home.automatic and m.away.automatic for m in played(season)] == [True]
    with pytest.raises(Refusal, match="person’s team"):
        runs.simulate_season(season=season, round_=first, by=boss)
    runs.simulate_season(season=season, round_=first, people=True, by=boss)
    with pytest.raises(Stale, match="already being simulated"):
        runs.simulate_season(season=season, by=boss)
    run_due()
    assert [match.title for match in played(season)] == ["Round 1"] * 2


def test_two_coaches_must_both_ask_and_either_can_take_it_back(club, ada, bob, make_user):
    match = between(club(0, ada, bob), "ada", "bob")
    with pytest.raises(NotAllowed):
        runs.simulate_match(match=match, by=make_user())
    assert runs.simulate_match(match=match, by=ada) is None
    runs.call_off_match(match=match, by=ada)
    assert runs.simulate_match(match=match, by=bob) is None
    job = runs.simulate_match(match=match, by=ada)
    assert runs.simulate_match(match=match, by=bob) == job
    run_due()
    carry_out(voiding(matches=[match], reason="They will play it", by=None))
    deliver_again(job)
    match.refresh_from_db()
    assert (match.status, match.version, job.status) == ("open", 2, "done")
    assert runs.simulate_match(match=match, by=ada) is None


def test_a_coach_needs_nobodys_leave_against_an_automatic_team(club, ada):
    season = club(2, ada)
    with pytest.raises(NotAllowed):
        runs.simulate_match(
            match=matches(season, home__automatic=True, away__automatic=True).get(), by=ada
        )
    runs.simulate_match(match=selectors.next_match(ada.teams.get()), by=ada)
    run_due()
    assert played(season).get().simulated


def test_a_coach_cannot_stop_what_a_commissioner_asked_for(club, boss, ada):
    match = matches(club(1, ada)).get()
    runs.simulate_match(match=match, by=boss)
    with pytest.raises(NotAllowed):
        runs.call_off_match(match=match, by=ada)
    runs.call_off_match(match=match, by=boss)
    run_due()
    assert not Report.objects.exists()


def test_teams_with_no_roster_cannot_be_simulated(boss):
    season = new_season(boss)
    with pytest.raises(Refusal, match="has no roster"):
        runs.simulate_match(match=matches(season).first(), by=boss)
    with pytest.raises(Refusal, match="rosters"):
        runs.simulate_season(season=season, people=True, by=boss)


def test_a_simulated_report_is_corrected_and_voided_like_any_other(club, boss, ada, bob, client):
    match = matches(club(0, ada, bob, finals="none")).get()
    before = ada.teams.get().roster
    entries = copy.deepcopy(playing.play_match(match, "a").report.entries)
    client.force_login(ada)
    assert "corrected" not in client.get(f"/matches/{match.pk}/replay/").text
    entries.home.uncredited["behinds"] = 50
    carry_out(filing(match=match, entries=entries, reason="Why not", dice=SeededDice(1), by=boss))
    assert "has been corrected" in client.get(f"/matches/{match.pk}/replay/").text
    carry_out(voiding(matches=[match], reason="No", by=boss))
    assert ada.teams.get().roster == before
    assert client.get(f"/matches/{match.pk}/replay/").status_code == 404


def test_a_job_killed_half_way_through_filing_plays_each_match_once(club, boss, monkeypatch):
    season = club(3, finals="none")
    job = runs.simulate_season(season=season, by=boss)
    look_after = playing.look_after

    def dies(team, dice):
        if Report.objects.count() == 2:
            raise SystemExit
        look_after(team, dice)

    with monkeypatch.context() as patched:
        patched.setattr(playing, "look_after", dies)
        with pytest.raises(SystemExit):
            run_job(job.pk)
    assert (Report.objects.count(), Replay.objects.count()) == (1, 1)
    deliver_again(job)
    deliver_again(job)
    assert (job.result["played"], Report.objects.count()) == (3, 3)
    assert [team.ledger.filter(kind="match").count() for team in Team.objects.all()] == [2, 2, 2]


def test_a_second_delivery_leaves_a_voided_match_open(club, boss, ada, bob):
    season = club(0, ada, bob, finals="none")
    job = runs.simulate_season(season=season, people=True, by=boss)
    run_due()
    carry_out(voiding(matches=list(played(season)), reason="No", by=boss))
    deliver_again(job)
    assert not played(season)


def test_cancelling_keeps_what_is_finished_and_files_nothing_more(club, boss, monkeypatch):
    season = club(3)
    job = runs.simulate_season(season=season, by=boss)
    during_a_match(monkeypatch, 2, lambda match: cancel(job=job, by=boss))
    run_due()
    job.refresh_from_db()
    assert (job.status, job.percent, played(season).count()) == ("cancelled", 25, 1)


def test_a_report_that_arrives_meanwhile_stands(club, boss, monkeypatch):
    season = club(3, finals="none")
    job = runs.simulate_season(season=season, by=boss)
    during_a_match(monkeypatch, 1, lambda match: win(match, match.home.name))
    run_due()
    job.refresh_from_db()
    assert [(m.simulated, m.version) for m in played(season)] == [(False, 1), (True, 1), (True, 1)]
    assert "reported" in job.result["refused"][0]
