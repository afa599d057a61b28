import pytest
from django.utils import timezone

from engine.registry import GAMES
from stats.charts import rating_chart
from stats.head_to_head import rivalries
from stats.history import Rating, places_by_round, rating_history
from teams.services.dealings import retire
from tests.leagues.seasons import between, entry, matches, new_season, play_out, win
from tests.stats.clubs import new_club, report

pytestmark = pytest.mark.django_db


def test_places_count_a_late_match_in_its_own_round(client):
    season = new_season(None, public=True)
    assert "starts with the first result" in client.get("/leagues/club/stats/round-by-round/").text
    early, late = matches(season, title="Round 1")
    win(early, early.home.name, 2)
    for match in matches(season, title="Round 2"):
        win(
            match,
            early.home.name
            if early.home in match.teams.values()
            else ({match.home.name, match.away.name} - {late.home.name}).pop(),
            9,
        )
    win(late, late.home.name, 3)
    places = places_by_round(season)
    assert places.rounds == [1, 2]
    # After round 1, 300% beats 200%. After round 2, only the early winner has won twice.
    assert [places.teams[team.pk][0] for team in (late.home, early.home, early.away)] == [1, 2, 3]
    assert next(iter(places.teams.items())) == (early.home_id, [2, 1])
    assert client.get("/leagues/club/stats/round-by-round/").text.count("<polyline") == 4


def test_head_to_head_counts_finals_and_draws(client):
    season = new_season(None, 3, twice=True, public=True, finals="top2")
    win(between(season, "A", "B"), "A", 1, 1)
    play_out(season)
    a, b = entry(season, "A").team, entry(season, "B").team
    against_a, against_c = rivalries(season.league, b)
    assert (against_a.won, against_a.drawn, against_a.lost) == (0, 1, 2)
    assert (against_a.points_for, against_a.points_against) == (18, 30)
    assert against_a.meetings[0].match.title == "Grand final"
    assert (against_c.opponent.name, against_c.won) == ("C", 2)
    page = client.get("/leagues/club/stats/head-to-head/", {"team": b.pk, "against": a.pk}).text
    assert page.count("Lost</span> 1.0 (6) to 2.0 (12)") == 2


@pytest.mark.parametrize("game", GAMES)
def test_the_rating_is_what_the_team_had_at_each_step(game, client):
    season = new_club(game)
    had = [entry(season, "A").team.rating]
    for _ in range(2):
        report(season, A={1: 2}, B={})
        had.append(entry(season, "A").team.rating)
    team = entry(season, "A").team
    retire(team=team, player=team.roster.active[-1].id, by=None)
    team = entry(season, "A").team
    assert [point.rating for point in rating_history(team)] == [*had, team.rating]
    assert client.get(f"/teams/{team.pk}/rating/").text.count('r="3.5"') == 4


@pytest.mark.parametrize("ratings", [(30, 30), (0, 1), (150, 336, 90), (5, 100_000)])
def test_a_chart_holds_every_point_with_few_labels(ratings):
    chart = rating_chart([Rating(timezone.now(), "", rating, 0) for rating in ratings])
    assert all(0 <= mark.y <= chart.height for mark in chart.lines[0].marks)
    assert 2 <= len(chart.down) <= 9
