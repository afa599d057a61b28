from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from engine.errors import NotAllowed, Refusal
from leagues.selectors.fixtures import overdue, round_sheets
from leagues.selectors.ladder import entries_of
from leagues.services import fixtures
from leagues.services.entries import change_coach
from matches.models import Match
from tests.leagues.seasons import between, entry, matches, play, row, win

LAST_YEAR = timezone.now() - timedelta(days=365)


def test_nine_teams_have_a_labelled_bye_each_that_is_never_overdue(make_season, boss):
    season = make_season(9, draw=False, finals="none")
    fixtures.draw_fixtures(season=season, home_and_away=False, first_deadline=LAST_YEAR, by=boss)
    sheets = round_sheets(season, entries_of(season), season.rounds.all())
    assert [len(sheet.listings) for sheet in sheets] == [4] * 9
    assert sorted(team.name for sheet in sheets for team in sheet.byes) == list("ABCDEFGHI")
    assert overdue(season.fixtures.all()).count() == 36
    play(season, fixture__round__number=1)
    rested = row(season, sheets[0].byes[0].name)
    assert (rested.played, rested.percentage) == (0, 100)
    play(season)
    assert not overdue(season.fixtures.all())


def test_deadlines_keep_the_leagues_clock_through_daylight_saving(make_season, boss):
    season = make_season(draw=False, time_zone="Australia/Melbourne")
    first = datetime(2024, 4, 1, 9, tzinfo=UTC)  # the clocks go back on 7 April
    fixtures.draw_fixtures(season=season, first_deadline=first, by=boss)
    assert season.rounds.get(number=2).deadline == datetime(2024, 4, 8, 10, tzinfo=UTC)


def test_an_extension_can_be_taken_back(make_season, boss):
    season = make_season(2)
    fixtures.set_deadline(round_=season.rounds.get(), deadline=LAST_YEAR, by=boss)
    fixture = season.fixtures.get()
    fixtures.extend(fixture=fixture, until=timezone.now() + timedelta(days=1), by=boss)
    assert not overdue(season.fixtures.all())
    fixtures.extend(fixture=fixture, until=None, by=boss)
    assert list(overdue(season.fixtures.all())) == [fixture]
    with pytest.raises(Refusal, match="after the round’s deadline"):
        fixtures.extend(fixture=fixture, until=LAST_YEAR, by=boss)


def test_fixtures_move_and_swap(make_season, boss):
    season = make_season()
    first, second = (matches(season, fixture__round__number=n).first() for n in (1, 2))
    fixtures.swap_fixtures(fixture=first.fixture, other=second.fixture, by=boss)
    fixtures.move_fixture(fixture=second.fixture, to_round=7, by=boss)
    fixtures.swap_ends(fixture=first.fixture, by=boss)
    moved = Match.objects.get(pk=first.pk)
    assert (moved.title, moved.home) == ("Round 2", first.away)
    assert Match.objects.get(pk=second.pk).fixture.round.number == 7


def test_a_reported_match_is_neither_redrawn_nor_removed(make_season, boss):
    season = make_season()
    match = between(season, "A", "B")
    win(match, "A")
    with pytest.raises(Refusal, match="the draw stays"):
        fixtures.draw_fixtures(season=season, by=boss)
    with pytest.raises(Refusal, match="report in its history"):
        fixtures.remove_fixture(fixture=match.fixture, by=boss)
    fixtures.remove_fixture(fixture=between(season, "C", "D").fixture, by=boss)
    assert matches(season).count() == 5


@pytest.mark.parametrize("counts", [True, False])
def test_a_coach_arranges_a_friendly_that_stays_off_the_ladder(make_season, make_user, counts):
    season, coach = make_season(friendlies_count=counts), make_user()
    ours = change_coach(entry=entry(season, "A"), coach=coach, by=None)
    others = [entry(season, name).team for name in "BC"]
    friendly = fixtures.add_friendly(season=season, home=ours, away=others[0], by=coach)
    win(friendly.match, "A")
    assert (friendly.match.counts, row(season, "A").played) == (counts, 0)
    with pytest.raises(NotAllowed):
        fixtures.add_friendly(season=season, home=others[0], away=others[1], by=coach)
    with pytest.raises(Refusal, match="cannot play itself"):
        fixtures.add_friendly(season=season, home=ours, away=ours, by=coach)


def test_a_league_with_no_draws_needs_a_winner_in_every_match(make_season):
    assert [match.needs_winner for match in matches(make_season(3, always_a_winner=True))] == [
        True
    ] * 3
