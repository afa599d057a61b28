"""The pages that show a match and its reports."""

from collections.abc import Mapping
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from engine.report import Entries, Lineup, Outcome
from matches import selectors
from matches.lineups import has_rosters, lineups_on_the_day
from matches.models import Match, Report
from matches.permissions import can_answer, can_report
from teams.inputs import sections
from teams.permissions import can_manage_team, commissions
from teams.selectors import find_team, lines
from teams.views import pages as team_pages


def frame(request: HttpRequest, match: Match) -> dict[str, Any]:
    """What every page of a match needs."""
    return {
        "match": match,
        "game": match.game,
        "rulebook_id": match.rulebook_id,
        "commissioner": commissions(request.user, match),
        "names": {side: team.name for side, team in match.teams.items()},
        "tab": "league-fixtures",
    }


def account(
    match: Match, lineups: Mapping[str, Lineup], entries: Entries, outcome: Outcome
) -> dict[str, Any]:
    """What matches/_account.html needs."""
    made = (step for step in outcome.steps if step.faces or step.choice or step.kind == "note")
    return {
        "outcome": outcome,
        "entries": entries,
        "summaries": selectors.summarise(match, lineups, entries, outcome),
        "sections": sections(made, {}),
    }


def match(request: HttpRequest, pk: int) -> HttpResponse:
    match = selectors.find_match(request.user, pk)
    people = match.reports.select_related("by", "confirmed_by", "disputed_by")
    page = frame(request, match) | {
        "reports": can_report(request.user, match),
        "answers": can_answer(request.user, match),
        "versions": people.defer("entries", "outcome", "lineups", "rolls").reverse(),
    }
    if match.status != Match.Status.OPEN:
        page["report"] = report = people.get(version=match.version)
        page |= account(match, report.lineups, report.entries, report.outcome)
        page["advancing"] = [
            (team, player)
            for team in match.teams.values()
            if team.advances_due and can_manage_team(request.user, team)
            for player in team.roster.active
            if match.game.advances_due(player)
        ]
    elif page["reports"]:
        page["drafted"] = match.drafts.filter(user=request.user.pk).exists()
    return render(request, "matches/match.html", page)


def version(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    match = selectors.find_match(request.user, pk)
    report = get_object_or_404(match.reports, version=number)
    page = frame(request, match) | {"report": report}
    if not report.void:
        page |= account(match, report.lineups, report.entries, report.outcome)
    against = request.GET.get("against", "")
    others = match.reports.exclude(version=number)
    wanted = int(against) if against.isdecimal() and len(against) < 9 else number - 1 or 2
    if other := others.filter(version=wanted).first():
        first, second = sorted((report, other), key=lambda one: one.version)
        page |= {
            "first": first,
            "second": second,
            "against": other.version,
            "others": others.values_list("version", flat=True),
            "difference": selectors.difference(selectors.says(first), selectors.says(second)),
        }
    return render(request, "matches/version.html", page)


def rosters(request: HttpRequest, pk: int) -> HttpResponse:
    match = selectors.find_match(request.user, pk)
    report: Report | None = match.reports.filter(version=match.version).first()
    lineups = report.lineups if report and has_rosters(report) else lineups_on_the_day(match)
    sides = [
        (team, lineups[side], lines(match.game, lineups[side].roster))
        for side, team in match.teams.items()
    ]
    return render(request, "matches/rosters.html", frame(request, match) | {"sides": sides})


def of_a_team(request: HttpRequest, pk: int) -> HttpResponse:
    team = find_team(request.user, pk)
    page = Paginator(selectors.matches_of(team), 60).get_page(request.GET.get("page"))
    context = team_pages.frame(request, team) | {"page": page}
    return render(request, "matches/of_a_team.html", context)
