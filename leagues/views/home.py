"""The site's first page, and starting a league."""

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User
from accounts.views import refusals_on, signed_in
from leagues.forms import StartForm
from leagues.models import Entry
from leagues.permissions import may_start_leagues, readable_leagues
from leagues.selectors.waiting import coached, memberships, tasks_for
from leagues.services.leagues import require_founder, start_league
from leagues.views.pages import done, posted
from teams.models import Team

LEAGUES_ON_A_PAGE = 24


def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    others = readable_leagues(user).select_related("current").order_by("name", "pk")
    context: dict[str, object] = {}
    if isinstance(user, User):
        members = memberships(user)
        entries = coached(user, members)
        others = others.exclude(members__user=user)
        context = {
            "may_start": may_start_leagues(user),
            "tasks": tasks_for(user, members, entries),
            "mine": [
                (one, [_placed(e) for e in entries if e.season_id == one.league.current_id])
                for one in members
            ],
        }
    context["page"] = Paginator(others, LEAGUES_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "leagues/home.html", context)


def _placed(entry: Entry) -> tuple[Team, object]:
    rows = (row for row in entry.season.ladder if row["team"] == entry.team_id)
    return entry.team, next(rows, None)


def start(request: HttpRequest) -> HttpResponse:
    by = signed_in(request)
    require_founder(by)
    form = StartForm(posted(request), initial={"time_zone": settings.TIME_ZONE})
    if form.is_valid():
        with refusals_on(form):
            league = start_league(by=by, **form.cleaned_data)
            return done(request, f"{league} has begun.", league.get_absolute_url())
    return render(request, "leagues/start.html", {"form": form})
