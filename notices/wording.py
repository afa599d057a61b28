"""What each message says, as plain text that every channel then makes safe in its own way."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.dateformat import format as format_date

from leagues.models import Round, Season
from leagues.selectors.ladder import ladder_lines
from matches.models import Match, Report
from notices.models import Kind

MOST_LINES = 20


class Notice(NamedTuple):
    kind: str
    key: str
    headline: str
    lines: Sequence[str]
    path: str


def scoreline(match: Match) -> str:
    """The score of the latest report, with the winner first."""
    home, away = f"{match.home} {match.home_score}", f"{match.away} {match.away_score}"
    if not match.winner:
        return f"{home} drew with {away}"
    return f"{home} beat {away}" if match.winner == "home" else f"{away} beat {home}"


def summary(match: Match) -> str:
    """The match in a line. A score is given only once it is confirmed."""
    return scoreline(match) if match.status == Match.Status.CONFIRMED else str(match)


def particulars(match: Match) -> list[str]:
    found = [match.title, match.venue]
    if match.status == Match.Status.CONFIRMED:
        found += [match.note, "Simulated" if match.simulated else ""]
    return [text for text in found if text]


def moment(when: datetime, match: Match) -> str:
    return format_date(when.astimezone(match.rulebook.zone), "D j M Y, g:i a T")


def report_notice(match: Match, report: Report) -> Notice:
    lines = [f"{match.title}, as reported: {scoreline(match)}"]
    if match.status == Match.Status.DISPUTED:
        headline = f"For the commissioner to settle: {match}"
        lines.append(report.comment)
    else:
        headline = f"A report to confirm: {match}"
        lines.append(f"It waits for {match.teams.get(match.awaits, 'either coach')}.")
        if days := match.rulebook.confirm_after_days:
            lines.append(f"With no answer, it stands after {days} day{'s' * (days > 1)}.")
    key = f"report:{match.pk}:{match.version}:{match.status}"
    return Notice(Kind.REPORT, key, headline, lines, match.get_absolute_url())


def results_notice(season: Season, matches: Sequence[Match], corrected: set[int]) -> Notice:
    def told(match: Match) -> str:
        if match.status != Match.Status.CONFIRMED:
            return f"Result voided: {match}"
        return ("Corrected: " if match.pk in corrected else "") + scoreline(match)

    last = matches[-1]
    key = f"result:{last.pk}:{last.version}"
    if len(matches) == 1:
        lines = [" · ".join(particulars(last))]
        return Notice(Kind.RESULT, key, told(last), lines, last.get_absolute_url())
    what = "simulated results" if all(match.simulated for match in matches) else "results"
    lines = _some([f"{match.title}: {told(match)}" for match in matches])
    headline = f"{len(matches):,} {what} in {season.name}"
    return Notice(Kind.RESULT, key, headline, lines, season.url("league-fixtures"))


def round_notice(season: Season, round_: Round, matches: Sequence[Match]) -> Notice:
    headline, page = f"{round_.name} is finished", "league"
    if round_.finals:
        lines, page = [f"{match.title}: {scoreline(match)}" for match in matches], "league-finals"
        if season.premier:
            headline = f"{season.premier} takes {season.game.words.trophy}"
    else:
        lines = [
            f"{line.row.position}. {line.team}: {line.row.points} points, {line.percentage}%"
            for line in ladder_lines(season)
        ]
    return Notice(Kind.ROUND, f"round:{round_.pk}", headline, _some(lines), season.url(page))


def deadline_notice(
    season: Season, round_: Round, due: datetime, matches: Sequence[Match]
) -> Notice:
    return Notice(
        Kind.DEADLINE,
        f"deadline:{round_.pk}:{due.timestamp():.0f}",
        f"{round_.name} is due by {moment(due, matches[0])}",
        _some([f"Still to report: {match}" for match in matches]),
        matches[0].get_absolute_url() if len(matches) == 1 else season.url("league-fixtures"),
    )


def _some(lines: list[str]) -> list[str]:
    more = len(lines) - MOST_LINES
    return [*lines[:MOST_LINES], f"… and {more:,} more"] if more > 1 else lines
