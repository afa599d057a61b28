"""Keeping each season's forecast level with its results."""

from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone

from engine.errors import Refusal
from engine.season.forecast_terms import Outlook
from jobs.models import Job
from jobs.queue import enqueue, task
from leagues.models import Entry, Season
from leagues.selectors.ladder import entries_of
from leagues.services.locks import lock_season
from simulations.models import Forecast
from simulations.outlook import Basis, basis_of

USUAL_RUNS, FEWEST_RUNS = 50_000, 1_000
MOST_MATCHES = 12_000_000  # over all the runs of a refresh, so that a huge league gets fewer


class Latest(NamedTuple):
    basis: Basis
    entries: dict[int, Entry]
    stored: Forecast | None
    outlooks: list[Outlook]  # none until the first refresh, or if a team has since gone
    fresh: bool


def latest_forecast(season: Season) -> Latest:
    """What is stored. If that is behind the results, a refresh is asked for."""
    entries = entries_of(season)
    basis = basis_of(season, entries)
    stored = Forecast.objects.filter(season=season).first()
    fresh = stored is not None and stored.basis == basis.digest
    if not fresh:
        ask_for_refresh(season)
    outlooks = msgspec.convert(stored.outlooks, list[Outlook]) if stored else []
    if any(outlook.team not in entries for outlook in outlooks):
        outlooks = []
    return Latest(basis, entries, stored, outlooks, fresh)


def ask_for_refresh(season: Season, **sent: Any) -> None:
    enqueue(refresh_forecast, {"season_id": season.pk}, key=str(season.pk))


@task()
def refresh_forecast(job: Job, *, season_id: int) -> None:
    season = Season.objects.select_related("league", "rulebook").filter(pk=season_id).first()
    basis = _basis(season) if season else None
    if basis is None or Forecast.objects.filter(season=season_id, basis=basis.digest).exists():
        return
    work = max(len(basis.position.to_play), len(basis.position.lots) ** 2 // 2)
    runs = min(max(round(MOST_MATCHES // work, -3), FEWEST_RUNS), USUAL_RUNS)
    outlooks = basis.work_out(runs, seed=season_id)
    with transaction.atomic():
        # If a result came in meanwhile, its own refresh may already have finished.
        if _basis(lock_season(season_id)) == basis:
            made = {"basis": basis.digest, "runs": runs, "made_at": timezone.now()}
            Forecast.objects.update_or_create(
                season_id=season_id, defaults=made | {"outlooks": outlooks}
            )


def _basis(season: Season) -> Basis | None:
    try:
        return basis_of(season, entries_of(season))
    except Refusal:
        return None
