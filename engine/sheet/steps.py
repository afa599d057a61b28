"""The report's own steps that are taken at the table, such as the gate or a casualty's rolls."""

from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from engine.dice import Dice
from engine.errors import Refusal
from engine.settle import settle
from engine.sheet.entries import STEP, Entry, Result, write_faces
from engine.sheet.sheet import Sheet
from engine.sheet.state import BEFORE, State
from engine.table import Step, Table

# Entries. The other coach may end the turn, or more rolls follow, before a choice is made.
CHOICES_LAST = 6


def _run(sheet: Sheet[Any], state: State, table: Table) -> list[Step]:
    sections = sheet.game.sections_before if state.phase == BEFORE else sheet.sections_during
    if not sections:
        return []
    # A shootout belongs to the report, and its odds are slow to work out.
    occasion = replace(sheet.occasion, needs_winner=False)
    outcome = settle(sheet.game, occasion, sheet.lineups, deepcopy(state.entries), table)
    return [step for step in outcome.steps if step.section in sections]


def steps(sheet: Sheet[Any], state: State) -> list[Step]:
    return _run(sheet, state, Table(state.entries.answers, state.rolled))


def is_due(step: Step) -> bool:
    """A roll that a report typed afterwards may leave out is still made at the table."""
    return step.kind != "note" and not (step.faces or step.choice)


def open_steps(sheet: Sheet[Any], state: State) -> list[Step]:
    """Before the match, all of them. In play, the rolls that are due and the choices that follow
    from the latest entries: a choice such as the apothecary lapses once play has gone on."""
    found = steps(sheet, state)
    if state.phase == BEFORE:
        return found
    entries = [moment.line.entry for moment in state.timeline[-CHOICES_LAST:]]
    just_rolled = tuple(f"{entry.facts['key']}-" for entry in entries if entry.action == STEP)
    return [
        step
        for step in found
        if is_due(step)
        or (
            step.kind == "choice"
            and step.key.startswith(just_rolled)
            and step.key not in state.entries.answers
            and sheet.offers_step(state, step)
        )
    ]


def resolve_step(sheet: Sheet[Any], state: State, entry: Entry, dice: Dice | None) -> Result:
    """The entry's fact `key` names the step, and its `dice` are the faces or the choice."""
    key = entry.facts.get("key", "")
    before = next((step for step in steps(sheet, state) if key and step.key == key), None)
    if before is None:
        raise Refusal("That roll is not due now.")
    if before.faces or (before.kind == "draw" and before.choice):
        raise Refusal(f"{before.label} is already rolled. Undo it to roll again.")
    typed = entry.dice.strip() if before.kind != "draw" else ""
    answers = state.entries.answers | ({key: typed} if typed else {})
    table = Table(answers, dict(state.rolled), dice=dice, roll={key})
    step = next(step for step in _run(sheet, state, table) if step.key == key)
    if step.error or step.waiting or not (typed or key in table.rolled):
        raise Refusal(step.error or f"{step.label}: type it, or have the app roll.", field="dice")
    return Result(
        text=f"{step.label}: {step.working or step.chosen or step.total}",
        working=[f"Rolled {write_faces(step.faces)}."] if step.faces else [],
        dice=typed or write_faces(table.rolled[key]),
        carry={"typed": bool(typed), "side": step.side},
        notable=state.phase != BEFORE,
    )


def apply_step(sheet: Sheet[Any], state: State, entry: Entry, result: Result) -> None:
    key = entry.facts["key"]
    if result.carry["typed"]:
        state.entries.answers[key] = result.dice
    else:
        state.rolled[key] = [int(face) for face in result.dice.split()]
    sheet.after_step(state, key)
