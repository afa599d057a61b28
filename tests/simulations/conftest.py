import pytest

from engine.dice import SeededDice
from leagues.services.fixtures import draw_fixtures
from simulations.services.automatic import add_automatic_teams
from tests.leagues.seasons import enter_humans, fresh, new_season


@pytest.fixture
def boss(make_user):
    return make_user("boss", may_start_leagues=True)


@pytest.fixture
def ada(make_user):
    return make_user("ada")


@pytest.fixture
def bob(make_user):
    return make_user("bob")


@pytest.fixture
def club(boss):
    """club(2, ada) is a drawn season of two automatic teams and Ada's, which is named "ada"."""

    def make(automatic, *coaches, **settings):
        season = new_season(boss, 0, draw=False, **({"finals": "top2"} | settings))
        for coach in coaches:
            enter_humans(season, coach.username, boss, coach)
        if automatic:
            add_automatic_teams(season=season, count=automatic, dice=SeededDice(1), by=boss)
        draw_fixtures(season=season, home_and_away=False, in_order=True, by=boss)
        return fresh(season)

    return make
