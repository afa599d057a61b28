"""Who may see, report and confirm a match."""

from engine.errors import NotAllowed
from matches.models import Match
from teams.permissions import Visitor, coaches, commissions, follows


def sides_of(user: Visitor, match: Match) -> list[str]:
    return [side for side, team in match.teams.items() if coaches(user, team)]


def can_see_match(user: Visitor, match: Match) -> bool:
    return follows(user, match) or bool(sides_of(user, match))


def can_report(user: Visitor, match: Match) -> bool:
    return bool(sides_of(user, match)) or commissions(user, match)


def can_answer(user: Visitor, match: Match) -> bool:
    """Confirm or dispute. A disputed report is the commissioner's to settle."""
    awaited = any(match.awaits in (side, "both") for side in sides_of(user, match))
    if match.status == Match.Status.SUBMITTED and awaited:
        return True
    waiting = match.status in (Match.Status.SUBMITTED, Match.Status.DISPUTED)
    return waiting and commissions(user, match)


def require_reporter(user: Visitor, match: Match, action: str = "report it") -> None:
    if not can_report(user, match):
        raise NotAllowed(f"Only a coach in this match or a commissioner can {action}.")
