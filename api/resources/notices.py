"""Calendars, a league's Discord channel, and which emails a person gets."""

from datetime import datetime

from django.conf import settings
from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from accounts.models import User
from api.operations import File, Routes
from api.paging import Page, paged
from api.shapes.base import Shape, name_of
from leagues.models import League
from leagues.permissions import require_commissioner
from notices import selectors
from notices.calendars import feed, feed_path
from notices.models import Kind, Message, Webhook
from notices.services import calendar_keys, channels
from teams.models import Team

routes = Routes("Telling people")
LEAGUE = "leagues/<slug:slug>/"


class Whose(Shape):
    team_id: int | None = None


class CalendarAddress(Shape):
    """For a calendar program, which cannot send a token. It is null if you have none."""

    address: str | None


class Kinds(Shape):
    """Any of `report`, `result`, `deadline` and `round`."""

    kinds: list[str]


class Channel(Kinds):
    """The webhook's address is a secret, and is never shown. Discord has disowned a `gone` one."""

    gone: bool


class Connection(Shape):
    """With no `address`, the webhook stays and only its `kinds` change. By default, all."""

    address: str = ""
    kinds: list[str] | None = None


class SentMessage(Shape):
    """`to` is empty for a post to Discord."""

    id: int
    kind: str
    to: str
    headline: str
    status: str
    error: str
    made_at: datetime


class MessageFilter(Shape):
    troubled: bool = False


class Affected(Shape):
    messages: int


def _site(request: Request) -> str:
    return settings.SITE_URL or request.build_absolute_uri("/").rstrip("/")


def _team(league: League, query: Whose) -> Team | None:
    teams = Team.objects.filter(entries__season__league=league).only("name").distinct()
    return None if query.team_id is None else get_object_or_404(teams, pk=query.team_id)


def _channel(webhook: Webhook) -> Channel:
    return Channel(selectors.kinds_besides(webhook.muted), webhook.gone)


@routes.get(LEAGUE + "calendar.ics")
def get_calendar(request: Request, league: League, query: Whose) -> File:
    """The league's matches, or one team's."""
    return File(league.slug, "ics", feed(league, _team(league, query), _site(request)))


@routes.get(LEAGUE + "calendar-address/")
def get_calendar_address(
    request: Request, by: User, league: League, query: Whose
) -> CalendarAddress:
    """A private league's holds a secret of your own."""
    token = "" if league.public else selectors.calendar_token(league, by)
    address = _site(request) + feed_path(league, _team(league, query), token)
    return CalendarAddress(address if league.public or token else None)


@routes.post(LEAGUE + "calendar-address/", status=201)
def make_calendar_address(request: Request, by: User, league: League) -> CalendarAddress:
    """Any secret address that you had for this league stops working."""
    token = calendar_keys.make_calendar_key(league=league, by=by)
    return CalendarAddress(_site(request) + feed_path(league, None, token))


@routes.delete(LEAGUE + "calendar-address/")
def revoke_calendar_address(by: User, league: League) -> None:
    calendar_keys.revoke_calendar_key(league=league, by=by)


@routes.get(LEAGUE + "webhook/")
def get_webhook(by: User, league: League) -> Channel:
    require_commissioner(by, league, "see its Discord settings")
    if (webhook := selectors.webhook_of(league)) is None:
        raise Http404
    return _channel(webhook)


@routes.put(LEAGUE + "webhook/")
def set_webhook(by: User, league: League, body: Connection) -> Channel:
    kinds = Kind.values if body.kinds is None else body.kinds
    return _channel(channels.set_webhook(league=league, address=body.address, kinds=kinds, by=by))


@routes.delete(LEAGUE + "webhook/")
def remove_webhook(by: User, league: League) -> None:
    channels.remove_webhook(league=league, by=by)


@routes.post(LEAGUE + "webhook/test/")
def send_test_message(by: User, league: League) -> None:
    channels.send_test(league=league, by=by)


@routes.get(LEAGUE + "messages/")
def list_messages(
    request: Request, by: User, league: League, query: MessageFilter
) -> Page[SentMessage]:
    """For a commissioner, the latest first. With `troubled`, only those that did not arrive."""
    require_commissioner(by, league, "see its messages")
    every = Message.objects.filter(league=league).order_by("-pk")
    found = (selectors.troubles(league) if query.troubled else every).select_related("to")
    return paged(request, found, lambda one: SentMessage.of(one, to=name_of(one.to)))


@routes.post(LEAGUE + "messages/retry/")
def retry_failed_messages(by: User, league: League) -> Affected:
    return Affected(channels.retry_failed(league=league, by=by))


@routes.post(LEAGUE + "messages/dismiss/")
def dismiss_failed_messages(by: User, league: League) -> Affected:
    return Affected(channels.dismiss_failed(league=league, by=by))


@routes.get("me/emails/")
def get_my_emails(by: User) -> Kinds:
    """The kinds of email that you get."""
    return Kinds(selectors.email_kinds(by))


@routes.put("me/emails/")
def choose_my_emails(by: User, body: Kinds) -> Kinds:
    channels.choose_emails(user=by, kinds=body.kinds, by=by)
    return get_my_emails(by)
