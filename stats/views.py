"""The statistics pages."""

from collections.abc import Iterable, Sequence

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from bloodrules.tags import guernsey
from engine.errors import Refusal
from leagues.models import Season
from leagues.permissions import readable_leagues
from leagues.selectors.ladder import entries_of
from leagues.views.pages import league_page, show
from stats import charts, head_to_head, history, leaders
from stats.search import QUERY, search
from teams.models import Team
from teams.selectors import find_team
from teams.views.pages import frame

TAB = "league-stats"
PAGE_LENGTH = 50


@league_page
def leader_table(request: HttpRequest, season: Season, career: bool = False) -> HttpResponse:
    columns = season.game.records
    sort = request.GET.get("sort") or leaders.usual_sort(season)
    reverse, per_match = bool(request.GET.get("reverse")), bool(request.GET.get("per_match"))
    teams = leaders.teams_of(season, career=career)
    team = _picked(request, "team", teams)
    found = leaders.leaders(
        season,
        career=career,
        sort=sort,
        reverse=reverse,
        per_match=per_match,
        teams=[team] if team else teams,
    )
    page = Paginator(found, PAGE_LENGTH).get_page(request.GET.get("page"))
    return show(
        request,
        season,
        "stats/leaders.html",
        TAB,
        career=career,
        columns=columns,
        sort=sort,
        reverse=reverse,
        descending=reverse == (sort == leaders.BY_NAME),
        per_match=per_match,
        averaged_from=leaders.AVERAGED_FROM,
        teams=teams,
        team=team,
        page=page,
        rows=_rows(page, [column.key for column in columns], sort, per_match),
    )


@league_page
def places(request: HttpRequest, season: Season) -> HttpResponse:
    found = history.places_by_round(season)
    chart, entries = charts.places_chart(found), entries_of(season)
    lines = [(entries[line.key].team, line, found.teams[line.key]) for line in chart.lines]
    team = _picked(request, "team", (entry.team for entry in entries.values()))
    context = {"chart": chart, "lines": lines, "rounds": found.rounds, "picked": team}
    return show(request, season, "stats/places.html", TAB, **context)


@league_page
def rivals(request: HttpRequest, season: Season) -> HttpResponse:
    teams = head_to_head.league_teams(season.league)
    team = _picked(request, "team", teams) or next(iter(teams), None)
    against = _picked(request, "against", (other for other in teams if other != team))
    found = head_to_head.rivalries(season.league, team) if team else []
    if against:
        found = [rivalry for rivalry in found if rivalry.opponent == against]
    context = {"teams": teams, "team": team, "against": against, "rivalries": found}
    return show(request, season, "stats/head_to_head.html", TAB, **context)


def rating(request: HttpRequest, pk: int) -> HttpResponse:
    team = find_team(request.user, pk)
    points = history.rating_history(team)
    context = frame(request, team) | {
        "words": team.game.words,
        "points": points,
        "chart": charts.rating_chart(points) if len(points) > 1 else None,
    }
    with timezone.override(team.rulebook.time_zone):
        return render(request, "stats/rating.html", context)


def find(request: HttpRequest) -> HttpResponse:
    query, slug = request.GET.get("q", ""), request.GET.get("league", "")
    league = readable_leagues(request.user).filter(slug=slug).first() if slug else None
    context: dict[str, object] = {"query": query, "league": league, "longest": QUERY.most}
    try:
        context["found"] = search(query, request.user, league)
    except Refusal as refusal:
        context["error"] = refusal.message
    return render(request, "stats/search.html", context)


def _picked(request: HttpRequest, name: str, teams: Iterable[Team]) -> Team | None:
    return next((team for team in teams if str(team.pk) == request.GET.get(name)), None)


def _rows(
    found: Iterable[leaders.Leader], keys: Sequence[str], sort: str, per_match: bool
) -> SafeString:
    """Written here, because a template takes several times as long over these cells."""
    rows, teams = [], dict[int, tuple[str, str]]()
    for one in found:
        team, player = one.team, one.player
        if team.pk not in teams:
            teams[team.pk] = team.get_absolute_url(), f"{guernsey(team)} {escape(team.name)}"
        address, badge = teams[team.pk]
        gone = f' <span class="badge">{escape(player.gone.title())}</span>' if player.gone else ""
        rows.append(
            f'<tr><td class="num">{one.place or ""}</td><th scope="row">'
            f'<a href="{address}players/{player.id}/">{escape(player.name)}</a>{gone}'
            f'<div class="hint"><a href="{address}">{badge}</a></div></th>'
        )
        for key in keys:
            decimals = 2 if per_match and key != leaders.MATCHES else 0
            marked = " sorted" if key == sort else ""
            rows.append(f'<td class="num{marked}">{one.figure(key, per_match):.{decimals}f}</td>')
        rows.append("</tr>\n")
    return mark_safe("".join(rows))
