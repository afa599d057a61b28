"""Whatever is tapped, in any game: an entry is taken or refused, and the sheet stays sound."""

import random

import msgspec
import pytest

from engine.errors import Refusal
from engine.registry import GAMES
from engine.report import SIDES
from engine.sheet import keeping
from engine.sheet.entries import Entry, Line, standing
from engine.sheet.state import BEFORE, OVER
from engine.sheet.steps import is_due, open_steps
from tests.engine.playing import suggested
from tests.engine.sheet.pad import Pad


def any_entry(pad, chance):
    state, sheet = pad.state, pad.sheet
    steps = [step for step in open_steps(sheet, state) if is_due(step) or step.kind == "choice"]
    prompts = sheet.prompts(state)
    offers = [offer for moment in state.timeline[-1:] for offer in moment.line.result.offers]
    if steps and chance.random() < 0.6:
        step = chance.choice(steps)
        choice = chance.choice(step.options)[0] if step.options else ""
        return {"action": "step", "facts": {"key": step.key}, "dice": choice}
    if offers and chance.random() < 0.5:
        return {"action": "amend", "target": pad.last, "facts": {"offer": offers[0].label}}
    if prompts and chance.random() < 0.6:
        prompt = chance.choice(prompts)
        return {
            name: getattr(prompt, name) for name in ("action", "side", "actor", "opponent", "facts")
        }
    if state.timeline and chance.random() < 0.1:
        return {"action": "undo", "target": chance.choice(state.timeline[-6:]).line.entry.id}
    actions = [a for a in sheet.actions(state) if state.phase in a.phases and a.opens != OVER]
    action = chance.choice(actions)
    seats = {name: chance.choice(list(state.figures)) for name in ("actor", "opponent")}
    return {
        "action": action.key,
        "side": chance.choice(SIDES),
        "facts": {f.name: chance.choice("012") for f in action.fields if chance.random() < 0.2},
        **{name: key for name, key in seats.items() if getattr(action, name)},
    }


def play_at_random(game, seed, taps):
    chance = random.Random(seed)
    pad = Pad(*(suggested(game, chance.choice(game.races[:12])) for _ in SIDES), game=game)
    for number in range(taps):
        if pad.state.phase == OVER:
            break
        entry = msgspec.convert(any_entry(pad, chance) | {"id": f"e{number}", "roll": True}, Entry)
        try:
            line = keeping.take(pad.sheet, pad.lines, entry, pad.dice)
        except Refusal:
            continue
        pad.lines.append(msgspec.json.decode(msgspec.json.encode(line), type=Line))
    return pad


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_any_sheet_makes_a_sound_report_and_undoes_to_nothing(game, seed):
    pad = play_at_random(game, seed, 130)
    assert pad.state.phase != BEFORE
    outcome = pad.report()
    assert (outcome.errors, outcome.complete) == ({}, True)
    assert outcome.scores == pad.sheet.scores(pad.state)
    while standing(pad.lines):
        pad.undo()
    assert pad.state == pad.sheet.opening()
