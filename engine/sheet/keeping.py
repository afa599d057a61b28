"""Keeping a sheet in any game: folding its lines, and taking the next entry."""

from collections.abc import Container, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from engine.dice import Dice
from engine.errors import Refusal
from engine.report import SIDES
from engine.settle import MOST_CASUALTIES, MOST_OF_A_TALLY
from engine.sheet.entries import AMEND, STEP, UNDO, Entry, Line, Result, in_order, standing
from engine.sheet.sheet import Chance, Sheet
from engine.sheet.state import BEFORE, OVER, PLAYING, Action, Moment, Seat, State
from engine.sheet.steps import apply_step, is_due, resolve_step, steps

CONCEDE = Action("concede", "Concede the match", "The match", sided=True, opens=OVER)
_WRONG_PHASE = {
    BEFORE: "The match has not started: the steps before it come first.",
    PLAYING: "That cannot be done during play.",
    OVER: "The match is over. Undo full time to go on.",
}


def actions(sheet: Sheet[Any], state: State) -> dict[str, Action]:
    return {action.key: action for action in (*sheet.actions(state), CONCEDE)}


def clock(sheet: Sheet[Any], state: State) -> str:
    return {BEFORE: "Before the match", OVER: "Full time"}.get(state.phase) or sheet.clock(state)


def fold(sheet: Sheet[Any], lines: Sequence[Line]) -> State:
    state: State = sheet.opening()
    for line in standing(lines):
        _apply(sheet, state, line)
    return state


def _apply(sheet: Sheet[Any], state: State, line: Line) -> None:
    entry, period, time = line.entry, state.period, clock(sheet, state)
    if entry.action == STEP:
        apply_step(sheet, state, entry, line.result)
    elif entry.action == CONCEDE.key:
        state.entries.conceded, state.phase = entry.side, OVER
    else:
        sheet.apply(state, entry, line.result)
    state.timeline.append(Moment(line, period, time, sheet.scores(state)))


def take(
    sheet: Sheet[Any], lines: Sequence[Line], entry: Entry, dice: Dice, newer: Container[str] = ()
) -> Line:
    """The line to add for an entry, or a Refusal. `dice` are used only if it asks for a roll.

    `newer` are the ids of entries that were made after it, and arrived first. It goes ahead of
    them, unless it or they could not then have happened.
    """
    if entry.action == UNDO:
        return _undo(sheet, lines, entry)
    counted = standing(lines)
    place = next((n for n, line in enumerate(counted) if line.entry.id in newer), None)
    if place is not None:
        with suppress(Refusal):
            line = _take_next(sheet, counted[:place], entry, dice)
            _check_from(sheet, [*counted[:place], line], counted[place:])
            return replace(line, ahead_of=counted[place].entry.id)
    return _take_next(sheet, lines, entry, dice)


def _take_next(sheet: Sheet[Any], lines: Sequence[Line], entry: Entry, dice: Dice) -> Line:
    state, entry = _prepare(sheet, lines, entry)
    result = _resolve(sheet, state, entry, dice if entry.roll else None)
    if result.needed:
        raise Refusal(f"More {sheet.dice_word} are needed. {result.needed.sentence}", field="dice")
    line = Line(entry, result)
    _apply(sheet, state, line)
    _check_limits(state)
    return line


def preview(
    sheet: Sheet[Any], lines: Sequence[Line], entry: Entry
) -> tuple[Sequence[Chance], Result]:
    """The odds of an entry, and how far its typed dice take it. Nothing is rolled."""
    state, entry = _prepare(sheet, lines, entry)
    # The odds from before the first dice would mislead once those are known.
    plain = not entry.target and entry.action not in (STEP, CONCEDE.key)
    return sheet.odds(state, entry) if plain else (), _resolve(sheet, state, entry, None)


def _resolve(sheet: Sheet[Any], state: State, entry: Entry, dice: Dice | None) -> Result:
    if entry.action == STEP:
        return resolve_step(sheet, state, entry, dice)
    if entry.action == CONCEDE.key:
        return Result(text=f"{sheet.name(entry.side)} concede.", notable=True)
    return sheet.resolve(state, entry, dice)


def _prepare(sheet: Sheet[Any], lines: Sequence[Line], entry: Entry) -> tuple[State, Entry]:
    if entry.action == AMEND:
        entry = _amended(lines, entry)
        return fold(sheet, standing(lines)[:-1]), entry
    state = fold(sheet, lines)
    if entry.action == STEP:
        return state, Entry(
            id=entry.id, action=STEP, facts=entry.facts, dice=entry.dice, roll=entry.roll
        )
    action = actions(sheet, state).get(entry.action)
    if action is None:
        raise Refusal(f"There is nothing called “{entry.action[:40]}” to record.", field="action")
    if unknown := entry.facts.keys() - {field.name for field in action.fields}:
        raise Refusal(f"{action.label} does not ask for “{min(unknown)[:40]}”.", field="facts")
    if action.opens == PLAYING and state.phase == BEFORE:
        _check_ready(sheet, state)
    return state, _seated(sheet, state, action, replace(entry, target=""))


def _seated(sheet: Sheet[Any], state: State, action: Action, entry: Entry) -> Entry:
    if state.phase not in action.phases:
        raise Refusal(_WRONG_PHASE[state.phase])
    _check_seat(sheet, state, action.actor, entry.actor, "actor")
    _check_seat(sheet, state, action.opponent, entry.opponent, "opponent")
    side = state.figures[entry.actor].side if entry.actor else entry.side
    if side not in SIDES and (side or action.sided):
        raise Refusal("Say which side: home or away.", field="side")
    if action.opponent and entry.opponent:
        own = state.figures[entry.opponent].side == side
        if entry.opponent == entry.actor or action.opponent.whose == ("other" if own else "own"):
            wanted = "an opponent" if action.opponent.whose == "other" else "a team-mate"
            raise Refusal(f"{action.opponent.label} must be {wanted}.", field="opponent")
    return replace(entry, side=side)


def _check_seat(sheet: Sheet[Any], state: State, seat: Seat | None, key: str, field: str) -> None:
    if not key:
        if seat and not seat.nobody:
            raise Refusal(f"Choose: {seat.label.lower()}.", field=field)
        return
    figure = state.figures.get(key)
    if seat is None or figure is None:
        raise Refusal(f"“{key[:40]}” has no part in this.", field=field)
    if figure.place not in seat.places:
        place = next(term.label for term in sheet.places if term.key == figure.place)
        raise Refusal(f"{figure.name} is listed as “{place}”, so cannot do that.", field=field)


def _check_ready(sheet: Sheet[Any], state: State) -> None:
    due = [step.label for step in steps(sheet, state) if is_due(step)]
    if due := due + [prompt.label for prompt in sheet.prompts(state)]:
        raise Refusal(f"These come first: {', '.join(due)}.")


def _check_limits(state: State) -> None:
    """The report's limits, met here while they are still easy to put right."""
    sides = (state.entries.side(side) for side in SIDES)
    tallies = (counts for side in sides for counts in (side.uncredited, *side.tallies.values()))
    if any(count > MOST_OF_A_TALLY for counts in tallies for count in counts.values()):
        raise Refusal(f"A report counts at most {MOST_OF_A_TALLY} of anything for one player.")
    if len(state.entries.casualties) > MOST_CASUALTIES:
        raise Refusal(f"A report lists at most {MOST_CASUALTIES} casualties.")


def _amended(lines: Sequence[Line], entry: Entry) -> Entry:
    """The entry's fact `offer` is the label of one of the last result's offers."""
    last = standing(lines)[-1:]
    if not last or last[0].entry.id != entry.target:
        raise Refusal("Play has moved on since that roll.")
    first, result = last[0].entry, last[0].result
    offer = next((o for o in result.offers if o.label == entry.facts.get("offer")), None)
    if offer is None:
        raise Refusal("That choice is not open for this roll.")
    return replace(
        first,
        id=entry.id,
        target=first.id,
        facts=first.facts | offer.facts,
        dice=f"{result.dice} {entry.dice}".strip(),
        roll=entry.roll,
    )


def _undo(sheet: Sheet[Any], lines: Sequence[Line], entry: Entry) -> Line:
    """Any entry can be undone, so long as those after it can still have happened."""
    target = next((line for line in standing(lines) if line.entry.id == entry.target), None)
    if target is None:
        raise Refusal("That entry is already undone, or was never recorded.")
    undo = Entry(id=entry.id, action=UNDO, target=entry.target)
    line = Line(undo, Result(text=f"Undone: {target.result.text}"))
    ordered, left = in_order(lines), standing([*lines, line])
    earlier = {each.entry.id for each in ordered[: ordered.index(target)]}
    place = sum(each.entry.id in earlier for each in left)
    _check_from(sheet, left[:place], left[place:])
    return line


def _check_from(sheet: Sheet[Any], earlier: Sequence[Line], later: Sequence[Line]) -> None:
    state: State = sheet.opening()
    for place, line in enumerate((*earlier, *later)):
        try:
            if place >= len(earlier):
                _check_still_true(sheet, state, line)
            _apply(sheet, state, line)
        except Refusal:
            raise Refusal(f"A later entry depends on it. First undo: {line.result.text}") from None
    _check_limits(state)


def _check_still_true(sheet: Sheet[Any], state: State, line: Line) -> None:
    entry = line.entry
    if entry.action == STEP:
        labels = [step.label for step in steps(sheet, state) if step.key == entry.facts["key"]]
        if not labels or not line.result.text.startswith(labels[0]):
            raise Refusal("The roll is no longer due.")
    elif action := actions(sheet, state).get(entry.action):
        if action.opens == PLAYING:
            _check_ready(sheet, state)
        _seated(sheet, state, action, entry)
