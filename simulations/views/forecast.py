"""The forecast page: the heat map, and what each next match is worth."""

from bisect import bisect
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join

from engine.errors import Refusal
from engine.season.forecast_terms import Outlook
from leagues.models import Entry, Season
from leagues.views.pages import league_page, show
from simulations.outlook import percent
from simulations.services.forecasts import latest_forecast

_SHADES = (0.005, 0.03, 0.08, 0.15, 0.25, 0.45, 0.75)  # where each darker one starts
MOST_COLUMNS = 40


@league_page
def forecast(request: HttpRequest, season: Season) -> HttpResponse:
    def page(**context: Any) -> HttpResponse:
        return show(request, season, "simulations/forecast.html", "league-forecast", **context)

    try:
        basis, entries, stored, outlooks, fresh = latest_forecast(season)
    except Refusal as refusal:
        return page(why_not=refusal.message)
    if not fresh and "HX-Request" in request.headers:
        return HttpResponse(status=204)
    system = basis.position.system
    prize = "finals" if system and not (basis.position.seeds or season.finals_only) else "premiers"
    # A huge ladder's places are shown in bands.
    band = -(-len(outlooks) // MOST_COLUMNS) or 1
    spans = [range(top, min(top + band, len(outlooks))) for top in range(0, len(outlooks), band)]
    outlooks = sorted(outlooks, key=lambda team: sum(n * p for n, p in enumerate(team.places)))
    lines = [_line(outlook, entries, spans, prize) for outlook in outlooks]
    return page(
        lines=lines,
        stakes=[line for line in lines if "opponent" in line],
        prize=prize,
        system=system,
        columns=[f"{s.start + 1}–{s.stop}" if len(s) > 1 else s.stop for s in spans],
        caveat=basis.caveat,
        stored=stored,
        fresh=fresh,
    )


def _line(
    outlook: Outlook, entries: dict[int, Entry], spans: list[range], prize: str
) -> dict[str, Any]:
    line = {
        "team": entries[outlook.team].team,
        "outlook": outlook,
        "finals": percent(outlook.finals, outlook.finals_proof),
        "premiers": percent(outlook.premiers, outlook.premiers_proof),
        "places": format_html_join(
            "", '<td class="heat{}">{}</td>', (_cell(outlook, span) for span in spans)
        ),
    }
    if coming := outlook.next_match:
        proof = getattr(outlook, f"{prize}_proof")
        won, lost = getattr(coming, prize)
        known = not proof and None not in (won, lost)
        line |= {
            "opponent": entries[coming.opponent].team,
            "win": percent(coming.win),
            "won": percent(won, proof),
            "lost": percent(lost, proof),
            "worth": round(100 * max(won - lost, 0)) if known else "–",
        }
    return line


def _cell(outlook: Outlook, span: range) -> tuple[int, str]:
    """Its shade and its text. A place that is proven out of reach is blank."""
    if outlook.worst <= span.start or outlook.best > span.stop:
        return 0, ""
    chance = sum(outlook.places[place] for place in span)
    certain = span.start < outlook.best and outlook.worst <= span.stop
    return bisect(_SHADES, chance), "100" if certain else percent(chance).removesuffix("%")
