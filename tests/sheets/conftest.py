import itertools
from types import SimpleNamespace

import pytest

from engine.sheet.entries import Entry
from leagues.models import Member
from leagues.services.fixtures import draw_fixtures
from sheets import services
from tests.leagues.seasons import enter_humans, matches, new_season

BEFORE_THE_MATCH = (
    {"action": "step", "facts": {"key": "gate"}, "roll": True},
    {"action": "weather", "dice": "3 4"},
    {"action": "toss", "dice": "1"},
    {"action": "start"},
)


@pytest.fixture
def club(make_user):
    """A private league's one match, between Ada's Hawks at home and Bo's Cats."""
    boss = make_user("boss", may_start_leagues=True)
    ada, bo, fan = make_user("ada"), make_user("bo"), make_user("fan")
    season = new_season(boss, 0, draw=False, rosters=True)
    for user in (ada, bo, fan):
        Member.objects.create(league=season.league, user=user)
    enter_humans(season, "Hawks", boss, ada)
    enter_humans(season, "Cats", boss, bo)
    draw_fixtures(season=season, home_and_away=False, in_order=True, by=boss)
    match = matches(season).get()
    assert match.home.name == "Hawks"
    numbers = itertools.count(1)

    def record(by=ada, phone="", seen=None, made_at=None, **entry):
        entry = Entry(**{"id": f"e{next(numbers)}"} | entry)
        return services.record_entry(
            match=match, entry=entry, phone=phone, seen=seen, made_at=made_at, by=by
        )

    def start():
        services.open_sheet(match=match, by=ada)
        for entry in BEFORE_THE_MATCH:
            record(**entry)

    return SimpleNamespace(
        boss=boss, ada=ada, bo=bo, fan=fan, season=season, match=match, record=record, start=start
    )
