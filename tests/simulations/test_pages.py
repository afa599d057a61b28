import pytest

from engine.blood_rules.game import GAME as BLOOD_RULES
from engine.dice import SeededDice
from engine.errors import Refusal
from engine.report import Entries
from engine.sheet.entries import Entry
from jobs.runner import run_due
from matches.models import Match
from matches.services.reports import submit_report
from sheets import services as sheets
from simulations.services.automatic import require_simulator
from simulations.services.playing import play_match
from simulations.services.runs import simulate_match
from tests.leagues.seasons import between, matches, new_season, play, win
from tests.sheets.conftest import BEFORE_THE_MATCH


def test_the_forecast_says_when_it_is_behind_and_polls_until_it_is_not(boss, client):
    season = new_season(boss, finals="top2", public=True)
    address, polled = "/leagues/club/forecast/", {"HX-Request": "true"}
    assert "The forecast is being worked out" in client.get(address).text
    run_due()
    assert "What the next match is worth" in client.get(address).text
    play(season)
    assert "The season has moved on" in client.get(address).text
    assert client.get(address, headers=polled).status_code == 204
    run_due()
    page = client.get(address, headers=polled).text
    assert (page.count(">Certain<"), page.count("hx-trigger")) == (2, 0)


def test_a_league_with_no_fixtures_is_told_what_to_do(boss, client):
    new_season(boss, draw=False)
    client.force_login(boss)
    assert "Draw or import" in client.get("/leagues/club/forecast/").text
    assert "Draw the fixtures" in client.get("/leagues/club/simulate/").text


def test_who_sees_what(club, boss, ada, bob, client):
    match = matches(club(1, ada)).get()
    play_match(match, "a")
    team = ada.teams.get()
    members = ["/leagues/club/forecast/", f"/teams/{team.pk}/trial/"]
    members += [f"/matches/{match.pk}/replay/", f"/matches/{match.pk}/replay.json"]
    commissioners = ["/leagues/club/simulate/", "/leagues/club/teams/automatic/"]

    def statuses(user, addresses):
        if user:
            client.force_login(user)
        return {client.get(address).status_code for address in addresses}

    assert statuses(None, members + commissioners) <= {302, 404}
    assert statuses(bob, members + commissioners) == {404}
    assert client.post(f"/matches/{match.pk}/simulate/").status_code == 404
    assert (statuses(ada, members), statuses(ada, commissioners)) == ({200}, {403})
    assert statuses(boss, members + commissioners) == {200}


def test_two_coaches_agree_on_the_match_page(club, ada, bob, client):
    match = between(club(0, ada, bob), "ada", "bob")

    def ask(user):
        client.force_login(user)
        before = client.get(match.get_absolute_url()).text
        after = client.post(f"/matches/{match.pk}/simulate/", {"version": 0}, follow=True).text
        return before, after

    before, after = ask(ada)
    assert "The coach of bob must agree" in before
    assert "You have asked" in after
    before, after = ask(bob)
    assert "The coach of ada has asked" in before
    assert "<progress" in after
    run_due()
    assert "Watch the replay" in client.get(match.get_absolute_url()).text


def test_a_trial_from_its_page(club, ada, client):
    club(1, ada)
    client.force_login(ada)
    address = f"/teams/{ada.teams.get().pk}/trial/"
    assert "less than or equal to 1000" in client.post(address, {"trial-matches": 5000}).text
    assert "Cancel" in client.post(address, {"trial-matches": 10}, follow=True).text
    run_due()
    assert sum(count for _, count in client.get(address).context["bands"]) == 10


@pytest.mark.parametrize("automatic", [1, 5])
def test_queries_do_not_grow_with_the_league(
    automatic, club, boss, client, django_assert_num_queries
):
    season = club(automatic, boss)
    match = matches(season).first()
    play_match(match, "a")
    run_due()
    client.force_login(boss)
    expected = {
        "/leagues/club/forecast/": 7,
        "/leagues/club/simulate/": 7,
        "/leagues/club/teams/automatic/": 4,
        f"/matches/{match.pk}/replay/": 6,
        f"/teams/{boss.teams.get().pk}/trial/": 6,
    }
    for address, count in expected.items():
        with django_assert_num_queries(count):
            client.get(address)


def test_a_simulated_match_has_its_quarters_worm_and_timeline(club, boss, client):
    replay = play_match(matches(club(2)).get(), "a")
    match = Match.objects.get(simulated=True)
    client.force_login(boss)
    page = client.get(match.get_absolute_url())
    quarters = [[score.text for score in scores] for _, scores in page.context["rows"]]
    assert quarters == [replay.periods["home"], replay.periods["away"]]
    kicks = sum(sum(parts.values()) for parts in match.parts.values())
    assert len(page.context["worm"]["points"]) == kicks
    assert "score differs" not in page.text


def test_the_replay_tells_the_shootout(club, boss, client, monkeypatch):
    simulator = require_simulator(BLOOD_RULES)
    playing = simulator.play
    monkeypatch.setattr(
        simulator, "play", lambda *args, **how: playing(*args, **how)._replace(entries=Entries())
    )
    match = matches(club(2)).get()
    Match.objects.update(needs_winner=True)
    play_match(match, "a")
    client.force_login(boss)
    page = client.get(f"/matches/{match.pk}/replay/")
    assert "won the shootout" in page.context["ending"]
    assert page.text.count(" kicks.</b>") >= 10


def test_a_coach_is_told_who_confirms_a_match_against_an_automatic_team(club, boss, ada, client):
    match = matches(club(1, ada)).get()
    client.force_login(ada)
    assert "a commissioner confirms your report" in client.get(match.get_absolute_url()).text
    submit_report(match=match, entries=Entries(), dice=SeededDice(1), by=ada)
    client.force_login(boss)
    assert "Report to confirm" in client.get("/").text


def test_a_match_that_is_under_way_at_a_table_is_not_simulated(club, boss, ada, client):
    match = matches(club(1, ada)).get()
    sheets.open_sheet(match=match, by=ada)
    for number, entry in enumerate(BEFORE_THE_MATCH):
        sheets.record_entry(match=match, entry=Entry(id=str(number), **entry), by=ada)
    client.force_login(ada)
    assert "Simulate this match" not in client.get(match.get_absolute_url()).text
    with pytest.raises(Refusal, match="match sheet"):
        simulate_match(match=match, by=boss)
    with pytest.raises(Refusal, match="match sheet"):
        play_match(match, "a")
    sheets.discard_sheet(match=match, by=boss)
    assert simulate_match(match=match, by=boss)


def test_the_forecast_lists_the_likeliest_first(boss, client):
    season = new_season(boss, finals="top2", public=True)
    win(between(season, "C", "D"), "D", 20, 0)
    win(between(season, "A", "B"), "A", 1, 0)
    run_due()
    lines = client.get("/leagues/club/forecast/").context["lines"]
    assert "".join(line["team"].name for line in lines) == "DABC"


def test_the_report_that_holds_a_season_up_is_named(club, boss, ada, client):
    match = matches(club(1, ada)).get()
    submit_report(match=match, entries=Entries(), dice=SeededDice(1), by=ada)
    client.force_login(boss)
    page = client.get("/leagues/club/simulate/").text
    assert "once these reports are confirmed" in page
    assert f'href="{match.get_absolute_url()}"' in page
