"""The Backyard Bowl match sheet: what is recorded with a tap, beside the events that are rolled."""

from collections.abc import Sequence
from typing import Any

from engine.backyard_bowl.band import CATCHES, PASSES
from engine.backyard_bowl.catalogue import EVENTS
from engine.backyard_bowl.fighting import KNOCKED_DOWN, STUNNED
from engine.backyard_bowl.injuries import OLD_WOUND
from engine.backyard_bowl.sequence import old_wound_key
from engine.backyard_bowl.sheet_events import ACTIONS, Attempt, apply_event
from engine.backyard_bowl.sheet_state import BENCH, MISSING, ON_FIELD, PLACES, ROLL_OFFS, Match
from engine.backyard_bowl.warrior_events import TURNS
from engine.backyard_bowl.warriors import STAT_NAMES, is_beast
from engine.dice import Dice, ScriptedDice
from engine.errors import Refusal
from engine.fields import Field, read_all
from engine.measured import choice
from engine.measured_sheet import TAPPED, THE_MATCH
from engine.report import SIDES, Entries
from engine.sheet.entries import Entry, Result
from engine.sheet.sheet import Chance, Sheet
from engine.sheet.state import (
    BEFORE,
    CLOCK,
    FIELD,
    OVER,
    PLAYING,
    QUICK,
    Action,
    Counter,
    Prompt,
    Seat,
)
from engine.table import Table

_ADJUSTMENT = (
    choice("stat", "Value", STAT_NAMES),
    Field("by", "Change", default=1, least=-9, most=9, help="Below 0 when it wears off."),
)
_TAPPED = (
    Action("add_pass", "Pass caught", QUICK, Seat("Who threw it?"), Seat("To whom?", whose="own")),
    Action("eject", "Ejected", QUICK, Seat("Who is ejected?", ON_FIELD)),
    Action(KNOCKED_DOWN, "Knocked down", TAPPED, Seat("Who?", ON_FIELD)),
    Action(STUNNED, "Stunned", TAPPED, Seat("Who?", ON_FIELD)),
    Action("stand", "Stands up", TAPPED, Seat("Who?", ON_FIELD[1:])),
    Action("take_ball", "Has the ball", TAPPED, Seat("Who has it?")),
    Action(
        "adjust",
        "A drug or spell changes a value",
        TAPPED,
        Seat("Whose?", ON_FIELD),
        fields=_ADJUSTMENT,
    ),
    Action(
        "swap",
        "Change the side",
        QUICK,
        Seat("Who comes off the bench?", (BENCH,)),
        Seat("Who sits out?", whose="own"),
        phases=(BEFORE,),
    ),
    Action(
        "set_turn",
        "Set the turn",
        THE_MATCH,
        fields=(Field("turn", "Turn", default=1, least=1, most=TURNS),),
        sided=True,
    ),
    Action("full_time", "End the match now", THE_MATCH, opens=OVER),
    Action("start", "Start the match", CLOCK, phases=(BEFORE,), opens=PLAYING),
)
_TEXTS = {
    "add_pass": "{other} catches a pass from {name}.",
    "eject": "{name} is ejected.",
    KNOCKED_DOWN: "{name} is knocked down.",
    STUNNED: "{name} is stunned.",
    "stand": "{name} stands up.",
    "take_ball": "{name} has the ball.",
    "swap": "{name} plays in place of {other}.",
    "set_turn": "The turn is set: {team}, turn {turn}.",
    "full_time": "Full time.",
    "start": "The match starts.",
}


class BackyardBowlSheet(Sheet[Match]):
    places = PLACES

    def opening(self) -> Match:
        match = Match(figures=self.line_up(), entries=Entries())
        for figure in match.figures.values():
            if is_beast(figure.player):
                figure.place, figure.note = MISSING, str(figure.player.details["kind"])
            elif not figure.player.fit:
                figure.place, figure.note = MISSING, figure.player.away or "injured"
        for side in SIDES:
            match.pick(side)
        return match

    def actions(self, state: Match) -> Sequence[Action]:
        cause = choice("cause", "How", {cause.key: cause.label for cause in self.game.causes})
        victim, by = Seat("Who is out?", ON_FIELD), Seat("Who did it?", ON_FIELD, "Nobody")
        scorer, last = Seat("Who carried it in?", nobody="Not noted"), state.period == TURNS
        return (
            *ACTIONS.values(),
            Action("add_goal", "Goal", QUICK, scorer, sided=True, opens=OVER * last),
            Action("add_casualty", "Out of action", QUICK, victim, by, (cause,)),
            *_TAPPED,
            Action(
                "end_turn",
                "Full time" if state.last_go else "End turn",
                CLOCK,
                opens=OVER * state.last_go,
            ),
        )

    def clock(self, state: Match) -> str:
        return f"Turn {state.period} of {TURNS}, {self.name(state.moving)}"

    def counters(self, state: Match) -> Sequence[Counter]:
        counters = [
            Counter("On the field", f"{showing} ({float(showing.share):.0%})", side)
            for side in SIDES
            if (showing := state.showing(side)).fielded
        ]
        leader = self.name(state.ahead) if state.ahead else ""
        if state.phase == OVER:
            level = "Level, so to a shootout" if self.occasion.needs_winner else "A draw"
            counters.append(Counter("Result", f"{leader} win" if leader else level))
        elif state.phase == PLAYING:
            carrier = state.figures.get(state.carrier)
            counters.append(Counter("Ball", carrier.name if carrier else "Loose"))
            counters.append(Counter("Ahead", leader or "Level"))
        return counters

    def level(self, state: Match) -> bool:
        return not state.ahead

    def prompts(self, state: Match) -> Sequence[Prompt]:
        if state.phase == OVER:
            return ()
        roll_offs = (Prompt(key, ROLL_OFFS[key]) for key in state.roll_offs)
        return [*state.still_open(ACTIONS), *roll_offs]

    def odds(self, state: Match, entry: Entry) -> Sequence[Chance]:
        rolls = entry.action in ACTIONS and ACTIONS[entry.action].rolls
        return Attempt(state, entry).odds() if rolls else ()

    def resolve(self, state: Match, entry: Entry, dice: Dice | None) -> Result:
        if entry.action not in ACTIONS:
            ends = entry.action == "full_time" or (entry.action == "end_turn" and state.last_go)
            notable = ends or entry.action in ("add_goal", "add_casualty", "eject")
            return Result(text=self._text(state, entry), notable=notable)
        result = Attempt(state, entry).resolve(dice)
        if entry.action in ROLL_OFFS and result.outcome:
            won = "start" if entry.action == "starts" else "set up first"
            result.text = f"{self.name(result.outcome)} {won}."
        return result

    def _values(self, state: Match, entry: Entry) -> dict[str, Any]:
        fields = next(action.fields for action in self.actions(state) if action.key == entry.action)
        return read_all(fields, entry.facts)

    def _text(self, state: Match, entry: Entry) -> str:
        action, values = entry.action, self._values(state, entry)
        team = self.name(entry.side) if entry.side else ""
        name, other = (figure.name if figure else "" for figure in state.seated(entry))
        if action == "add_goal":
            facts = {"turn": state.period, "hastened": entry.actor in state.hastened}
            goal = EVENTS["goal"].resolve((), facts, ScriptedDice())
            return f"Goal to {team}{f', by {name}' * bool(name)}. {goal.text}"
        if action == "add_casualty":
            how = next(cause.label for cause in self.game.causes if cause.key == values["cause"])
            return f"{name} is out of action. {how}{f': {other}' * bool(other)}."
        if action == "adjust":
            stat = values["stat"]
            now = state.figures[entry.actor].player.stat(stat) + values["by"]
            if now < 0:
                raise Refusal(f"{STAT_NAMES[stat]} cannot fall below 0.", field="by")
            return f"{name} has {STAT_NAMES[stat]} {now} for now."
        if action == "end_turn":
            return "Full time." if state.last_go else f"End of turn for {self.name(state.moving)}."
        return _TEXTS[action].format(team=team, name=name, other=other, **values)

    def apply(self, state: Match, entry: Entry, result: Result) -> None:
        state.answer(entry)
        if entry.action in ROLL_OFFS:
            if entry.action not in state.roll_offs:
                raise Refusal("That roll is not due now.")
            state.roll_offs.remove(entry.action)
            if entry.action == "starts":
                state.first = state.moving = result.outcome
            return
        if state.phase == PLAYING:
            state.roll_offs = []
        if entry.action in ACTIONS:
            apply_event(state, entry, result)
        else:
            state.thrower = state.target = ""
            self._record(state, entry)

    def _record(self, state: Match, entry: Entry) -> None:
        action, side, values = entry.action, entry.side, self._values(state, entry)
        if action == "add_goal":
            state.goal(side, entry.actor)
        elif action == "start":
            state.phase, state.period = PLAYING, 1
        elif action == "end_turn":
            state.end_turn()
        elif action == "set_turn":
            state.period = values["turn"]
            state.begin(side)
        elif action == "full_time":
            state.phase = OVER
        else:
            _befall(state, entry, values)

    def after_step(self, state: Match, key: str) -> None:
        table = Table(state.entries.answers, state.rolled)
        for figure in state.figures.values():
            wounds = figure.player.injuries.count(OLD_WOUND)
            his = key == old_wound_key(figure.side, figure.player.id)
            if his and 1 in table.roll(key, OLD_WOUND, wounds).faces:
                figure.place, figure.note = MISSING, OLD_WOUND.lower()
        for side in SIDES:
            state.write_bench(side)
            if state.side_fault(side):
                state.pick(side)


def _befall(match: Match, entry: Entry, values: dict[str, Any]) -> None:
    """What is recorded about one warrior."""
    action, figure, second = entry.action, match.figures[entry.actor], match.seated(entry)[1]
    if action == "add_casualty":
        match.put_out(figure, values["cause"], second)
    elif action == "eject":
        match.eject(figure)
    elif action == "add_pass":
        match.tally(entry.side, entry.actor, PASSES)
        match.tally(entry.side, entry.opponent, CATCHES)
        match.give_ball(entry.opponent)
    elif action == "take_ball":
        match.give_ball(entry.actor)
    elif action == "adjust":
        match.adjust(figure, values["stat"], values["by"])
    elif action == "swap":
        figure.place, match.figures[entry.opponent].place = FIELD, BENCH
        match.write_bench(entry.side)
        if fault := match.side_fault(entry.side):
            raise Refusal(fault)
    else:
        figure.place = FIELD
        if action != "stand":
            match.fell(figure, action)


SHEET = BackyardBowlSheet
