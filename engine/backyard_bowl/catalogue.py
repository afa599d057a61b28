"""Every event on the field, for the match sheet, the odds page and the odds command."""

from engine.backyard_bowl import ball_events, warrior_events
from engine.backyard_bowl.event import Event

GROUPS: dict[str, tuple[Event, ...]] = {
    "The ball": ball_events.EVENTS,
    "Moving and fighting": warrior_events.EVENTS,
}
EVENTS: dict[str, Event] = {event.name: event for group in GROUPS.values() for event in group}
