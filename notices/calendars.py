"""A league's or a team's matches and deadlines as an iCalendar feed."""

import re
from datetime import date, datetime, timedelta

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from leagues.models import Fixture, League, Round, Season
from leagues.selectors.fixtures import PLAYED, due, to_play
from matches.models import Match
from notices.selectors import with_matches
from notices.wording import moment, particulars, summary
from spreadsheets.writing import on_the_clock
from teams.models import Team

SEASONS = 2  # the one before stays, so that a new season does not empty a diary
MATCH_LENGTH = timedelta(hours=2)
CONTROL = re.compile(r"[\x00-\x1f\x7f]")


def feed_path(league: League, team: Team | None = None, token: str = "") -> str:
    name, first = ("secret-calendar", token) if token else ("calendar", league.slug)
    return reverse(name, args=[first, team.pk] if team else [first])


def feed(league: League, team: Team | None, site: str) -> bytes:
    """`site` is the address that links start with."""
    from icalendar import Calendar, Event  # slow to import

    name = _text(f"{team}, {league}" if team else league.name)
    calendar = Calendar()
    calendar.add("prodid", "-//Blood Rules//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    calendar.add("x-published-ttl", "PT1H")

    def add(uid: str, title: str, start: date, details: list[str], path: str) -> Event:
        event = Event()
        event.add("uid", f"{uid}@{league.slug}.bloodrules")
        event.add("dtstamp", timezone.now())
        event.add("dtstart", start)
        event.add("dtend", start + (MATCH_LENGTH if isinstance(start, datetime) else timedelta(1)))
        event.add("summary", _text(title))
        event.add("description", "\n".join(map(_text, [*details, site + path])))
        event.add("url", site + path)
        calendar.add_component(event)
        return event

    seasons = {season.pk: season for season in league.seasons.order_by("-order")[:SEASONS]}
    undated: dict[tuple[Round, datetime], list[Match]] = {}
    for fixture in _fixtures(list(seasons.values()), team):
        match = fixture.match
        if start := match.played_at or match.starts_at:
            details, path = particulars(match), match.get_absolute_url()
            local = on_the_clock(start, match.rulebook.zone)
            when = local if local and not isinstance(local, datetime) else start
            event = add(f"match-{match.pk}", summary(match), when, details, path)
            if match.venue:
                event.add("location", _text(match.venue))
        elif fixture.round and (deadline := due(fixture)):
            undated.setdefault((fixture.round, deadline), []).append(match)
    for (round_, deadline), matches in undated.items():
        first = matches[0]
        day = deadline.astimezone(first.rulebook.zone).date()
        details = [f"Due by {moment(deadline, first)}", *map(str, matches)]
        if len(matches) == 1:
            title, path = f"{round_.name} due: {first}", first.get_absolute_url()
        else:
            title, path = f"{round_.name} due", seasons[round_.season_id].url("league-fixtures")
        event = add(f"due-{round_.pk}-{deadline.timestamp():.0f}", title, day, details, path)
        event.add("transp", "TRANSPARENT")
    return bytes(calendar.to_ical())


def _fixtures(seasons: list[Season], team: Team | None) -> list[Fixture]:
    fixtures = Fixture.objects.filter(season__in=seasons, set_aside=False)
    if team:
        fixtures = fixtures.filter(Q(match__home=team) | Q(match__away=team))
    wanted = fixtures.filter(Q(match__status=PLAYED) | Q(pk__in=to_play(fixtures).values("pk")))
    return with_matches(wanted)


def _text(text: str) -> str:
    return CONTROL.sub(" ", text)
