from datetime import UTC, date, datetime

import pytest
from icalendar import Calendar

from leagues.models import League
from leagues.services.fixtures import schedule, set_deadline
from notices.calendars import feed_path
from notices.selectors import calendar_token
from notices.services.calendar_keys import make_calendar_key
from teams.models import Team
from tests.leagues.seasons import between, entry, matches, new_season, play, win

EVENING = datetime(2024, 3, 1, 14, 0, tzinfo=UTC)  # 1 a.m. on 2 March in Melbourne
FEED, PAGE = "/leagues/club/calendar.ics", "/leagues/club/calendars/"


@pytest.fixture
def public(season):
    League.objects.update(public=True)


def events(client, path=FEED):
    return Calendar.from_ical(client.get(path).content).events


def test_a_match_keeps_its_event_and_gains_its_score(season, public, client):
    match = between(season, "A", "B")
    schedule(fixture=match.fixture, starts_at=EVENING, venue="Pub, back; room", by=None)
    (before,) = events(client)
    assert (before.start, before["location"]) == (EVENING, "Pub, back; room")
    assert before["summary"] == str(match)
    win(match, "B")
    (after,) = events(client)
    assert (after["uid"], after.start) == (before["uid"], EVENING)
    assert after["summary"] == "B 2.0 (12) beat A 1.0 (6)"


def test_a_match_with_only_a_date_takes_the_whole_day(season, public, client):
    midnight = datetime(2024, 3, 2, tzinfo=season.rulebook.zone)
    schedule(fixture=matches(season).first().fixture, starts_at=midnight, venue="", by=None)
    (event,) = events(client)
    assert (event.start, event.end) == (date(2024, 3, 2), date(2024, 3, 3))


def test_a_deadline_is_a_day_in_the_leagues_own_time(season, public, client):
    set_deadline(round_=season.rounds.first(), deadline=EVENING, by=None)
    (event,) = events(client)
    assert (event["summary"], event.start) == ("Round 1 due", date(2024, 3, 2))
    match = matches(season).first()
    (own,) = events(client, feed_path(season.league, match.home))
    assert own["summary"] == f"Round 1 due: {match}"


def test_a_name_cannot_add_to_a_feed(season, public, client):
    play(season, title="Round 1")
    Team.objects.filter(name="A").update(name="龍;,\r\nEND:VEVENT\r\nBEGIN:VEVENT")
    assert len(events(client)) == 2
    (own,) = events(client, feed_path(season.league, Team.objects.get(name__startswith="龍")))
    assert own["summary"].startswith("龍;,  END:VEVENT  BEGIN:VEVENT 2.0 (12) beat")


def test_a_private_feed_needs_a_secret_that_can_be_replaced_or_revoked(season, coaches, client):
    league, team, coach = season.league, entry(season, "A").team, coaches["a"]
    play(season)
    for path in (FEED, feed_path(league, team), feed_path(league, token="x" * 24)):
        assert client.get(path).status_code == 404
    client.force_login(coach)
    paths = []
    for _ in range(2):
        page = client.post(PAGE, {"action": "make"}, follow=True).text
        paths.append(feed_path(league, team, calendar_token(league, coach)))
        assert paths[-1] in page
    client.logout()
    assert client.get(paths[0]).status_code == 404
    assert len(events(client, paths[1])) == 3
    client.force_login(coach)
    client.post(PAGE, {"action": "revoke"})
    assert client.get(paths[1]).status_code == 404


def test_a_secret_opens_one_league_and_only_while_its_holder_is_in_it(
    season, coaches, boss, client
):
    token = make_calendar_key(league=season.league, by=coaches["a"])
    stranger = new_season(boss).entries.first().team
    assert client.get(feed_path(season.league, stranger, token)).status_code == 404
    assert client.get(feed_path(season.league, None, token)).status_code == 200
    coaches["a"].memberships.all().delete()
    assert client.get(feed_path(season.league, None, token)).status_code == 404


@pytest.mark.parametrize("teams", [4, 8])
def test_the_queries_do_not_grow(boss, client, teams, django_assert_num_queries):
    play(new_season(boss, teams, public=True, finals="none"))
    with django_assert_num_queries(7):
        assert len(events(client)) == teams * (teams - 1) / 2
    with django_assert_num_queries(2):
        client.get(PAGE)
