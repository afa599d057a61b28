"""A Blood Rules match in progress: the clock, the re-rolls and the dugouts."""

from dataclasses import dataclass, field

from engine.blood_rules.field import tables
from engine.blood_rules.sequence import KNOCKED_OUT, SENT_OFF
from engine.blood_rules.stock import RUCKMAN
from engine.errors import Refusal
from engine.game import Term
from engine.report import SIDES, other
from engine.sheet.state import FIELD, OVER, PLAYING, Figure, Prompt, State

RESERVE, HURT, RESTING, MISSING = "reserve", "hurt", "resting", "missing"
ABLE = (FIELD, RESERVE)
PLACES = (
    Term(FIELD, "On the field"),
    Term(RESERVE, "In reserve"),
    Term(RESTING, "Held back"),
    Term(KNOCKED_OUT, "Knocked out"),
    Term(HURT, "Hurt"),
    Term(SENT_OFF, "Sent off"),
    Term(MISSING, "Not playing"),
)
HEAT_NOTE, ROOTED_NOTE = "until the next set-up", "until half-time"
NEW_TURN = "If that turn is over, tap End turn first."


@dataclass
class Dugout:
    stock: dict[str, int]
    rerolls: int = 0
    leader_used: bool = False
    apothecary: bool = False  # still free
    got_the_ref: bool = False
    turn: int = 0  # the last that the side began in this quarter


@dataclass(kw_only=True)
class Match(State):
    dugouts: dict[str, Dugout]
    weather: str = ""
    first_receiver: str = ""
    receiver: str = ""
    moving: str = ""  # empty once the quarter's turns are all played
    watched: str = ""
    kick_off: str = ""
    due: list[Prompt] = field(default_factory=list)  # the rolls of a bash, until the turn ends
    follow_ups: list[Prompt] = field(default_factory=list)  # until something else happens
    struck: list[str] = field(default_factory=list)  # by this kick-off's rock or invasion
    treated: set[int] = field(default_factory=set)  # the casualties that an apothecary took
    # What this turn has used up.
    rerolled: bool = False
    fouled: bool = False
    disposed: set[str] = field(default_factory=set)
    spent: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def move(self, figure: Figure, place: str, note: str = "") -> None:
        figure.place, figure.note = place, note
        for tick in (KNOCKED_OUT, SENT_OFF):
            self.tick(figure, tick, place == tick)

    def set_up(self) -> None:
        """Reserves fill the field up, a Ruckman first if it has none."""
        for side in SIDES:
            playing, reserves = self.at(side, FIELD), self.at(side, RESERVE)
            if all(figure.player.role != RUCKMAN for figure in playing):
                rucks = [figure for figure in reserves if figure.player.role == RUCKMAN][:1]
                reserves = rucks + [figure for figure in reserves if figure not in rucks]
            for figure in reserves[: tables.ON_THE_FIELD - len(playing)]:
                figure.place = FIELD

    # Re-rolls

    def leader_reroll(self, side: str) -> bool:
        leads = any("Leader" in figure.player.all_skills for figure in self.at(side, FIELD))
        return leads and not self.dugouts[side].leader_used

    def why_no_reroll(self, side: str) -> str:
        if side != self.moving:
            return "A team re-roll is only for the side whose turn it is."
        if self.rerolled:
            return f"This turn's one team re-roll is already used. {NEW_TURN}"
        if not (self.dugouts[side].rerolls or self.leader_reroll(side)):
            return "That side has no re-rolls left."
        return ""

    def spend_reroll(self, side: str) -> None:
        if reason := self.why_no_reroll(side):
            raise Refusal(reason)
        self.rerolled = True
        # The Leader's goes first, since it would be lost with him.
        if self.leader_reroll(side):
            self.dugouts[side].leader_used = True
        else:
            self.dugouts[side].rerolls -= 1

    # The clock

    def begin_turn(self, side: str) -> None:
        """That side's next turn, or the other's if it has none left."""
        waiting = (each for each in (side, other(side)) if self.dugouts[each].turn < tables.TURNS)
        self.moving = next(waiting, "")
        if self.moving:
            self.dugouts[self.moving].turn += 1
        self.rerolled = self.fouled = False
        self.disposed, self.spent = set(), {}

    def end_turn(self) -> None:
        self.due = []
        if self.moving:
            self.begin_turn(other(self.moving))

    def scored(self, side: str, goal: bool, kicked: bool) -> None:
        # Only the moving side kicks, so coaches who skip the turn counter are caught up here.
        if kicked and self.moving == other(side):
            self.begin_turn(side)
        self.end_turn()
        if goal and self.moving:
            self._bash(other(side))

    def lose_turns(self, lost: int) -> None:
        """At a bash, so the turn that has just begun is the first to go."""
        if self.moving:
            self.dugouts[self.moving].turn -= 1
            for dugout in self.dugouts.values():
                dugout.turn = min(tables.TURNS, dugout.turn + lost)
            self.begin_turn(self.moving)

    def free_turn(self) -> None:
        """The kickers' blitz, which is off the counter."""
        if self.moving:
            self.dugouts[self.moving].turn -= 1
            self.moving = other(self.moving)

    def next_quarter(self) -> None:
        if self.period == tables.QUARTERS:
            self.phase, self.moving, self.due = OVER, "", []
            return
        new_half = self.period % 2 == 0
        receiver = self.first_receiver if new_half else other(self.first_receiver)
        for dugout in self.dugouts.values():
            dugout.turn = 0
            if new_half:
                dugout.rerolls = dugout.stock.get("rerolls", 0)
                dugout.leader_used = dugout.got_the_ref = False
        if new_half and self.period:
            self._release(ROOTED_NOTE)
        self.period += 1
        self.begin_turn(receiver)
        self._bash(receiver)
        self.phase = PLAYING

    def _release(self, note: str) -> None:
        for figure in self.figures.values():
            if figure.note == note:
                self.move(figure, RESERVE)

    def _bash(self, receiver: str) -> None:
        self.receiver, self.kick_off, self.struck = receiver, "", []
        rolls = {KNOCKED_OUT: ("recovery", "Recovery of")}
        if self.weather == tables.HEAT and self.phase == PLAYING:
            rolls[FIELD] = ("heat", "Heat for")
        self.due = [
            Prompt(action, f"{title} {figure.name}", figure.side, figure.key)
            for place, (action, title) in rolls.items()
            for figure in self.figures.values()
            if figure.place == place
        ]
        self.due.append(Prompt("kick_off", "Kick-off table"))
        self._release(HEAT_NOTE)
        self.set_up()
