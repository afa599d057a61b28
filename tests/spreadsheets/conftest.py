import pytest

from leagues.services.leagues import start_league


@pytest.fixture
def boss(make_user):
    return make_user("boss", may_start_leagues=True)


@pytest.fixture
def new_season(boss):
    return lambda game="blood_rules": start_league(name="Club", game=game, by=boss).current


@pytest.fixture
def season(new_season):
    return new_season()
