"""What a resolved event does to the match, and which roll it calls for next."""

from collections.abc import Callable, Iterator

from engine.blood_rules.casualties import BLOCK
from engine.blood_rules.field import harm
from engine.blood_rules.field.catalogue import EVENTS
from engine.blood_rules.sequence import KNOCKED_OUT, SENT_OFF
from engine.blood_rules.sheet_events import DISPOSALS, OWN_BLOCK, THROWN, event_actions
from engine.blood_rules.sheet_state import (
    HEAT_NOTE,
    HURT,
    RESERVE,
    RESTING,
    ROOTED_NOTE,
    Match,
)
from engine.fields import read_all
from engine.report import other
from engine.sheet.entries import Entry, Result
from engine.sheet.state import Figure, Prompt

STRIKE = "strike"


def score(match: Match, side: str, kicker: str, goal: bool) -> None:
    match.tally(side, kicker, "goals" if goal else "behinds")
    match.scored(side, goal, kicked=goal or bool(kicker))


def hurt(match: Match, victim: Figure, cause: str, by: Figure | None) -> None:
    match.casualty(victim, cause, by)
    match.move(victim, HURT)


def _harm(match: Match, outcome: str, victim: Figure, cause: str, by: Figure | None = None) -> None:
    if outcome == harm.KNOCKED_OUT:
        match.move(victim, KNOCKED_OUT)
    elif outcome == harm.CASUALTY:
        hurt(match, victim, cause, by)


def _referee(match: Match, entry: Entry, outcome: str) -> None:
    match.watched = entry.side
    if outcome.endswith(SENT_OFF):
        match.watched = ""
        match.move(match.figures[entry.actor], SENT_OFF)


def _foul(match: Match, entry: Entry, outcome: str) -> None:
    fouler, victim = match.figures[entry.actor], match.figures[entry.opponent]
    match.fouled = True
    _harm(match, outcome.removesuffix(f"_{SENT_OFF}"), victim, "foul", fouler)
    _referee(match, entry, outcome)


def _knockdown(match: Match, entry: Entry, outcome: str) -> None:
    by = match.figures.get(entry.opponent)
    _harm(match, outcome, match.figures[entry.actor], BLOCK if by else "other", by)


def _injury(match: Match, entry: Entry, outcome: str) -> None:
    victim = match.figures[entry.actor]
    if outcome == harm.STUNNED and not THROWN.read(entry.facts.get(THROWN.name)):
        match.move(victim, RESERVE)
    _harm(match, outcome, victim, "crowd")


def _kicked(match: Match, entry: Entry, outcome: str) -> None:
    if outcome in ("goal", "behind"):
        score(match, entry.side, entry.actor, outcome == "goal")
    elif outcome.startswith("rushed"):
        score(match, entry.side, "", goal=False)


def _marked(match: Match, entry: Entry, outcome: str) -> None:
    zones = read_all(EVENTS[entry.action].facts, entry.facts)["tackle_zones"]
    if outcome == "intercepted" or (outcome == "caught" and zones):
        match.tally(entry.side, entry.actor, "marks")


def _held_back(note: str) -> Callable[[Match, Entry, str], None]:
    def effect(match: Match, entry: Entry, outcome: str) -> None:
        if outcome == "failed":
            match.move(match.figures[entry.actor], RESTING, note)
            match.set_up()

    return effect


def _recovery(match: Match, entry: Entry, outcome: str) -> None:
    if outcome == "passed":
        match.move(match.figures[entry.actor], RESERVE)
        match.set_up()


def _kick_off(match: Match, entry: Entry, outcome: str) -> None:
    match.kick_off = outcome
    if outcome == "blitz":
        match.free_turn()


def _contest(match: Match, entry: Entry, winner: str) -> None:
    if match.kick_off == "get_the_ref":
        match.dugouts[winner].got_the_ref = True
    elif match.kick_off == "rock":
        match.due.append(Prompt(STRIKE, "Whom the rock hits", other(winner)))
    elif match.kick_off == "invasion":
        match.due.append(Prompt("invasion", "How many the invaders hit", other(winner)))
    else:
        match.dugouts[winner].rerolls += 1


def _invasion(match: Match, entry: Entry, outcome: str) -> None:
    loser = next(prompt.side for prompt in match.due if prompt.action == "invasion")
    match.due += [Prompt(STRIKE, "Whom the invaders hit", loser)] * int(outcome)


_EFFECTS: dict[str, Callable[[Match, Entry, str], None]] = {
    "shot": _kicked,
    "missed_shot": _kicked,
    "behind": _kicked,
    "mark": _marked,
    "interception": _marked,
    "knockdown": _knockdown,
    "injury": _injury,
    "foul": _foul,
    "referee": _referee,
    "recovery": _recovery,
    "heat": _held_back(HEAT_NOTE),
    "take_root": _held_back(ROOTED_NOTE),
    "weather": lambda match, _, outcome: setattr(match, "weather", outcome),
    "toss": lambda match, _, outcome: setattr(match, "first_receiver", outcome),
    "kick_off": _kick_off,
    "contest": _contest,
    "riot": lambda match, _, outcome: match.lose_turns(int(outcome)),
    "invasion": _invasion,
}


def apply_event(match: Match, entry: Entry, result: Result) -> None:
    if "team_reroll" in result.marks:
        match.spend_reroll(entry.side)
    if entry.actor:
        match.spent[entry.actor] = tuple(mark for mark in result.marks if mark != "team_reroll")
    if entry.action in DISPOSALS and entry.side == match.moving:
        match.disposed.add(entry.actor)
    if effect := _EFFECTS.get(entry.action):
        effect(match, entry, result.outcome)


def follow_ups(match: Match, entry: Entry, outcome: str) -> Iterator[Prompt]:
    then, actions = EVENTS[entry.action].outcomes[outcome].then, event_actions()
    actor, opponent = entry.actor, entry.opponent

    def prompt(actor: str = "", opponent: str = "", **facts: str) -> Prompt:
        action, figure = actions[then], match.figures.get(actor)
        label = action.label + (f": {figure.name}" if figure else "")
        ready = then == "knockdown" or not (action.actor or action.fields)
        side = figure.side if figure else match.receiver * (then == "centre_bash")
        return Prompt(then, label, side, actor, opponent, facts, ready)

    if then not in actions or entry.action == "invasion":
        return
    if entry.action == "block":
        if outcome != "attacker_down":
            yield prompt(opponent, actor)
        if outcome != "defender_down":
            yield prompt(actor, opponent, **{OWN_BLOCK.name: "on"})
    elif then in ("knockdown", "missed_shot"):
        yield prompt(actor)
    elif then == "mark":
        yield prompt(accurate="on")._replace(side=entry.side)
    elif then == "pass" or outcome == "kicker":
        yield prompt(opponent)
    else:
        yield prompt(actor if then == "pick_up" else "")
