"""What the simulator adds to the pages of a match, a team and a league."""

from typing import Any

from django.template import Context, Library

from engine.report import SIDES
from engine.simulation import has_simulator
from matches.models import Match
from matches.permissions import can_report
from sheets.panel import how_it_went
from sheets.selectors import started_at_a_table
from simulations import selectors
from simulations.story import state_of
from teams.models import Team
from teams.permissions import can_manage_team, coaches, commissions

register = Library()
register.filter("simulated_here", has_simulator)


@register.simple_tag(takes_context=True)
def may_try(context: Context, team: Team) -> bool:
    user = context["request"].user
    return has_simulator(team.game) and not team.score_only and can_manage_team(user, team)


@register.simple_tag(takes_context=True)
def simulation_of(context: Context, match: Match) -> dict[str, Any]:
    """Its replay, or else what this person can do about having it simulated."""
    user = context["request"].user
    if match.simulated:
        return _replayed(match)
    if not (has_simulator(match.game) and can_report(user, match)):
        return {}
    if selectors.why_not_playable(match) or started_at_a_table(match):
        return {}
    waiting = selectors.yet_to_agree(match)
    others = [team for team in waiting if not coaches(user, team)]
    agreed = [team for team in match.teams.values() if not team.automatic and team not in waiting]
    job = selectors.latest_job(selectors.match_key(match))
    commissioner = commissions(user, match)
    return {
        "offered": True,
        "job": job,
        "running": job and not job.is_finished,
        "own_job": job and job.by_id == user.pk,
        "agreed": agreed,
        "automatic": [] if commissioner else [t for t in match.teams.values() if t.automatic],
        "others": [] if commissioner else others,
        "has_asked": not commissioner and others and others == waiting,
    }


def _replayed(match: Match) -> dict[str, Any]:
    if (replay := selectors.replays_of(match).last()) is None:
        return {}
    played = [scores[-1] for side in SIDES if (scores := replay.periods[side])]
    differs = played != [match.home_score, match.away_score]
    story = how_it_went(match, state_of(match.game, replay.json), "Quarter")
    return {"replay": story | {"differs": differs}}


@register.inclusion_tag("simulations/_replayed.html")
def replayed(story: dict[str, Any]) -> dict[str, Any]:
    return story
