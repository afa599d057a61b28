"""The sheet as a phone shows it: the parts to draw, and what it needs to go on unconnected."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from django.template.loader import render_to_string

from engine.game import Game
from engine.report import SIDES
from engine.roster import Player
from engine.sheet import keeping
from engine.sheet.entries import AMEND, STEP, UNDO, undoable
from engine.sheet.state import CLOCK, FIELD, QUICK, Action
from engine.sheet.steps import is_due, open_steps
from engine.table import Step
from sheets.selectors import Kept, why_closed

RECENT = 12


class Task(NamedTuple):
    """A roll or a choice that is waiting. Each button holds its entry, as JSON."""

    label: str
    side: str = ""
    note: str = ""
    buttons: tuple[tuple[str, str], ...] = ()
    due: bool = True


def _button(text: str, label: str, entry: dict[str, Any], **how: Any) -> tuple[str, str]:
    return text, msgspec.json.encode({"label": label, "entry": entry, **how}).decode()


def _roll_or_type(
    kept: Kept, label: str, entry: dict[str, Any], **typing: Any
) -> tuple[tuple[str, str], ...]:
    return (
        _button(kept.rules.roll_word, label, entry | {"roll": True}, now=True),
        _button("Type", label, entry, **typing),
    )


def _step_task(kept: Kept, step: Step) -> Task:
    entry = {"action": STEP, "facts": {"key": step.key}}
    buttons: tuple[tuple[str, str], ...] = ()
    if step.kind == "choice":
        buttons = tuple(
            _button(text, f"{step.label}: {text}", entry | {"dice": value}, now=True)
            for value, text in step.options
            if value != step.choice
        )
    elif is_due(step):
        hint = f"Roll {step.count if step.count > 1 else 'a '}D{step.sides}. {step.hint}"
        buttons = _roll_or_type(kept, step.label, entry, sides=step.sides, hint=hint)
        buttons = buttons[:1] if step.kind == "draw" else buttons
    return Task(step.label, step.side, step.working or step.chosen, buttons, is_due(step))


def _offers(kept: Kept) -> Iterator[Task]:
    for moment in kept.state.timeline[-1:]:
        entry, result = moment.line.entry, moment.line.result
        for offer in result.offers:
            amend = {"action": AMEND, "target": entry.id, "facts": {"offer": offer.label}}
            buttons = _roll_or_type(kept, offer.label, amend)
            if not offer.rolls:
                buttons = (_button("Choose", offer.label, amend, now=True),)
            yield Task(offer.label, entry.side, buttons=buttons, due=False)


def _prompts(kept: Kept, actions: dict[str, Action]) -> Iterator[Task]:
    for prompt in kept.rules.prompts(kept.state):
        entry = {name: getattr(prompt, name) for name in ("action", "side", "actor", "opponent")}
        entry["facts"] = dict(prompt.facts)
        buttons: tuple[tuple[str, str], ...] = (_button("Open", prompt.label, entry),)
        if prompt.ready and actions[prompt.action].rolls:
            buttons = _roll_or_type(kept, prompt.label, entry, seated=True)
        elif prompt.ready:
            buttons = (_button("Record", prompt.label, entry, now=True),)
        yield Task(prompt.label, prompt.side, buttons=buttons, due=prompt.ready)


def _tasks(kept: Kept, actions: dict[str, Action]) -> list[Task]:
    shown = open_steps(kept.rules, kept.state)
    tasks = [*_offers(kept), *(_step_task(kept, step) for step in shown), *_prompts(kept, actions)]
    return [task._replace(side=task.side and kept.rules.name(task.side)) for task in tasks]


def _side(kept: Kept, side: str) -> dict[str, Any]:
    places = [(place, kept.state.at(side, place.key)) for place in kept.rules.places]
    return {
        "key": side,
        "team": kept.match.teams[side],
        "score": kept.scores[side],
        "counters": [c for c in kept.rules.counters(kept.state) if c.side == side],
        "places": [(place.label, place.key == FIELD, there) for place, there in places if there],
    }


def _plain(action: Action) -> dict[str, Any]:
    seats = {
        name: seat._asdict() for name in ("actor", "opponent") if (seat := getattr(action, name))
    }
    return action._asdict() | seats | {"fields": [field._asdict() for field in action.fields]}


def _profile(game: Game, player: Player) -> str:
    stats = (f"{stat.label} {player.stat(stat.key)}" for stat in game.stats)
    return ", ".join((*stats, *player.all_skills))


def board(kept: Kept) -> dict[str, Any]:
    rules, state, closed = kept.rules, kept.state, why_closed(kept.match)
    actions = keeping.actions(rules, state)
    tasks = [] if closed else _tasks(kept, actions)
    clock = [action for action in actions.values() if action.group == CLOCK]
    context = {
        "kept": kept,
        "match": kept.match,
        "closed": closed,
        "sides": [_side(kept, side) for side in SIDES],
        "counters": [counter for counter in rules.counters(state) if not counter.side],
        "quick": [action for action in actions.values() if action.group == QUICK],
        "clock": clock,
        "usual": next((action for action in clock if state.phase in action.phases), None),
        "tasks": tasks,
        "several_due": sum(task.due for task in tasks) > 1,
        "recent": state.timeline[: -RECENT - 1 : -1],
        "shootout": kept.goes_to_shootout,
        "undone": [line.result.text for line in kept.lines[-1:] if line.entry.action == UNDO],
    }
    places = {place.key: place.label for place in rules.places}
    return {
        "stamp": kept.stamp,
        "sheet": kept.row.pk,
        "version": kept.row.version,
        "phase": "closed" if closed else state.phase,
        "html": render_to_string("sheets/_board.html", context),
        "words": {"roll": rules.roll_word, "dice": rules.dice_word},
        "teams": {side: kept.match.teams[side].name for side in SIDES},
        "actions": {key: _plain(action) for key, action in actions.items()},
        "figures": [
            {
                "key": figure.key,
                "side": figure.side,
                "number": figure.player.number,
                "name": figure.name,
                "place": figure.place,
                "profile": _profile(rules.game, figure.player),
                "note": figure.player.position if figure.place == FIELD else places[figure.place],
            }
            for figure in state.figures.values()
        ],
        "undoable": [(line.entry.id, line.result.text) for line in undoable(kept.lines)],
    }
