"""Playing one match in the simulator, and filing it as an ordinary report."""

import zlib
from datetime import datetime

import msgspec
from django.db import transaction
from django.utils import timezone

from engine.dice import SeededDice
from engine.errors import Refusal, Stale
from jobs.models import Interrupted, Job
from matches.lineups import lineups_on_the_day, occasion_of
from matches.models import Match
from matches.services.corrections import filing
from matches.services.versions import lock_match
from sheets.selectors import started_at_a_table
from simulations.models import Replay
from simulations.selectors import why_not_playable
from simulations.services.automatic import look_after, require_simulator
from teams.review import carry_out


def require_playable(match: Match) -> None:
    require_simulator(match.game)
    if reason := why_not_playable(match):
        raise Refusal(reason)


def require_not_at_a_table(match: Match) -> None:
    if started_at_a_table(match):
        raise Refusal(
            "It has been started on a match sheet. Finish it there, or have a commissioner "
            "throw the sheet away."
        )


def play_match(
    match: Match, seed: str, *, played_at: datetime | None = None, job: Job | None = None
) -> Replay:
    """The caller has checked that it was asked for. Stale if the match or a team moves meanwhile.

    The report, the replay and the automatic teams' dealings are kept together or not at all.
    """
    whole = Match.objects.select_related("rulebook", "home__rulebook", "away__rulebook")
    found = whole.filter(pk=match.pk, version=match.version).first()
    if found is None:
        raise Refusal("It was reported or taken off the fixture list in the meantime.")
    match = found
    require_playable(match)
    # Played before the lock is taken, so that other people's writes get their turn.
    lineups = lineups_on_the_day(match, played_at or timezone.now())
    played = require_simulator(match.game).play(occasion_of(match), lineups, seed, replay=True)
    packed = zlib.compress(msgspec.json.encode(played.replay))
    dice = SeededDice(f"{seed} after the match")
    with transaction.atomic():
        locked = lock_match(match)
        if _state(locked) != _state(match):
            raise Stale(f"{match} changed while it was being simulated.")
        require_not_at_a_table(locked)
        if job and not job.this_run().exists():
            raise Interrupted
        locked.rolls = played.rolled
        locked.save(update_fields=["rolls"])
        carry_out(
            filing(
                match=locked,
                entries=played.entries,
                version=match.version,
                played_at=played_at or timezone.now(),
                simulated=True,
                dice=dice,
                by=None,
            )
        )
        for team in locked.teams.values():
            if team.automatic:
                look_after(team, dice)
        return Replay.objects.create(
            report=locked.reports.get(version=match.version + 1),
            job=job,
            seed=seed,
            periods={side: [s.text for s in scores] for side, scores in played.periods.items()},
            packed=packed,
        )


def _state(match: Match) -> tuple[object, ...]:
    teams = ((team.pk, team.revision, team.automatic) for team in match.teams.values())
    return match.version, match.rulebook.closed, *teams
