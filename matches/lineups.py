"""The two teams on the day of a match, and how a report is worked out from them."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db.models import Max, Q
from django.utils import dateformat, timezone

from engine.errors import Refusal
from engine.game import SAT_OUT
from engine.report import SIDES, Entries, Lineup, Occasion
from matches.models import Match, Report
from teams.services.postings import roster_for


def source_of(match: Match) -> str:
    """How the teams' ledgers know this match."""
    return f"match:{match.pk}"


def occasion_of(match: Match) -> Occasion:
    return Occasion(
        rules=match.rulebook.rules,
        season=match.rulebook_id,
        title=match.title,
        stage=match.stage,
        needs_winner=match.needs_winner,
    )


def usual_time(match: Match) -> datetime:
    """When a match was played, if nobody says."""
    now = timezone.now()
    return match.played_at or min(match.starts_at or now, now)


def require_played(played_at: datetime | None) -> None:
    if played_at and played_at > timezone.now() + timedelta(hours=1):
        raise Refusal("A match cannot be reported before it is played.", field="played_at")


def require_after_last_season(match: Match, played_at: datetime) -> None:
    """A mistyped year would play it with an earlier season's rosters."""
    teams = [team.pk for team in match.teams.values() if not team.score_only]
    theirs = Match.objects.filter(Q(home__in=teams) | Q(away__in=teams))
    later = theirs.filter(rulebook__lt=match.rulebook_id, played_at__gt=played_at)
    if last := later.aggregate(last=Max("played_at"))["last"]:
        when = dateformat.format(last.astimezone(match.rulebook.zone), "j M Y, H:i")
        raise Refusal(
            f"It must come after last season’s matches, which ended {when}.", field="played_at"
        )


def lineups_on_the_day(match: Match, played_at: datetime | None = None) -> dict[str, Lineup]:
    """From the ledgers as they are now."""
    lineups = {}
    for side, team in match.teams.items():
        lineups[side] = lineup = Lineup(team.name)
        if not team.score_only:
            when = played_at or usual_time(match)
            lineup.roster = roster_for(team, source_of(match), when, timezone.now()).on_the_day()
            lineup.rating = match.game.rating(match.rulebook.rules, lineup.roster)[0]
    return lineups


def lineups_to_correct(match: Match, confirmed: Report, entries: Entries) -> dict[str, Lineup]:
    """Those of the confirmed report, so that what it paid stands whatever was corrected since.

    A player whom a later correction has made available is added only if `entries` name him.
    """
    lineups = {
        side: Lineup(lineup.name, lineup.roster.copy(), lineup.rating)
        for side, lineup in confirmed.lineups.items()
    }
    named = {side: {*entries.side(side).ticks, *entries.side(side).tallies} for side in SIDES}
    if all(named[side] <= {player.id for player in lineups[side].fit} for side in SIDES):
        return lineups
    for side, today in lineups_on_the_day(match, confirmed.played_at).items():
        there = {player.id for player in lineups[side].fit}
        for player in today.fit:
            if player.id in named[side] - there:
                lineups[side].roster.players[player.id] = player
    return lineups


def offer_newcomers(match: Match, confirmed: Report, entries: Entries) -> None:
    """Names each such player in `entries` as having sat out, so that a form lists him."""
    for side, today in lineups_on_the_day(match, confirmed.played_at).items():
        there = {player.id for player in confirmed.lineups[side].fit}
        for player in today.fit:
            if player.id not in there:
                entries.side(side).ticks.setdefault(player.id, [SAT_OUT])


def lineups_for(match: Match, entries: Entries, played_at: datetime | None) -> Mapping[str, Lineup]:
    if entries.score_only or entries.forfeited:
        return {side: Lineup(team.name) for side, team in match.teams.items()}
    if (confirmed := confirmed_report(match)) and has_rosters(confirmed):
        return lineups_to_correct(match, confirmed, entries)
    return lineups_on_the_day(match, played_at)


def confirmed_report(match: Match) -> Report | None:
    if match.status != Match.Status.CONFIRMED:
        return None
    return match.reports.get(version=match.version)


def has_rosters(report: Report) -> bool:
    return any(lineup.roster.players for lineup in report.lineups.values())
