from datetime import timedelta

import pytest
from django.utils import timezone

from jobs.runner import run_due
from leagues.services.entries import change_coach
from notices.services.channels import set_webhook
from tests.leagues.seasons import entry, new_season
from tests.notices.stand_ins import WEBHOOK, discord, postbox  # noqa: F401


@pytest.fixture
def boss(make_user):
    return make_user("boss", may_start_leagues=True, email="boss@club.test")


@pytest.fixture
def season(boss):
    """A private league of A, B, C and D."""
    return new_season(boss, finals="top2", time_zone="Australia/Melbourne")


@pytest.fixture
def coaches(season, make_user):
    people = {name: make_user(name, email=f"{name}@club.test") for name in "abcd"}
    for name, user in people.items():
        change_coach(entry=entry(season, name.upper()), coach=user, by=None)
    return people


@pytest.fixture
def channel(season, discord):  # noqa: F811
    set_webhook(league=season.league, address=WEBHOOK, by=None)
    return discord


@pytest.fixture
def later(monkeypatch):
    """later(minutes=5) moves the clock on, and runs the jobs that are then due."""

    def later(**span):
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(**span))
        run_due()

    return later
