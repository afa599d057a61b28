import re

import pytest

from engine.registry import GAMES
from leagues.services.fixtures import draw_fixtures
from leagues.services.seasons import close_season, open_next_season
from stats.leaders import leaders
from tests.leagues.seasons import entry, fresh
from tests.stats.clubs import new_club, report

pytestmark = pytest.mark.django_db
PAGE = "/leagues/club/stats/"


def scorers(season, **how):
    found = [one for one in leaders(season, **how) if one.totals.get("goals")]
    return [(one.place, one.player.name, one.totals["goals"]) for one in found]


def names(response):
    return re.findall(r'/players/\d+/">([^<]*)<', response.text)


@pytest.mark.parametrize("game", GAMES)
def test_leaders_share_places_and_follow_a_correction(game, client):
    season = new_club(game)
    match = report(season, A={1: 3, 2: 1}, B={1: 1})
    assert scorers(season) == [(1, "A1", 3), (2, "A2", 1), (2, "B1", 1)]
    report(season, match, A={2: 1}, B={1: 2})
    assert scorers(season) == [(1, "B1", 2), (2, "A2", 1)]
    assert names(client.get(PAGE))[:2] == ["B1", "A2"]
    for column in season.game.records:
        assert client.get(PAGE, {"sort": column.key}).text.count("aria-sort") == 1


def test_a_career_runs_across_seasons_and_averages_need_three_matches(client):
    first = new_club()
    report(first, A={1: 3}, B={})
    report(first, A={1: 1}, B={})
    assert leaders(first, per_match=True) == []
    close_season(season=first, by=None)
    second = open_next_season(season=fresh(first), name="Two", by=None)
    draw_fixtures(season=second, by=None)
    report(second, A={1: 1}, B={1: 2})
    assert scorers(second) == [(1, "B1", 2), (2, "A1", 1)]
    assert scorers(second, career=True) == [(1, "A1", 5), (2, "B1", 2)]
    assert names(client.get(PAGE, {"season": first.pk}))[0] == "A1"
    assert 'sorted">1.67<' in client.get(PAGE + "careers/", {"per_match": "on"}).text


def test_the_page_sorts_filters_and_keeps_names_as_text(client):
    season = new_club(players=["<i>Zed"])
    assert "has a record yet" in client.get(PAGE).text
    report(season, A={}, B={2: 1})
    assert names(client.get(PAGE, {"sort": "name"}))[0] == "&lt;i&gt;Zed"
    assert names(client.get(PAGE, {"reverse": 1}))[-1] == "B2"
    only_b = client.get(PAGE, {"team": entry(season, "B").team_id})
    assert {name[0] for name in names(only_b)} == {"B"}
    assert client.get(PAGE, {"sort": "luck"}).status_code == 400


@pytest.mark.parametrize("teams", ["AB", "ABCDEF"])
def test_no_pages_queries_grow_with_the_league(client, teams, django_assert_num_queries):
    season = new_club(teams=teams)
    for other in teams[1:]:
        report(season, A={1: 1}, **{other: {}})
    pages = {
        PAGE: 2,
        PAGE + "careers/": 2,
        PAGE + "round-by-round/": 5,
        PAGE + "head-to-head/": 4,
        f"/teams/{entry(season, 'A').team_id}/rating/": 3,
        "/search/?q=a": 2,
    }
    for page, queries in pages.items():
        with django_assert_num_queries(queries):
            assert client.get(page).status_code == 200


def test_a_private_league_shows_an_outsider_nothing(client, make_user):
    team = entry(new_club(public=False), "A").team_id
    client.force_login(make_user())
    pages = [PAGE + page for page in ("", "careers/", "round-by-round/", "head-to-head/")]
    assert {client.get(page).status_code for page in [*pages, f"/teams/{team}/rating/"]} == {404}
