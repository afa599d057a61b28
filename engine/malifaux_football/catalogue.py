"""Every event on the table, for the match sheet, the odds page and the odds command.

Firing into melee takes any number of models, so it has a resolver of its own in `melee`.
"""

from engine.malifaux_football import ball_events, model_events
from engine.malifaux_football.event import Event

GROUPS: dict[str, tuple[Event, ...]] = {
    "The ball": ball_events.EVENTS,
    "Models and turns": model_events.EVENTS,
}
EVENTS: dict[str, Event] = {event.name: event for group in GROUPS.values() for event in group}
