"""Who hears of what, and what has gone wrong."""

from django.db.models import Prefetch, QuerySet

from accounts.models import User
from leagues.models import Fixture, League
from leagues.permissions import is_member
from notices.mail import mail_is_on
from notices.models import CalendarKey, Kind, Message, OptOut, Webhook
from teams.models import Team


def with_matches(fixtures: QuerySet[Fixture]) -> list[Fixture]:
    """In the order of their rounds, with all that is needed to word them."""
    teams = Team.objects.only("name", "coach")
    return list(
        fixtures.select_related("match")
        .prefetch_related("round", "match__rulebook")
        .prefetch_related(Prefetch("match__home", teams), Prefetch("match__away", teams))
        .order_by("round__finals", "round__number", "pk")
    )


def webhook_of(league: League) -> Webhook | None:
    return Webhook.objects.filter(league=league).first()


def kinds_besides(muted: list[str]) -> list[str]:
    return [kind for kind in Kind.values if kind not in muted]


def email_kinds(user: User) -> list[str]:
    opt_out = OptOut.objects.filter(user=user).first()
    return kinds_besides(opt_out.muted if opt_out else [])


def readers(league: League, kind: str) -> dict[int, User]:
    """The members who would be emailed this kind of message, by id."""
    if not mail_is_on():
        return {}
    members = User.objects.filter(memberships__league=league, is_active=True).exclude(email="")
    return {
        user.pk: user
        for user in members.select_related("opt_out")
        if not hasattr(user, "opt_out") or kind not in user.opt_out.muted
    }


def troubles(league: League) -> QuerySet[Message]:
    """Messages that have failed, or are to be tried again. The latest come first."""
    unsent = [Message.Status.WAITING, Message.Status.FAILED]
    return (
        Message.objects.filter(league=league, status__in=unsent).exclude(error="").order_by("-pk")
    )


def calendar_token(league: League, user: User) -> str:
    key = CalendarKey.objects.filter(league=league, user=user).first()
    return key.token if key else ""


def league_behind(token: str) -> League | None:
    """A key works only for as long as its holder is a member."""
    key = CalendarKey.objects.filter(token=token).select_related("league", "user").first()
    return key.league if key and is_member(key.user, key.league) else None
