"""Turns a notice into stored messages, one for each place where it is wanted."""

from collections.abc import Mapping

from leagues.models import League
from notices.delivery import dispatch
from notices.models import Message
from notices.selectors import readers, webhook_of
from notices.wording import Notice


def write(league: League, notice: Notice, to: int | None = None) -> Message:
    return Message.objects.create(league=league, to_id=to, **notice._asdict())


def tell(league: League, notice: Notice, people: Mapping[int, Notice]) -> None:
    """Posts `notice` to Discord, and emails each person their own. None hears a thing twice."""
    wanted: dict[int | None, Notice] = {}
    webhook = webhook_of(league)
    if webhook and not webhook.gone and notice.kind not in webhook.muted:
        wanted[None] = notice
    for id in readers(league, notice.kind).keys() & people.keys():
        wanted[id] = people[id]
    if not wanted:
        return
    earlier = Message.objects.filter(league=league, key__in={one.key for one in wanted.values()})
    told = set(earlier.values_list("to", "key"))
    for to, own in wanted.items():
        if (to, own.key) not in told:
            dispatch(write(league, own, to))
