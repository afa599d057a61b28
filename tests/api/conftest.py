import pytest
from django.core.cache import cache

from tests.api.club import Caller, Club


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


@pytest.fixture
def visitor(db):
    return Caller()


@pytest.fixture
def boss(make_user):
    return Caller(make_user("boss", may_start_leagues=True))


@pytest.fixture
def outsider(make_user):
    return Caller(make_user("outsider"))


@pytest.fixture
def make_club(boss, make_user):
    return lambda game="blood_rules": Club(boss, make_user, game)


@pytest.fixture
def club(make_club):
    return make_club()
