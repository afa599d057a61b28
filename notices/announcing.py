"""Decides when there is something to tell, and to whom."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from jobs.models import Job
from jobs.queue import enqueue, task
from leagues.models import Fixture, Round, Season
from leagues.selectors.fixtures import PLAYED, REPORTED, due, to_play
from matches.models import Match, Report
from notices import wording
from notices.audience import tell
from notices.mail import mail_is_on
from notices.models import UntoldResult
from notices.selectors import with_matches
from notices.wording import Notice
from teams.ledger import lock_rulebook

NEAR = timedelta(days=2)
# A simulated season arrives a match at a time, so its results are left to pile up.
SIMULATED_WAIT = timedelta(minutes=5)


def on_report_waiting(match: Match, report: Report, **sent: Any) -> None:
    season = _heard().filter(rulebook=match.rulebook_id).first()
    if season is None:
        return
    awaited = [team for side, team in match.teams.items() if match.awaits in (side, "both")]
    people = [team.coach_id for team in awaited if team.coach_id] or list(
        season.league.members.filter(commissioner=True).values_list("user", flat=True)
    )
    notice = wording.report_notice(match, report)
    tell(season.league, notice, dict.fromkeys(people, notice))


def on_result_changed(matches: Sequence[Match], **sent: Any) -> None:
    season = _heard().filter(rulebook=matches[0].rulebook_id).first() if matches else None
    if season is None:
        return
    untold = [UntoldResult(season=season, match=match) for match in matches]
    UntoldResult.objects.bulk_create(untold, ignore_conflicts=True)
    delay = SIMULATED_WAIT if all(match.simulated for match in matches) else timedelta()
    enqueue(announce_results, {"rulebook": season.rulebook_id}, key=str(season.pk), delay=delay)


@task()
@transaction.atomic
def announce_results(job: Job, *, rulebook: int) -> None:
    """One message for all that has come in, and one for the latest round that it finishes."""
    lock_rulebook(rulebook)
    season = Season.objects.select_related("league").get(rulebook=rulebook)
    untold = UntoldResult.objects.filter(season=season)
    ids = untold.values("match")
    fixtures = with_matches(season.fixtures.filter(match__in=ids))
    corrected = _corrected(Report.objects.filter(match__in=ids))
    untold.delete()
    # A report that was voided before it was confirmed was never a result.
    fixtures = [one for one in fixtures if one.match.status == PLAYED or one.match_id in corrected]
    if not fixtures:
        return
    matches = [fixture.match for fixture in fixtures]
    word = partial(wording.results_notice, season, corrected=corrected)
    at_a_table = [match for match in matches if not match.simulated]
    tell(season.league, word(matches), _for_coaches(at_a_table, word))
    if season.is_current:
        new = [one for one in fixtures if one.match_id not in corrected]
        _announce_round(season, new)


@task(every=timedelta(minutes=15))
def announce_deadlines(job: Job) -> None:
    now = timezone.now()
    seasons = _heard().filter(rulebook__closed=False)
    unreported = Fixture.objects.filter(season__in=seasons).exclude(match__status__in=REPORTED)
    near = to_play(unreported).filter(**{"due__range": (now, now + NEAR)})
    groups: dict[tuple[Round, datetime], list[Match]] = defaultdict(list)
    for fixture in with_matches(near):
        if fixture.round and (deadline := due(fixture)):
            groups[fixture.round, deadline].append(fixture.match)
    for (round_, deadline), matches in groups.items():
        season = seasons.get(pk=round_.season_id)
        word = partial(wording.deadline_notice, season, round_, deadline)
        with transaction.atomic():
            lock_rulebook(season.rulebook_id)
            tell(season.league, word(matches), _for_coaches(matches, word))


def _heard() -> QuerySet[Season]:
    """The seasons that anybody could be told of."""
    seasons = Season.objects.select_related("league")
    return seasons if mail_is_on() else seasons.filter(league__webhook__gone=False)


def _corrected(reports: QuerySet[Report]) -> set[int]:
    """The matches that had a result just before their latest version."""
    earlier = reports.filter(version__lt=F("match__version")).exclude(confirmed_at=None)
    last_was_void = dict(earlier.order_by("version").values_list("match", "void"))
    return {match for match, void in last_was_void.items() if not void}


def _for_coaches(
    matches: Iterable[Match], word: Callable[[list[Match]], Notice]
) -> dict[int, Notice]:
    own = defaultdict(list)
    for match in matches:
        for coach in {match.home.coach_id, match.away.coach_id}:
            own[coach].append(match)
    return {coach: word(theirs) for coach, theirs in own.items() if coach}


def _announce_round(season: Season, new: Sequence[Fixture]) -> None:
    unfinished = set(to_play(season.fixtures.all()).values_list("round", flat=True))
    finished = [one.round for one in new if one.round and one.round_id not in unfinished]
    if not finished:
        return
    round_ = finished[-1]
    played = with_matches(round_.fixtures.filter(set_aside=False, match__status=PLAYED))
    notice = wording.round_notice(season, round_, [fixture.match for fixture in played])
    members = season.league.members.values_list("user", flat=True)
    by_email = not all(fixture.match.simulated for fixture in played)
    tell(season.league, notice, dict.fromkeys(members, notice) if by_email else {})
