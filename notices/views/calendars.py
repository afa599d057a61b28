"""The calendar feeds, and the page that hands out their addresses."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.views import signed_in
from leagues.models import League, Season
from leagues.selectors.ladder import entries_of
from leagues.views.pages import done, league_page, posted, show
from notices.calendars import feed, feed_path
from notices.selectors import calendar_token, league_behind
from notices.services.calendar_keys import make_calendar_key, revoke_calendar_key
from teams.models import Team


@never_cache
@league_page
def addresses(request: HttpRequest, season: Season) -> HttpResponse:
    league = season.league
    if posted(request, "make"):
        make_calendar_key(league=league, by=signed_in(request))
        return done(request, "Your new addresses are below.", request.get_full_path())
    if posted(request, "revoke"):
        revoke_calendar_key(league=league, by=signed_in(request))
        return done(request, "Your secret addresses no longer work.", request.get_full_path())
    token = "" if league.public else calendar_token(league, signed_in(request))
    feeds = []
    if league.public or token:
        teams = [entry.team for entry in entries_of(season).values()]
        wanted = request.GET.get("team")
        teams = [team for team in teams if str(team.pk) == wanted] or teams
        for team in (*teams, None) if len(teams) == 1 else (None, *teams):
            address = _site(request) + feed_path(league, team, token)
            feeds.append((team, address, f"webcal://{address.partition('://')[2]}"))
    return show(request, season, "notices/calendars.html", "league-fixtures", feeds=feeds)


@require_safe
def public_feed(request: HttpRequest, slug: str, team: int | None = None) -> HttpResponse:
    return _feed(request, get_object_or_404(League, slug=slug, public=True), team)


@require_safe
@never_cache
def secret_feed(request: HttpRequest, token: str, team: int | None = None) -> HttpResponse:
    if (league := league_behind(token)) is None:
        raise Http404
    return _feed(request, league, team)


def _feed(request: HttpRequest, league: League, team_id: int | None) -> HttpResponse:
    teams = Team.objects.filter(entries__season__league=league).only("name").distinct()
    team = None if team_id is None else get_object_or_404(teams, pk=team_id)
    return HttpResponse(feed(league, team, _site(request)), "text/calendar; charset=utf-8")


def _site(request: HttpRequest) -> str:
    return settings.SITE_URL or f"{request.scheme}://{request.get_host()}"
