"""Trying a roster against its next opponent many times. Nothing happens to either team."""

import secrets
from collections import Counter
from datetime import timedelta
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from engine.errors import Refusal, Stale
from engine.fields import Field
from engine.registry import game_for
from engine.report import Lineup, Occasion, other
from jobs.models import UNFINISHED, Job
from jobs.queue import enqueue_group, task
from matches.lineups import lineups_on_the_day, occasion_of
from simulations import selectors
from simulations.services.automatic import require_simulator
from simulations.services.playing import require_playable
from teams.models import Team
from teams.permissions import require_manager

MATCHES = Field("matches", "The number of matches", default=200, least=10, most=1000)
MOST_AN_HOUR = 30
IN_A_PART = 25


@transaction.atomic
def start_trial(*, team: Team, matches: int = 200, seed: str = "", by: User | None) -> Job:
    """The job's result is what `add_up_trial` gives."""
    require_manager(by, team, "try its roster")
    MATCHES.read(matches)
    match = selectors.next_match(team)
    if match is None:
        raise Refusal(f"{team} has no match to come.")
    require_playable(match)
    if by:
        _require_a_turn(by)
    side = "home" if match.home_id == team.pk else "away"
    # Every part plays the rosters as they are now, whatever is bought meanwhile.
    lineups = lineups_on_the_day(match, timezone.now())
    common = {
        "game_key": match.game.key,
        "occasion": msgspec.to_builtins(occasion_of(match)),
        "lineups": msgspec.to_builtins(lineups, str_keys=True),
        "side": side,
    }
    seed = seed or secrets.token_hex(8)
    seeds = [f"{seed} {number}" for number in range(matches)]
    parts = [common | {"seeds": seeds[n : n + IN_A_PART]} for n in range(0, matches, IN_A_PART)]
    return enqueue_group(
        play_trial,
        parts,
        then=add_up_trial,
        arguments={"opponent": lineups[other(side)].name},
        by=by,
        key=selectors.trial_key(team, by.pk if by else None),
    )


def _require_a_turn(by: User) -> None:
    User.objects.select_for_update(no_key=True).get(pk=by.pk)
    own = Job.objects.filter(task=add_up_trial.name, by=by)
    if own.filter(status__in=UNFINISHED).exists():
        raise Stale("You have a trial running. Wait for it, or cancel it.")
    if own.filter(created_at__gt=timezone.now() - timedelta(hours=1)).count() >= MOST_AN_HOUR:
        raise Refusal(f"You can run {MOST_AN_HOUR} trials in an hour. Try again later.")


@task()
def play_trial(
    job: Job, *, game_key: str, occasion: Any, lineups: Any, side: str, seeds: list[str]
) -> list[tuple[int, int, str]]:
    """For each match: what the side scored, what it conceded, and how it ended."""
    trials = require_simulator(game_for(game_key)).trials(
        msgspec.convert(occasion, Occasion),
        msgspec.convert(lineups, dict[str, Lineup], str_keys=True),
        seeds,
    )
    played = []
    for trial in trials:
        ending = {side: "won", "": "drawn"}.get(trial.winner, "lost")
        played.append((getattr(trial, side).total, getattr(trial, other(side)).total, ending))
        if len(played) % 5 == 0:
            job.report(len(played), len(seeds))
    return played


@task()
def add_up_trial(job: Job, *, opponent: str) -> dict[str, Any]:
    played = [match for part in job.part_results() for match in part]
    scored, conceded, endings = zip(*played, strict=True)
    counts = Counter(endings)
    return {
        "opponent": opponent,
        "matches": len(played),
        **{ending: counts[ending] for ending in ("won", "drawn", "lost")},
        "mean_for": sum(scored) / len(played),
        "mean_against": sum(conceded) / len(played),
        "margins": sorted(ours - theirs for ours, theirs, _ in played),
    }
