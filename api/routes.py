"""Every address of the API. It is loaded by the first request to one, and by nothing else."""

from django.urls import URLPattern, path

from api.endpoint import Endpoint
from api.middleware import ROOT
from api.operations import Operation
from api.resources import (
    accounts,
    corrections,
    dealings,
    entries,
    files,
    fixtures,
    games,
    honours,
    jobs,
    leagues,
    matches,
    members,
    notices,
    odds,
    printing,
    reports,
    seasons,
    sheets,
    simulations,
    standings,
    stats,
    teams,
)

TOPICS = (
    *(leagues, members, seasons, standings, honours, entries, fixtures, teams, dealings),
    *(matches, reports, corrections, sheets, stats, simulations, files, printing, notices),
    *(games, odds, accounts, jobs),
)
OPERATIONS: list[Operation] = [one for topic in TOPICS for one in topic.routes.operations]


def _pattern(route: str) -> URLPattern:
    here = {one.method: one for one in OPERATIONS if one.route == route}
    methods = [method.lower() for method in here] + ["head"] * ("GET" in here)
    return path(ROOT + route, Endpoint.as_view(operations=here, http_method_names=methods))


urlpatterns = [_pattern(route) for route in dict.fromkeys(one.route for one in OPERATIONS)]
