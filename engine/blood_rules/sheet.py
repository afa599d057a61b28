"""The Blood Rules match sheet: what is recorded with a tap, beside the events that are resolved."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from engine.blood_rules import casualties, injuries
from engine.blood_rules.field import tables
from engine.blood_rules.sequence import KNOCKED_OUT, SENT_OFF
from engine.blood_rules.sheet_effects import STRIKE, apply_event, follow_ups, hurt, score
from engine.blood_rules.sheet_events import THROWN, Attempt, event_actions, offered_actions
from engine.blood_rules.sheet_state import ABLE, HURT, MISSING, PLACES, RESERVE, Dugout, Match
from engine.dice import Dice, ScriptedDice
from engine.errors import Refusal
from engine.fields import Field
from engine.game import SAT_OUT
from engine.report import SIDES, casualty_field, player_field
from engine.sheet.entries import Entry, Result, die_needed, read_faces, write_faces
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
    Figure,
    Prompt,
    Seat,
)
from engine.table import Step, Table
from engine.working import WatchedDice

_DUGOUT = "The dugout"
_BREAKS = ("Quarter-time", "Half-time", "Three-quarter time", "Full time")
_TURN = Field("turn", "Turn", default=1, least=1, most=tables.TURNS)
_REROLLS = Field("rerolls", "Re-rolls left, besides a Leader’s", most=20)
_ANY_TIME = (BEFORE, PLAYING)
_TAPPED = (
    Action("add_goal", "Goal", QUICK, Seat("Who kicked the goal?", ABLE, "Not noted"), sided=True),
    Action("add_behind", "Behind", QUICK, Seat("Who kicked it?", ABLE, "Rushed"), sided=True),
    Action("add_mark", "Mark", QUICK, Seat("Who took the contested mark?", ABLE)),
    Action("add_knock_out", "Knocked out", QUICK, Seat("Who is knocked out?", ABLE)),
    Action("use_reroll", "Re-roll", QUICK, sided=True),
    Action("send_off", "Send off", _DUGOUT, Seat("Who is sent off?", ABLE)),
    Action("come_round", "Back to the reserves", _DUGOUT, Seat("Who came round?", (KNOCKED_OUT,))),
    Action(
        "treat",
        "Apothecary, for a knock-out",
        _DUGOUT,
        Seat("Who is treated?", (KNOCKED_OUT,)),
        rolls=True,
    ),
    Action(
        "swap",
        "Swap in a reserve",
        _DUGOUT,
        Seat("Who comes on?", (RESERVE,)),
        Seat("Who comes off?", whose="own"),
        phases=_ANY_TIME,
    ),
    Action("sit_out", "Sits this match out", _DUGOUT, Seat("Who?", ABLE), phases=(BEFORE,)),
    Action("set_turn", "Set the turn", "The match", fields=(_TURN,), sided=True),
    Action("set_rerolls", "Set the re-rolls", "The match", fields=(_REROLLS,), sided=True),
    Action(STRIKE, "A random player on the field", rolls=True, sided=True),
    Action("start", "Start the match", CLOCK, phases=(BEFORE,), opens=PLAYING),
)
_TEXTS = {
    "add_goal": "Goal to {team}{by}.",
    "add_behind": "Behind to {team}{by}.",
    "add_mark": "Contested mark to {name}.",
    "add_knock_out": "{name} is knocked out.",
    "send_off": "{name} is sent off.",
    "come_round": "{name} comes round.",
    "swap": "{name} comes on for {other}.",
    "sit_out": "{name} sits this match out.",
    "use_reroll": "A team re-roll is spent by {team}.",
    "start": "The match starts.",
}
_A_SIDE = re.compile("[Tt]he (home|away) side")
_MOVES = {"add_knock_out": KNOCKED_OUT, "send_off": SENT_OFF, "come_round": RESERVE}


class BloodRulesSheet(Sheet[Match]):
    places = PLACES
    period_name = "Quarter"
    sections_during = ("Injuries",)

    def opening(self) -> Match:
        stocks = {side: self.lineups[side].roster.stock for side in SIDES}
        match = Match(
            figures=self.line_up(),
            entries=self.game.opening_entries(self.occasion.rules, self.lineups),
            dugouts={
                side: Dugout(
                    stock, stock.get("rerolls", 0), apothecary=stock.get("apothecary", 0) > 0
                )
                for side, stock in stocks.items()
            },
            due=[Prompt("weather", "Weather"), Prompt("toss", "The toss")],
        )
        for figure in match.figures.values():
            figure.place = RESERVE if figure.player.fit else MISSING
            if figure.player.fit and "Take Root" in figure.player.all_skills:
                label = f"Take Root: {figure.name}"
                match.due.append(Prompt("take_root", label, figure.side, figure.key))
        match.set_up()
        return match

    @property
    def _cause(self) -> Field:
        choices = tuple((cause.key, cause.label) for cause in self.game.causes)
        return Field("cause", "How", "choice", casualties.BLOCK, choices=choices)

    def actions(self, state: Match) -> Sequence[Action]:
        last = state.period == tables.QUARTERS
        victim, by = Seat("Who is hurt?", ABLE), Seat("Who did it?", ABLE, "Nobody, or not noted")
        return (
            *offered_actions(state),
            *_TAPPED[:3],
            Action("add_casualty", "Casualty", QUICK, victim, by, (self._cause,)),
            *_TAPPED[3:],
            Action("end_turn", "End turn", CLOCK),
            Action("end_quarter", "Full time" if last else "End quarter", CLOCK, opens=OVER * last),
        )

    def clock(self, state: Match) -> str:
        if not state.moving:
            return f"Quarter {state.period}, every turn played"
        turn = state.dugouts[state.moving].turn
        return f"Quarter {state.period}, {self.name(state.moving)} turn {turn or 'off the counter'}"

    def counters(self, state: Match) -> Sequence[Counter]:
        counters = (
            [Counter("Weather", tables.WEATHER[state.weather].removesuffix(" weather"))]
            if state.weather
            else []
        )
        for side, dugout in state.dugouts.items():
            moving = ", playing" * (state.moving == side)
            if state.phase == PLAYING:
                counters.append(Counter("Turn", f"{dugout.turn} of {tables.TURNS}{moving}", side))
            left = dugout.rerolls + state.leader_reroll(side)
            counters.append(Counter("Re-rolls", str(left), side))
            if dugout.stock.get("apothecary"):
                counters.append(
                    Counter("Apothecary", "Ready" if dugout.apothecary else "Used", side)
                )
            if dugout.got_the_ref or state.watched == side:
                counters.append(
                    Counter("Referee", "Got" if dugout.got_the_ref else "Watching", side)
                )
        return counters

    def prompts(self, state: Match) -> Sequence[Prompt]:
        def open_(prompt: Prompt) -> bool:
            if prompt.action == STRIKE:
                return bool(_unstruck(state, prompt.side))
            if prompt.action == "treat":
                out = state.figures[prompt.actor].place == KNOCKED_OUT
                return out and state.dugouts[prompt.side].apothecary
            seat = event_actions()[prompt.action].actor
            return not (seat and prompt.actor) or state.figures[prompt.actor].place in seat.places

        return [prompt for prompt in (*state.follow_ups, *state.due) if open_(prompt)]

    def odds(self, state: Match, entry: Entry) -> Sequence[Chance]:
        if entry.action == "treat":
            return _treatment(state, entry).odds()
        return Attempt(state, entry).odds() if entry.action in event_actions() else ()

    def resolve(self, state: Match, entry: Entry, dice: Dice | None) -> Result:
        action = entry.action
        if action in event_actions():
            return self._naming_teams(Attempt(state, entry).resolve(dice))
        if action == "treat":
            return _treatment(state, entry).resolve(dice)
        if action == STRIKE:
            return _strike(state, entry, dice)
        notable = action.startswith("add_") or action in ("send_off", "end_quarter")
        return Result(text=self._text(state, entry), notable=notable)

    def _naming_teams(self, result: Result) -> Result:
        """The rules know only a home side and an away side."""
        text = _A_SIDE.sub(lambda found: self.name(found[1]), result.text)
        return replace(result, text=text)

    def _text(self, state: Match, entry: Entry) -> str:
        action, team = entry.action, self.name(entry.side) if entry.side else ""
        name, other = (state.figures[k].name if k else "" for k in (entry.actor, entry.opponent))
        if action == "add_casualty":
            how = dict(self._cause.choices)[str(self._cause.read(entry.facts.get("cause")))]
            return f"{name} is a casualty. {how}{f': {other}' * bool(other)}."
        if action == "add_behind" and not name:
            return f"Rushed behind to {team}."
        if action == "set_turn":
            return f"The turn is set: {team} turn {_TURN.read(entry.facts.get('turn'))}."
        if action == "set_rerolls":
            return f"Re-rolls left to {team}: {_REROLLS.read(entry.facts.get('rerolls'))}."
        if action == "end_quarter":
            return f"{_BREAKS[state.period - 1]}."
        if action == "end_turn":
            if not state.moving:
                raise Refusal("Every turn of this quarter is played. End the quarter.")
            return f"End of turn for {self.name(state.moving)}."
        by = f", kicked by {name}" * bool(name)
        return _TEXTS[action].format(team=team, name=name, other=other, by=by)

    def apply(self, state: Match, entry: Entry, result: Result) -> None:
        able = state.at("home", *ABLE) + state.at("away", *ABLE)
        if entry.action in event_actions():
            _check_kick_off(state, entry)
            apply_event(state, entry, result)
        else:
            self._record(state, entry, result)
        _answer(state.due, entry)
        if not _answer(state.follow_ups, entry):
            state.follow_ups = []
        state.follow_ups += [
            Prompt("treat", f"Apothecary for {figure.name}", figure.side, figure.key, ready=False)
            for figure in able
            if figure.place == KNOCKED_OUT
        ]
        if entry.action in event_actions():
            state.follow_ups[:0] = follow_ups(state, entry, result.outcome)
        elif entry.action == STRIKE:
            victim = state.figures[result.outcome]
            facts = {THROWN.name: "on"}
            state.due.append(
                Prompt("injury", f"Injury: {victim.name}", victim.side, victim.key, facts=facts)
            )

    def _record(self, state: Match, entry: Entry, result: Result) -> None:
        action, side, figures = entry.action, entry.side, state.figures
        if action in ("add_goal", "add_behind"):
            score(state, side, entry.actor, goal=action == "add_goal")
        elif action == "add_mark":
            state.tally(side, entry.actor, "marks")
        elif action == "add_casualty":
            cause = str(self._cause.read(entry.facts.get("cause")))
            hurt(state, figures[entry.actor], cause, figures.get(entry.opponent))
        elif action in _MOVES:
            state.move(figures[entry.actor], _MOVES[action])
        elif action == "treat":
            _use_apothecary(state, side)
            state.entries.answers[casualties.knock_out_key(side)] = casualties.TREAT
            if result.outcome == "passed":
                state.move(figures[entry.actor], RESERVE)
        elif action == "swap":
            figures[entry.actor].place, figures[entry.opponent].place = FIELD, RESERVE
        elif action == "sit_out":
            _sit_out(state, figures[entry.actor])
        elif action == STRIKE:
            state.struck.append(result.outcome)
        elif action == "use_reroll":
            # A tap says that it is this side's turn, for coaches who skip the turn counter.
            if state.moving not in ("", side):
                state.end_turn()
            state.spend_reroll(side)
        elif action == "set_rerolls":
            state.dugouts[side].rerolls = int(_REROLLS.read(entry.facts.get("rerolls")))
        elif action == "set_turn":
            state.dugouts[side].turn = int(_TURN.read(entry.facts.get("turn"))) - 1
            state.begin_turn(side)
        elif action == "end_turn":
            state.end_turn()
        else:
            state.next_quarter()

    def offers_step(self, state: Match, step: Step) -> bool:
        return state.dugouts[step.side].apothecary

    def after_step(self, state: Match, key: str) -> None:
        table = Table(state.entries.answers, state.rolled)
        for figure in state.figures.values():
            if key == f"niggle-{player_field(figure.side, figure.player.id)}":
                count = figure.player.injuries.count(injuries.NIGGLE)
                if injuries.niggles_keep_out(table.roll(key, "", count).dice, count):
                    _sit_out(state, figure)
        for casualty in state.entries.casualties:
            if f"{key}-".startswith(f"{casualty_field(casualty.row)}-"):
                victim = state.figures[player_field(casualty.side, casualty.victim)]
                if key == casualties.apothecary_key(casualty.row):
                    _choose_treatment(state, casualty.row, casualty.side)
                kept = casualties.suffer(
                    casualty, victim.player, table, apothecary="free", epitaph=""
                )
                if kept is None and victim.place == HURT:
                    state.move(victim, RESERVE)
                elif kept is not None:
                    state.move(
                        victim, HURT, table.steps[0].working.split(":")[0].rstrip(".").lower()
                    )


def _answer(prompts: list[Prompt], entry: Entry) -> bool:
    """Takes off the prompt that this entry answers, if there is one."""
    for prompt in prompts:
        if prompt.action == entry.action and prompt.actor in ("", entry.actor):
            prompts.remove(prompt)
            return True
    return False


def _check_kick_off(state: Match, entry: Entry) -> None:
    """These take their meaning from the roll that called for them."""
    called = (prompt.action for prompt in (*state.due, *state.follow_ups))
    if entry.action in ("contest", "riot", "invasion") and entry.action not in called:
        raise Refusal("That roll is not due now.")


def _sit_out(state: Match, figure: Figure) -> None:
    state.move(figure, MISSING)
    state.tick(figure, SAT_OUT)
    state.set_up()


def _use_apothecary(state: Match, side: str) -> None:
    if not state.dugouts[side].apothecary:
        raise Refusal("That side has no apothecary, or he has already treated a player.")
    state.dugouts[side].apothecary = False


def _choose_treatment(state: Match, row: int, side: str) -> None:
    if row in state.treated:
        raise Refusal("The apothecary is already called. Undo that to change it.")
    if state.entries.answers[casualties.apothecary_key(row)] == casualties.TREAT:
        _use_apothecary(state, side)
        state.treated.add(row)


def _treatment(state: Match, entry: Entry) -> Attempt:
    return Attempt(state, Entry(action="apothecary", actor=entry.actor, dice=entry.dice))


def _unstruck(state: Match, side: str) -> list[Figure]:
    return [figure for figure in state.at(side, FIELD) if figure.key not in state.struck]


def _strike(state: Match, entry: Entry, dice: Dice | None) -> Result:
    hat = _unstruck(state, entry.side)
    if not hat or not any(p.action == STRIKE and p.side == entry.side for p in state.due):
        raise Refusal("That roll is not due now.")
    watched = WatchedDice(dice or ScriptedDice(), read_faces(entry.dice))
    face = watched.run(lambda: watched.throw("His place, by number", 1, len(hat)), lambda _: False)
    if watched.needed or face is None:
        return Result(needed=die_needed("Which of those on the field, in number order?", len(hat)))
    victim = hat[face - 1]
    return Result(text=f"{victim.name} is hit.", outcome=victim.key, dice=write_faces([face]))


SHEET = BloodRulesSheet
