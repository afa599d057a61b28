"""Asking for a match, a round or the rest of a season to be simulated, and the jobs that do it."""

import secrets
from typing import Any

from django.db import transaction

from accounts.models import User
from engine.errors import NotAllowed, Refusal, Stale
from jobs.models import Job
from jobs.queue import cancel, enqueue, task
from leagues.models import Round, Season
from leagues.permissions import require_commissioner
from leagues.services.locks import lock_to_run
from matches.models import Match
from matches.permissions import require_reporter, sides_of
from matches.services.versions import lock_match, require_version
from simulations import selectors
from simulations.models import Consent, Replay
from simulations.services.automatic import require_simulator
from simulations.services.playing import play_match, require_not_at_a_table, require_playable
from teams.permissions import commissions

TRIES = 3  # at a match whose teams keep changing under it
REASONS_KEPT = 5


@transaction.atomic
def simulate_match(*, match: Match, version: int | None = None, by: User | None) -> Job | None:
    """A commissioner's word is enough. A coach speaks for one team, so against another person
    there is no job until that coach asks too."""
    match = lock_match(match)
    require_reporter(by, match, "have it simulated")
    require_version(match, version)
    require_playable(match)
    require_not_at_a_table(match)
    if not commissions(by, match):
        for side in sides_of(by, match):
            Consent.objects.update_or_create(
                match=match, team=match.teams[side], defaults={"version": match.version}
            )
        if selectors.yet_to_agree(match):
            return None
    key = selectors.match_key(match)
    arguments = {"match_id": match.pk, "version": match.version, "seed": secrets.token_hex(8)}
    running = selectors.unfinished_jobs(key).first()
    return running or enqueue(simulate_a_match, arguments, by=by, key=key)


@transaction.atomic
def call_off_match(*, match: Match, by: User | None) -> None:
    """Takes back a coach's request, or a commissioner's and everyone's, and stops the job."""
    match = lock_match(match)
    require_reporter(by, match, "call off its simulation")
    consents = match.consents.all()
    (consents if commissions(by, match) else consents.filter(team__coach=by)).delete()
    for job in selectors.unfinished_jobs(selectors.match_key(match)):
        if job.by and commissions(job.by, match) and not commissions(by, match):
            raise NotAllowed("A commissioner asked for this, so only a commissioner can stop it.")
        cancel(job=job, by=None)


@transaction.atomic
def simulate_season(
    *,
    season: Season,
    round_: Round | None = None,
    people: bool = False,
    seed: str = "",
    by: User | None,
) -> Job:
    """One round, or all that is left through to the grand final. Friendlies are not played, and
    nor, without `people`, is any match of a person's team."""
    season = lock_to_run(season.pk, by, "simulate a round or a season")
    require_simulator(season.game)
    key = selectors.season_key(season.pk)
    if selectors.unfinished_jobs(key).exists():
        raise Stale(f"{season.name} is already being simulated. Wait for that, or cancel it.")
    round_id = round_.pk if round_ else None
    if not selectors.simulable(season, round_id, people).exists():
        if selectors.simulable(season, round_id, True).exists():
            raise Refusal("Every match that is left has a person’s team in it.", field="people")
        raise Refusal("No match between two teams with rosters is waiting to be played.")
    seed = seed or secrets.token_hex(8)
    arguments = {"season_id": season.pk, "round_id": round_id, "people": people, "seed": seed}
    return enqueue(simulate_matches, arguments, by=by, key=key)


def cancel_season(*, season: Season, by: User | None) -> None:
    """Any commissioner may. The matches already played stay played."""
    require_commissioner(by, season.league, "cancel a simulation")
    for job in selectors.unfinished_jobs(selectors.season_key(season.pk)):
        cancel(job=job, by=None)


@task()
def simulate_a_match(job: Job, *, match_id: int, version: int, seed: str) -> None:
    # Any report since, this job's own included, has moved the version on.
    if match := Match.objects.filter(pk=match_id, version=version).first():
        _play(job, match, seed)


@task(retries=5)
def simulate_matches(
    job: Job, *, season_id: int, round_id: int | None, people: bool, seed: str
) -> dict[str, Any]:
    # A second delivery finds its own replays, and so leaves alone even a match voided since.
    done = set(Replay.objects.filter(job=job).values_list("report__match", flat=True))
    refused: dict[int, str] = {}
    while True:
        season = Season.objects.defer("ladder").get(pk=season_id)
        waiting = selectors.simulable(season, round_id, people).values_list("match", flat=True)
        left = [match for match in waiting if match not in done and match not in refused]
        if not left:
            break
        ties = [] if round_id else season.bracket.get("ties", [])
        job.report(len(done), len(done) + len(left) + sum(not tie["match"] for tie in ties))
        for match in Match.objects.filter(pk=left[0]):
            try:
                _play(job, match, f"{seed} {len(done)}")
                done.add(match.pk)
            except Refusal as refusal:
                refused[match.pk] = f"{match.title}, {match}: {refusal.message}"
    return {"played": len(done), "refused": list(refused.values())[:REASONS_KEPT]}


def _play(job: Job, match: Match, seed: str) -> None:
    for tries_left in reversed(range(TRIES)):
        try:
            play_match(match, seed, job=job)
        except Stale:
            if not tries_left:
                raise
        else:
            return
