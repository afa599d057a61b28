"""The field's events on the sheet: who takes part, what the sheet knows already, and the roll."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from engine.blood_rules.field import blocking
from engine.blood_rules.field import event as field_event
from engine.blood_rules.field.catalogue import EVENTS, GROUPS
from engine.blood_rules.field.event import Resolution, switch
from engine.blood_rules.sequence import KNOCKED_OUT
from engine.blood_rules.sheet_state import ABLE, NEW_TURN, Match
from engine.blood_rules.simulator.teams import profile_of
from engine.dice import Dice, ScriptedDice
from engine.errors import Refusal
from engine.fields import Field, read_all
from engine.report import SIDES
from engine.sheet.entries import Entry, Offer, Result, die_needed, read_faces, write_faces
from engine.sheet.sheet import Chance
from engine.sheet.state import BEFORE, PLAYING, Action, Seat

OWN_BLOCK = switch("own_block", "He fell in his own block, against that opponent")
THROWN = switch("thrown", "By a rock or an invasion, not a push into the crowd")
DISPOSALS = ("pass", "long_kick", "shot")
_EXTRA_FIELDS = {"knockdown": (OWN_BLOCK,), "injury": (THROWN,)}
_FOR_A_SKILL = {
    "run_up": "Horns",
    "second_st": "Multiple Block",
    "pile_on": "Piling On",
    "full_scatter": "Kick",
}
# These are rolled as the report's own steps.
_REPORTED = ("casualty", "serious_injury", "apothecary", "regenerate")
_PROMPTED_ONLY = ("toss", "take_root", "contest", "riot", "invasion")
_PHASES = {"weather": (BEFORE, PLAYING), "toss": (BEFORE,), "take_root": (BEFORE,)}
# Rules that need no profile, though the sheet must know whom they befall.
_SEATS = {
    "missed_shot": Seat("Kicker", ABLE),
    "behind": Seat("Kicker, for the side attacking that end", ABLE, "Nobody"),
    "referee": Seat("Fouler", ABLE),
    "recovery": Seat("Knocked-out player", (KNOCKED_OUT,)),
    "heat": Seat("Player", ABLE),
    "take_root": Seat("Player", ABLE),
}
_SUPPORT = {"fan_factor": "fan_factor", "cheerleaders": "cheerleaders"}
_SUPPORT |= {"assistant_coaches": "coaches"}
_KNOWN = {"weather", "watched", "got_the_ref", "bad_kick", "result"}
_KNOWN |= {f"{side}_{name}" for side in SIDES for name in _SUPPORT}


def _seat(seat: field_event.Seat | None) -> Seat | None:
    return Seat(seat.label, ABLE, "Nobody" * seat.optional) if seat else None


def _fields(event: field_event.Event) -> tuple[Field, ...]:
    asked = (field for field in event.facts if field.name not in _KNOWN)
    return (*asked, *_EXTRA_FIELDS.get(event.name, ()))


@cache
def event_actions() -> dict[str, Action]:
    return {
        event.name: Action(
            event.name,
            event.title,
            "" if event.name in _PROMPTED_ONLY else group,
            _SEATS.get(event.name) or _seat(event.actor),
            _seat(event.opponent),
            _fields(event),
            rolls=event.name not in ("behind", "out_of_bounds"),
            sided=event.name == "behind",
            phases=_PHASES.get(event.name, (PLAYING,)),
        )
        for group, events in GROUPS.items()
        for event in events
        if event.name not in _REPORTED
    }


def offered_actions(match: Match) -> list[Action]:
    """Without the facts that are chosen after the dice, or are for a skill that nobody has."""
    skills = {skill for figure in match.figures.values() for skill in figure.player.all_skills}
    idle = {"keep", *(fact for fact, skill in _FOR_A_SKILL.items() if skill not in skills)}
    return [
        action._replace(fields=tuple(field for field in action.fields if field.name not in idle))
        for action in event_actions().values()
    ]


class Attempt:
    """An entry for an event, with the players' real profiles and the match's conditions."""

    def __init__(self, match: Match, entry: Entry) -> None:
        self.match, self.entry, self.event = match, entry, EVENTS[entry.action]
        self.actor = match.figures.get(entry.actor)
        self.opponent = match.figures.get(entry.opponent)
        self.facts: dict[str, Any] = self._known() | read_all(_fields(self.event), entry.facts)
        # Mighty Blow and Piling On belong to the player who threw the block.
        felled_by = None if self.facts.get(OWN_BLOCK.name) else self.opponent
        self.players = [profile_of(f.player) if f else None for f in (self.actor, felled_by)]
        self.spent = match.spent.get(entry.actor, ())
        if reason := self._why_not():
            raise Refusal(reason)

    def _known(self) -> dict[str, object]:
        match, side = self.match, self.entry.side
        return {
            "weather": match.weather,
            "watched": match.watched == side,
            "got_the_ref": bool(side) and match.dugouts[side].got_the_ref,
            "bad_kick": match.kick_off == "bad_kick",
            "result": match.kick_off,
        } | {
            f"{each}_{name}": match.dugouts[each].stock.get(item, 0)
            for each in SIDES
            for name, item in _SUPPORT.items()
        }

    def _why_not(self) -> str:
        match, entry = self.match, self.entry
        prompts = (*match.due, *match.follow_ups)
        due = any(p.action == entry.action and p.actor in ("", entry.actor) for p in prompts)
        if not due and (entry.action in _PROMPTED_ONLY or match.phase == BEFORE):
            return "That roll is not due now."
        if self.actor and entry.action in DISPOSALS and entry.actor in match.disposed:
            return f"{self.actor.name} has already passed or kicked in this turn. {NEW_TURN}"
        if entry.action == "foul" and match.fouled:
            return f"A side has one foul a turn, and this turn's is used. {NEW_TURN}"
        if entry.action == "behind" and self.facts["attackers_kick"] and not self.actor:
            return "Choose the player whose long kick it was."
        return match.why_no_reroll(entry.side) if self.facts.get("team_reroll") else ""

    def odds(self) -> list[Chance]:
        chances = self.event.odds(self.players, self.facts, self.spent)
        return [Chance(self.event.outcomes[name].text, p) for name, p in chances.items()]

    def resolve(self, dice: Dice | None) -> Result:
        typed = read_faces(self.entry.dice)
        done = self.event.resolve(
            self.players, self.facts, dice or ScriptedDice(), typed, self.spent
        )
        if (spare := len(typed) - len(done.faces)) > 0 and not done.needed:
            message = f"That is {spare} more than the dice that this roll takes."
            raise Refusal(message, field="dice")
        who = " and ".join(figure.name for figure in (self.actor, self.opponent) if figure)
        who = who or (f"for the {self.entry.side} side" if self.event.name == "behind" else "")
        title = self.event.title.split(",")[0].split(":")[0]
        if not done.text.startswith(title):
            title = f"{title}, {who}: " if who else f"{title}: "
        else:
            title = ""
        key = [blocking.KEY] if done.needed and done.needed.what == "Block" else []
        return Result(
            text=title + done.text,
            outcome=done.outcome,
            working=[roll.sentence for roll in done.rolls] + key,
            dice=write_faces(done.faces),
            marks=[*done.spent, *["team_reroll"] * done.team_reroll_used],
            offers=[] if done.needed else list(self._offers(done)),
            notable=self._notable(done.outcome),
            needed=die_needed(done.needed.sentence, done.needed.sides) if done.needed else None,
        )

    def _notable(self, outcome: str) -> bool:
        contested = self.event.name == "mark" and outcome == "caught" and self.facts["tackle_zones"]
        words = ("goal", "behind", "rushed", "intercepted", "casualty", KNOCKED_OUT)
        return bool(contested) or outcome.startswith(words) or outcome.endswith("sent_off")

    def _offers(self, done: Resolution) -> Iterator[Offer]:
        name, facts = self.event.name, self.facts
        # Nothing is re-rolled twice, and Pro has already had its try.
        tried = done.team_reroll_used or ("Pro" in done.spent and "Pro" not in self.spent)
        if self.actor and not tried and not self.match.why_no_reroll(self.actor.side):
            if done.team_reroll_offered:
                yield Offer("Use a team re-roll", {"team_reroll": "on"})
            elif name == "block" and done.outcome != "defender_down" and not self._big_guy:
                yield Offer("Use a team re-roll", {"team_reroll": "on", "greedy": "on"})
        if name == "block":
            yield from self._other_faces(done)
        blocker = self.players[1]
        piles = blocker and "Piling On" in blocker.skills and not facts.get("pile_on")
        if name == "knockdown" and done.outcome == "unhurt" and piles:
            yield Offer("Pile on", {"pile_on": "on"})

    @property
    def _big_guy(self) -> bool:
        return bool(self.players[0] and self.players[0].big_guy)

    def _other_faces(self, done: Resolution) -> Iterator[Offer]:
        """The app keeps the best die for whoever picks, but a coach may want another."""
        blocks: Sequence[tuple[int, ...]] = [r.faces for r in done.rolls if r.what == "Block"]
        for face in sorted(set(blocks[-1])):
            facts = self.facts | {"keep": face}
            kept = self.event.resolve(self.players, facts, ScriptedDice(), done.faces, self.spent)
            if kept.outcome not in ("", done.outcome) and kept.faces == done.faces:
                label = f"Keep the {face}: {blocking.FACES[face - 1]}"
                yield Offer(label, {"keep": str(face)}, rolls=False)
