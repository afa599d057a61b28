"""Trying a roster against its next opponent."""

from collections import Counter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.views import refusals_on, signed_in
from leagues.views.pages import posted
from simulations import selectors
from simulations.forms import TrialForm
from simulations.services import trials
from simulations.services.automatic import require_simulator
from teams.permissions import require_manager
from teams.selectors import find_team

GOALS_A_BAND, BANDS = 3, 3  # on each side of a draw


def trial(request: HttpRequest, pk: int) -> HttpResponse:
    team, by = find_team(request.user, pk), signed_in(request)
    require_manager(by, team, "try its roster")
    require_simulator(team.game)
    # A field named plain "matches" would hide the form element's own matches() from scripts.
    form = TrialForm(posted(request), prefix="trial", initial={"matches": trials.MATCHES.default})
    if form.is_valid():
        with refusals_on(form):
            trials.start_trial(team=team, matches=form.cleaned_data["matches"], by=by)
            return redirect("team-trial", pk)
    job = selectors.latest_job(selectors.trial_key(team, by.pk))
    context = {
        "team": team,
        "tab": "league-teams",
        "match": selectors.next_match(team),
        "form": form,
        "job": job,
        "most_an_hour": trials.MOST_AN_HOUR,
    }
    if job and job.result:
        context |= _summary(job.result, GOALS_A_BAND * team.game.scoring[0].points)
    return render(request, "simulations/trial.html", context)


def _summary(result: dict[str, Any], width: int) -> dict[str, Any]:
    def band(margin: int) -> int:
        return min(-(-abs(margin) // width), BANDS) * (1 if margin > 0 else -1)

    def label(number: int) -> str:
        least, most = (abs(number) - 1) * width + 1, abs(number) * width
        span = f"{least} or more" if abs(number) == BANDS else f"{least} to {most}"
        return f"{'Ahead' if number > 0 else 'Behind'} by {span}" if number else "Level"

    counts = Counter(map(band, result["margins"]))
    # The Agresti-Coull interval, which stays honest when a side wins every match.
    matches = result["matches"] + 4
    share = (result["won"] + 2) / matches
    error = 2 * (share * (1 - share) / matches) ** 0.5
    return {
        "bands": [(label(n), counts[n]) for n in range(BANDS, -BANDS - 1, -1)],
        "tallest": max(counts.values()),
        "least": f"{max(share - error, 0):.0%}",
        "most": f"{min(share + error, 1):.0%}",
    }
