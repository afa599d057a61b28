"""Who may read a league, and who runs it. The site's owner may do both everywhere."""

from typing import Any, NamedTuple

from django.contrib.auth.backends import BaseBackend
from django.contrib.auth.models import AnonymousUser
from django.db.models import BooleanField, Q, QuerySet
from django.db.models.expressions import RawSQL

from accounts.models import User
from engine.errors import NotAllowed
from leagues.models import League, Member, Season

Visitor = User | AnonymousUser

_KNOWN = "league_access"
# Nearly every page asks this, and the ORM takes longer to write it than the database to answer.
_RUNS = (
    "SELECT commissioner FROM leagues_member"
    " WHERE league_id = leagues_season.league_id AND user_id = %s"
)


class Access(NamedTuple):
    season: Season
    follow: bool
    member: bool
    commission: bool


def find_access(user: Visitor, seasons: QuerySet[Season]) -> Access | None:
    """This person's rights in the first of these seasons, in one query.

    They are remembered on the user object, which lasts for one request.
    """
    seasons = seasons.select_related("league", "rulebook")
    if user.is_active and not user.is_superuser:
        seasons = seasons.annotate(runs=RawSQL(_RUNS, [user.pk], BooleanField()))
    season = seasons.first()
    if season is None:
        return None
    runs = True if user.is_active and user.is_superuser else getattr(season, "runs", None)
    member = runs is not None
    access = Access(season, member or season.league.public, member, bool(runs))
    _known(user)[season.rulebook_id] = access
    return access


def access_to(user: Visitor, rulebook_id: int) -> Access | None:
    """None for a rulebook that is no season's."""
    known = _known(user)
    if rulebook_id not in known:
        known[rulebook_id] = find_access(user, Season.objects.filter(rulebook=rulebook_id))
    return known[rulebook_id]


def forget_access(user: Visitor) -> None:
    _known(user).clear()


def readable_leagues(user: Visitor) -> QuerySet[League]:
    if not user.is_active:
        return League.objects.filter(public=True)
    if user.is_superuser:
        return League.objects.all()
    joined = Member.objects.filter(user=user.pk).values("league")
    return League.objects.filter(Q(public=True) | Q(pk__in=joined))


def may_start_leagues(by: User | None) -> bool:
    return by is None or by.may_start_leagues or by.is_superuser


def is_commissioner(by: User | None, league: League) -> bool:
    return _belongs(by, league.members.filter(commissioner=True))


def is_member(by: User | None, league: League) -> bool:
    return _belongs(by, league.members.all())


def require_commissioner(by: User | None, league: League, action: str) -> None:
    if not is_commissioner(by, league):
        raise NotAllowed(f"Only a commissioner of this league can {action}.")


def _belongs(by: User | None, members: QuerySet[Member]) -> bool:
    return by is None or (by.is_active and (by.is_superuser or members.filter(user=by).exists()))


def _known(user: Visitor) -> dict[int, Access | None]:
    known: dict[int, Access | None] = getattr(user, _KNOWN, {})
    setattr(user, _KNOWN, known)
    return known


class CommissionerBackend(BaseBackend):
    """Answers "teams.follow" and "teams.commission" for anything with a `rulebook_id`."""

    def has_perm(self, user_obj: Any, perm: str, obj: Any = None) -> bool:
        rulebook_id = getattr(obj, "rulebook_id", None)
        if rulebook_id is None or perm not in ("teams.follow", "teams.commission"):
            return False
        access = access_to(user_obj, rulebook_id)
        if access is None:
            return False
        return access.follow if perm == "teams.follow" else access.commission
