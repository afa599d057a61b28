import pytest

from tests.leagues.seasons import new_season


@pytest.fixture
def boss(make_user):
    return make_user("boss", may_start_leagues=True)


@pytest.fixture
def make_season(boss):
    return lambda *args, **options: new_season(boss, *args, **options)
