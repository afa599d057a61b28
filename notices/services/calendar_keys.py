"""The secret addresses of a private league's calendars. Each member has their own."""

from accounts.models import User
from engine.errors import NotAllowed
from leagues.models import League, new_token
from leagues.permissions import is_member
from notices.models import CalendarKey


def make_calendar_key(*, league: League, by: User) -> str:
    """Any addresses that this person had before stop working."""
    if not is_member(by, league):
        raise NotAllowed("Only a member can have a secret address for this league’s calendars.")
    token = new_token()
    CalendarKey.objects.update_or_create(league=league, user=by, defaults={"token": token})
    return token


def revoke_calendar_key(*, league: League, by: User) -> None:
    CalendarKey.objects.filter(league=league, user=by).delete()
