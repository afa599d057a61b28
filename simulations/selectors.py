"""What can be simulated, what is being simulated, and what has been."""

from django.db.models import Q, QuerySet

from jobs.models import UNFINISHED, Job
from leagues.models import Fixture, Season
from leagues.selectors.fixtures import to_play
from matches.models import Match
from simulations.models import Replay
from teams.models import Team


def season_key(season_id: int) -> str:
    return f"simulate-season-{season_id}"


def match_key(match: Match) -> str:
    return f"simulate-match-{match.pk}-{match.version}"


def trial_key(team: Team, user_id: int | None) -> str:
    return f"trial-{team.pk}-{user_id}"


def latest_job(key: str) -> Job | None:
    return Job.objects.filter(key=key).select_related("by").order_by("pk").last()


def unfinished_jobs(key: str) -> QuerySet[Job]:
    return Job.objects.filter(key=key, status__in=UNFINISHED)


def unreported(fixtures: QuerySet[Fixture]) -> QuerySet[Fixture]:
    """In the order of play."""
    wanted = to_play(fixtures).filter(match__status=Match.Status.OPEN)
    return wanted.order_by("round__finals", "round__number", "pk")


def simulable(season: Season, round_id: int | None, people: bool) -> QuerySet[Fixture]:
    """Of one round or of them all. Without `people`, only those between automatic teams."""
    fixtures = season.fixtures.exclude(round=None)
    if round_id is not None:
        fixtures = fixtures.filter(round=round_id)
    fixtures = fixtures.filter(match__home__score_only=False, match__away__score_only=False)
    if not people:
        fixtures = fixtures.filter(match__home__automatic=True, match__away__automatic=True)
    return unreported(fixtures)


def next_match(team: Team) -> Match | None:
    """A friendly counts only when the season has nothing else for the team."""
    own = Fixture.objects.filter(Q(match__home=team) | Q(match__away=team))
    coming = unreported(own.filter(season__rulebook=team.rulebook_id))
    coming = coming.select_related("match__rulebook", "match__home", "match__away")
    fixture = coming.exclude(round=None).first() or coming.first()
    return fixture.match if fixture else None


def why_not_playable(match: Match) -> str:
    if match.rulebook.closed:
        return "This season is closed."
    if match.status != Match.Status.OPEN:
        return f"{match} already has a report."
    bare = [team for team in match.teams.values() if team.score_only]
    return f"{bare[0]} has no roster, so its matches cannot be simulated." if bare else ""


def yet_to_agree(match: Match) -> list[Team]:
    """The people's teams in it whose coaches have not asked for it to be simulated."""
    agreed = set(match.consents.filter(version=match.version).values_list("team", flat=True))
    return [team for team in match.teams.values() if not team.automatic and team.pk not in agreed]


def replays_of(match: Match) -> QuerySet[Replay]:
    """The one that its result comes from is last: a correction keeps the time of play."""
    replays = Replay.objects.filter(report__match=match)
    if not match.simulated:
        return replays.none()
    return replays.alias(its=Q(report__played_at=match.played_at)).order_by("its", "pk")
