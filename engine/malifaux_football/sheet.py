"""The Malifaux Football match sheet: what is recorded with a tap, beside what is flipped for."""

from collections.abc import Iterator, Sequence

from engine.dice import Dice
from engine.errors import Refusal
from engine.fields import Field
from engine.game import SAT_OUT
from engine.malifaux_football.cards import BLACK, RED, Card
from engine.malifaux_football.flips import MOST_SOULSTONES, RETURNS_ON
from engine.malifaux_football.game import pool
from engine.malifaux_football.sheet_events import (
    ACTIONS,
    Attempt,
    apply_event,
    face_down,
    turn_over,
    write_cards,
)
from engine.malifaux_football.sheet_melee import (
    BONUS,
    FIRE,
    Firing,
    ask_for_bonus,
    bonus,
    melee_actions,
)
from engine.malifaux_football.sheet_state import ABSENT, KILLED, PLACES, Hit, Match
from engine.measured_sheet import THE_MATCH
from engine.report import SIDES, Entries
from engine.sheet.entries import Entry, Line, Result
from engine.sheet.sheet import Chance, Sheet
from engine.sheet.state import BEFORE, CLOCK, OVER, PLAYING, QUICK, Action, Counter, Prompt, Seat

_BY_HAND = "Record without flipping"
_WOUNDS = Field("wounds", "Wounds", default=1, least=1, most=30)
_POOL = Field("soulstones", "Soulstones left", most=MOST_SOULSTONES)
_BY = Seat("Who did it?", nobody="Nobody", whose="any")
_TAPPED = (
    Action("add_goal", "Goal", QUICK, Seat("Who kicked it?", nobody="Not noted"), sided=True),
    Action("add_wounds", "Wounded", QUICK, Seat("Who is wounded?"), _BY, (_WOUNDS,)),
    Action("add_kill", "Killed", QUICK, Seat("Who is killed?"), _BY),
    Action("add_healing", "Heals wounds", _BY_HAND, Seat("Who heals?"), fields=(_WOUNDS,)),
    Action("add_return", "Returns to the table", _BY_HAND, Seat("Who returns?", (KILLED,))),
    Action("reshuffle", "Shuffle the discards back", _BY_HAND, sided=True),
    Action("set_pool", "Set the soulstones", _BY_HAND, fields=(_POOL,), sided=True),
    Action("sit_out", "Sits this match out", QUICK, Seat("Who sits out?"), phases=(BEFORE,)),
    Action("full_time", "End the match now", THE_MATCH, opens=OVER),
    Action("start", "Start the match", CLOCK, phases=(BEFORE,), opens=PLAYING),
)
_TEXTS = {
    "add_goal": "Goal to {team}{kicker}. The ball goes back to the middle.",
    "add_wounds": "{name} takes {wounds}{by}{killed}.",
    "add_kill": "{name} is killed{by}.",
    "add_healing": "{name} heals {wounds}.",
    "add_return": "{name} returns on its own edge.",
    "reshuffle": "The discards of {team} are shuffled back.",
    "set_pool": "Soulstones left to {team}: {pool}.",
    "sit_out": "{name} sits this match out.",
    "full_time": "The game is over.",
    "start": "The match starts.",
}


class MalifauxFootballSheet(Sheet[Match]):
    places = PLACES
    roll_word, dice_word = "Flip", "cards"

    def shown_to_opponent(self, line: Line) -> Line:
        return face_down(line)

    def opening(self) -> Match:
        pools = {side: pool(self.occasion.rules, self.lineups[side].roster) for side in SIDES}
        match = Match(figures=self.line_up(), entries=Entries(), soulstones=pools)
        for figure in match.figures.values():
            if not figure.player.fit:
                figure.place = ABSENT
        return match

    def actions(self, state: Match) -> Sequence[Action]:
        flips = state.period >= self.occasion.rules.settings["turns"] and not state.sudden_death
        label = "End turn, and flip for the end" if flips else "End turn"
        ending = {"end_turn": ACTIONS["end_turn"]._replace(label=label, rolls=flips)}
        crews = {side: self.name(side) for side in SIDES}
        return (*(ACTIONS | ending).values(), *melee_actions(state, crews), *_TAPPED)

    def clock(self, state: Match) -> str:
        turns = self.occasion.rules.settings["turns"]
        if state.period <= turns:
            return f"Turn {state.period} of {turns}"
        return f"Turn {state.period}, {'until a side leads' if state.sudden_death else 'an extra'}"

    def counters(self, state: Match) -> Sequence[Counter]:
        if state.phase == OVER:
            return [Counter("Result", f"{self.name(state.ahead)} win" if state.ahead else "A draw")]
        counters = [counter for side in SIDES for counter in _crew_counters(state, side)]
        if len(state.initiative) == len(SIDES):
            first = max(SIDES, key=state.initiative.__getitem__)
            counters.append(Counter("Goes first", self.name(first)))
        return counters

    def prompts(self, state: Match) -> Sequence[Prompt]:
        if state.phase == OVER:
            return ()
        prompts = list(state.still_open({action.key: action for action in self.actions(state)}))
        for figure in (state.figures[key] for key in state.may_return):
            label = f"Return: {figure.name}"
            prompts.append(flip := Prompt("return", label, figure.side, figure.key))
            if figure.player.details["use_soulstone"] and state.soulstones[figure.side]:
                label, spent = f"{label}, for a soulstone", {"soulstone": "on"}
                prompts.append(flip._replace(label=label, facts=spent, ready=False))
        waiting = [side for side in SIDES if side not in state.initiative]
        return prompts + [Prompt("initiative", f"Initiative: {self.name(s)}", s) for s in waiting]

    def odds(self, state: Match, entry: Entry) -> Sequence[Chance]:
        if entry.action == FIRE:
            return Firing(state, entry).odds()
        return Attempt(state, self.occasion, entry).odds() if entry.action in ACTIONS else ()

    def resolve(self, state: Match, entry: Entry, dice: Dice | None) -> Result:
        action, team = entry.action, self.name(entry.side) if entry.side else ""
        if action == FIRE:
            return Firing(state, entry).resolve(dice)
        if action == BONUS:
            return bonus(state, entry)
        if action in ACTIONS:
            return Attempt(state, self.occasion, entry).resolve(dice, team)
        (figure, by), wounds = state.seated(entry), int(_WOUNDS.read(entry.facts.get("wounds")))
        killed = bool(action == "add_wounds" and figure and wounds >= state.wounds_left(figure))
        text = _TEXTS[action].format(
            team=team,
            name=figure and figure.name,
            kicker=f", by {figure.name}" if figure else "",
            by=f" {'by' if action == 'add_kill' else 'from'} {by.name}" if by else "",
            wounds=f"{wounds} wound{'s' * (wounds > 1)}",
            killed=", and is killed" * killed,
            pool=_POOL.read(entry.facts.get(_POOL.name)),
        )
        return Result(text=text, notable=killed or action in ("add_goal", "add_kill", "full_time"))

    def apply(self, state: Match, entry: Entry, result: Result) -> None:
        action, hit, state.last_hit = entry.action, state.last_hit, None
        if action != "heal":  # a ricochet waits while its victim prevents the wounds
            state.answer(entry)
        if action == FIRE:
            turn_over(state, entry, result)
            ask_for_bonus(state, entry, result)
        elif action in ACTIONS:
            apply_event(state, entry, result, hit)
        elif action == "add_goal":
            state.tally(entry.side, entry.actor, "goals")
        elif action == "reshuffle":
            state.decks[entry.side] = state.decks[entry.side].reshuffled()
        elif action == "set_pool":
            state.soulstones[entry.side] = int(_POOL.read(entry.facts.get(_POOL.name)))
        elif action == "start":
            state.phase, state.period = PLAYING, 1
        elif action == "full_time":
            state.phase = OVER
        elif action != BONUS:
            _befall(state, entry)
        if state.phase == OVER and self.occasion.needs_winner and not state.ahead:
            raise Refusal("A level final plays on until a side leads at the end of a turn.")


def _befall(match: Match, entry: Entry) -> None:
    """What is recorded about one model."""
    action, figure, by = entry.action, match.figures[entry.actor], match.seated(entry)[1]
    wounds = int(_WOUNDS.read(entry.facts.get("wounds")))
    if action == "add_wounds":
        match.wound(Hit(figure, by, wounds))
    elif action == "add_kill":
        match.wound(Hit(figure, by, match.wounds_left(figure)))
    elif action == "add_healing":
        match.heal(figure, wounds, None)
    elif action == "add_return":
        match.may_return = [key for key in match.may_return if key != figure.key]
        match.bring_back(figure)
    else:
        figure.place = ABSENT
        match.tick(figure, SAT_OUT)


def _crew_counters(match: Match, side: str) -> Iterator[Counter]:
    deck = match.decks[side]
    left = deck.left
    coming = left or deck.discards
    high = sum(card.value >= RETURNS_ON for card in coming) / len(coming)
    jokers = [name for name, value in (("black", BLACK), ("red", RED)) if Card(value) in left]
    yield Counter("Soulstones", str(match.soulstones[side]), side)
    yield Counter("Cards left", str(deck.size), side)
    yield Counter("Jokers unseen", ("neither", *jokers[:1], "both")[len(jokers)], side)
    yield Counter(f"{RETURNS_ON} or more", f"{high:.0%}", side)
    if deck.hand:
        yield Counter("Hand", write_cards(sorted(deck.hand, reverse=True)), side)
    elif deck.face_down:
        yield Counter("Hand", f"{deck.face_down} face down", side)


SHEET = MalifauxFootballSheet
