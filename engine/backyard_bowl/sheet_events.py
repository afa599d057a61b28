"""The field's events on the sheet: who takes part, what the sheet knows, and what follows."""

from collections.abc import Iterator

from engine.backyard_bowl import ball, fighting
from engine.backyard_bowl.ball_events import VICTIM
from engine.backyard_bowl.band import CATCHES, PASSES
from engine.backyard_bowl.catalogue import EVENTS, GROUPS
from engine.backyard_bowl.event import Event
from engine.backyard_bowl.sequence import LEFT_THE_FIELD
from engine.backyard_bowl.sheet_state import FIELDED, ON_FIELD, ROLL_OFFS, Match
from engine.backyard_bowl.warbands import LEADER
from engine.dice import Dice, ScriptedDice
from engine.errors import Refusal
from engine.measured import switch
from engine.report import other
from engine.sheet.entries import Entry, Result, die_needed, read_faces, write_faces
from engine.sheet.sheet import Chance
from engine.sheet.state import BEFORE, FIELD, PLAYING, Action, Prompt, Seat

_NEAR_LEADER = switch("near_leader", 'His leader is within 6"')
_HASTENS = switch("hastens", "It raises his own movement", "He then cannot score this turn.")
_EXTRA_FIELDS = {"break_away": (_NEAR_LEADER,), "spell": (_HASTENS,)}
_KNOWN = {"down", "target_down", "intended", "stunned", "just_downed", "just_stood", "tried"}
_KNOWN |= {"leader"}
_ACTOR_PLACES = {"catch": ON_FIELD, "fumble": FIELDED, "leave_field": ON_FIELD}
_OPPONENTS = {
    "pass": Seat("Target", whose="own"),
    "foul": Seat("Victim", ON_FIELD[1:]),
    "free_hit": Seat("Victim", (*ON_FIELD, fighting.OUT)),
}
_CAUSES = {"unfriendly_pass": "ball", "foul": "foul"}
_IN_THE_AIR = ("catch", "fumble", "scatter")


def _action(event: Event, group: str) -> Action:
    name, actor, opponent = event.name, event.actor, event.opponent
    return Action(
        name,
        event.title,
        group,
        Seat(actor.label, _ACTOR_PLACES.get(name, (FIELD,))) if actor else None,
        _OPPONENTS.get(name) or (Seat(opponent.label) if opponent else None),
        (*(f for f in event.facts if f.name not in _KNOWN), *_EXTRA_FIELDS.get(name, ())),
        rolls=name not in ("intercept", "leave_field"),
    )


ACTIONS = {
    event.name: _action(event, group)
    for group, events in GROUPS.items()
    for event in events
    if event.name not in ("goal", "roll_off")
} | {
    key: Action(key, label, rolls=True, phases=(BEFORE, PLAYING))
    for key, label in ROLL_OFFS.items()
}


class Attempt:
    """An entry for an event, with the warriors' real profiles and the state of the match."""

    def __init__(self, match: Match, entry: Entry) -> None:
        self.match, self.entry = match, entry
        self.event = EVENTS["roll_off" if entry.action in ROLL_OFFS else entry.action]
        self.players, self.facts = match.players(entry), {**entry.facts, **self._known()}

    def _known(self) -> dict[str, object]:
        match, key = self.match, self.entry.actor
        actor, victim = match.seated(self.entry)
        known: dict[str, object] = {
            "down": bool(actor and actor.place != FIELD),
            "tried": key in match.tried,
            "just_stood": key in match.just_stood,
        }
        if victim:
            known["wounds"] = min(10, match.wounds_left(victim))
            known["stunned"] = victim.place == fighting.STUNNED
            known["just_downed"] = match.downed_by.get(victim.key) == key
        if _NEAR_LEADER.read(self.entry.facts.get(_NEAR_LEADER.name)):
            leaders = (
                f.player for f in match.at(self.entry.side, FIELD) if f.player.role == LEADER
            )
            known["leader"] = min(10, max((leader.stat("ld") for leader in leaders), default=0))
        return known

    def odds(self) -> list[Chance]:
        chances = self.event.odds(self.players, self.facts)
        return [Chance(self.event.outcomes[name].text, p) for name, p in chances.items()]

    def resolve(self, dice: Dice | None) -> Result:
        typed = read_faces(self.entry.dice)
        # The typed dice go first by themselves, which refuses any that are spare.
        if dice and (whole := self.resolve(None)).needed is None:
            return whole
        done = self.event.resolve(
            self.players, self.facts, dice or ScriptedDice(*typed), typed if dice else ()
        )
        if self.event.name == "spell" and not self.entry.facts.get("difficulty", "").strip("0 "):
            message = "Give the spell’s difficulty, or 2 if it always works."
            raise Refusal(message, field="difficulty")
        victim = self.match.figures.get(self.entry.opponent)
        told = done.text.replace(VICTIM, victim.name) if victim else done.text
        return Result(
            text=self.match.heading(ACTIONS[self.entry.action].label, self.entry) + told,
            outcome=done.outcome,
            working=[roll.sentence for roll in done.rolls],
            dice=write_faces(done.faces),
            marks=list(done.marks),
            carry=done.carry,
            notable=any(mark.endswith(("_out", "_ejected")) for mark in done.marks),
            needed=die_needed(done.needed.sentence, done.needed.sides) if done.needed else None,
        )


def apply_event(match: Match, entry: Entry, result: Result) -> None:
    action, (actor, opponent) = entry.action, match.seated(entry)
    _move_ball(match, entry, result)
    match.follow_ups[:0] = _follow_ups(match, entry, result)
    if action == "spell":
        match.tried.add(entry.actor)
        if result.outcome.startswith("cast") and _HASTENS.read(entry.facts.get(_HASTENS.name)):
            match.hastened.add(entry.actor)
    if opponent and "wounds" in result.carry:
        match.lost[opponent.key] = opponent.player.stat("w") - int(result.carry["wounds"])
        match.annotate(opponent)
    if opponent and result.outcome in ON_FIELD:
        match.fell(opponent, result.outcome)
        if action == "fight":
            match.downed_by[opponent.key] = entry.actor
    if opponent and "opponent_out" in result.marks:
        match.put_out(opponent, _CAUSES.get(action, "fight"), actor)
    if actor and "actor_out" in result.marks:
        match.put_out(actor, LEFT_THE_FIELD)
    if actor and "actor_ejected" in result.marks:
        match.eject(actor)


def _move_ball(match: Match, entry: Entry, result: Result) -> None:
    caught = "carrier" in result.marks
    if caught and entry.action in _IN_THE_AIR and match.thrower and entry.actor == match.target:
        match.tally(entry.side, match.thrower, PASSES)
        match.tally(entry.side, entry.actor, CATCHES)
    if caught or entry.action not in _IN_THE_AIR:
        match.thrower = match.target = ""
    if entry.action in ("pass", "unfriendly_pass") and result.outcome != ball.FUMBLE:
        match.thrower, match.target = entry.actor * (entry.action == "pass"), entry.opponent
    if EVENTS[entry.action] in GROUPS["The ball"]:
        match.give_ball(entry.actor * caught)


def _follow_ups(match: Match, entry: Entry, result: Result) -> Iterator[Prompt]:
    then = EVENTS[entry.action].outcomes[result.outcome].then

    def prompt(actor: str = "", opponent: str = "", ready: bool = False, **more: str) -> Prompt:
        action, figure = ACTIONS[then], match.figures.get(actor)
        carried = (field.name for field in action.fields if result.carry.get(field.name) is True)
        label = action.label + (f": {figure.name}" if figure else "")
        facts = dict.fromkeys(carried, "on") | more
        return Prompt(then, label, figure.side if figure else "", actor, opponent, facts, ready)

    crowd = {name: typed for name, typed in entry.facts.items() if name.startswith("enemies_")}
    if then == "catch":
        yield prompt(match.target)
    elif then == "scatter":
        yield prompt(ready=True)
    elif then == "fumble" and result.outcome == ball.FUMBLE:
        yield prompt(entry.actor, "", bool(crowd), **crowd)
    elif then == "fumble":
        yield prompt(entry.opponent)
    elif then == "fight":
        yield prompt(entry.actor, entry.opponent, ready=True)
    elif then == "free_hit":
        hit = prompt(opponent=entry.actor)._replace(side=other(entry.side))
        yield from [hit] * int(result.carry["opponents"])
