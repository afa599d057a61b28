"""Having one match simulated, and watching its replay."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST

from accounts.views import signed_in
from leagues.views.pages import number, posted
from matches.selectors import find_match
from simulations import selectors
from simulations.services import runs


@require_POST
def simulate(request: HttpRequest, pk: int) -> HttpResponse:
    match, by = find_match(request.user, pk), signed_in(request)
    if posted(request, "cancel"):
        runs.call_off_match(match=match, by=by)
        messages.success(request, "The simulation is called off.")
    else:
        runs.simulate_match(match=match, version=number(request, "version"), by=by)
    return redirect(match)


def replay(request: HttpRequest, pk: int) -> HttpResponse:
    match = find_match(request.user, pk)
    replays = selectors.replays_of(match).values("periods", "report__entries", "report__outcome")
    if (stored := replays.last()) is None:
        raise Http404
    context = {
        "match": match,
        "tab": "league-fixtures",
        "periods": [(team, stored["periods"][side]) for side, team in match.teams.items()],
        "ending": stored["report__outcome"].note,
        "kicks": [
            (match.teams[step.side], step)
            for step in stored["report__outcome"].steps
            if step.key.startswith("kick-")
        ],
        "corrected": not match.reports.filter(
            version=match.version, entries=stored["report__entries"]
        ).exists(),
    }
    return render(request, "simulations/replay.html", context)


@gzip_page
def replay_data(request: HttpRequest, pk: int) -> HttpResponse:
    stored = selectors.replays_of(find_match(request.user, pk)).last()
    if stored is None:
        raise Http404
    return HttpResponse(stored.json, content_type="application/json")
