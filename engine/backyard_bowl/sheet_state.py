"""A match as its sheet has it: the turn, the ball, and where each warrior is."""

import copy
from dataclasses import dataclass, field

from engine.backyard_bowl import sides
from engine.backyard_bowl.band import GOALS
from engine.backyard_bowl.fighting import KNOCKED_DOWN, OUT, STUNNED
from engine.backyard_bowl.warrior_events import TURNS
from engine.game import SAT_OUT, Term
from engine.measured_sheet import Measured
from engine.report import SIDES, Casualty, SideEntries, other
from engine.sheet.state import FIELD, OVER, Figure, Prompt

BENCH, MISSING = "bench", "missing"
PLACES = (
    Term(FIELD, "Standing"),
    Term(KNOCKED_DOWN, "Knocked down"),
    Term(STUNNED, "Stunned"),
    Term(OUT, "Out of action"),
    Term(sides.EJECTED, "Ejected"),
    Term(BENCH, "On the bench"),
    Term(MISSING, "Cannot play"),
)
ON_FIELD = (FIELD, KNOCKED_DOWN, STUNNED)
FIELDED = (*ON_FIELD, OUT, sides.EJECTED)  # from the best place to the worst
ROLL_OFFS = {"set_up_first": "Roll off for who sets up first", "starts": "Roll off for who starts"}


@dataclass(kw_only=True)
class Match(Measured):
    first: str = "home"  # the side that goes first in each turn
    moving: str = "home"
    roll_offs: list[str] = field(default_factory=lambda: list(ROLL_OFFS))  # those still due
    carrier: str = ""
    thrower: str = ""  # of a friendly pass that nobody has caught yet
    target: str = ""
    casualties: dict[str, Casualty] = field(default_factory=dict)
    # These last for one side's turn.
    tried: set[str] = field(default_factory=set)
    hastened: set[str] = field(default_factory=set)
    just_stood: set[str] = field(default_factory=set)
    downed_by: dict[str, str] = field(default_factory=dict)

    def pool(self, side: str) -> sides.Pool:
        able = {f.player.id: f.player for f in self.at(side, FIELD, BENCH)}
        return sides.Pool(list(able.values()))

    def side_fault(self, side: str) -> str:
        pool = self.pool(side)
        size = sides.side_size(pool, self.pool(other(side)))
        return sides.side_fault(pool, sides.fielded(pool, self.entries.side(side)), size)

    def pick(self, side: str) -> None:
        """Fields the first choice of those who can play."""
        pool = self.pool(side)
        chosen = sides.first_choice(pool, sides.side_size(pool, self.pool(other(side))))
        places = sides.fielded(pool, chosen)
        for figure in self.at(side, FIELD, BENCH):
            left = places[figure.player.id] = places.get(figure.player.id, 0) - 1
            figure.place = FIELD if left >= 0 else BENCH
        self.write_bench(side)

    def write_bench(self, side: str) -> None:
        entered, benched = SideEntries(), [f.player.id for f in self.at(side, BENCH)]
        for warrior in self.pool(side).warriors:
            if (count := benched.count(warrior.id)) == warrior.count:
                entered.ticks[warrior.id] = [SAT_OUT]
            elif count:
                entered.tallies[warrior.id] = {sides.BENCHED: count}
        setattr(self.entries, side, entered)

    def showing(self, side: str) -> sides.Showing:
        on_field, fielded = (len(self.at(side, *places)) for places in (ON_FIELD, FIELDED))
        return sides.Showing(self.entries.side(side).total(GOALS), on_field, fielded)

    @property
    def ahead(self) -> str:
        """The side that wins if the match ends now, or nobody."""
        if self.entries.conceded:
            return other(self.entries.conceded)
        return sides.winner(*map(self.showing, SIDES))

    def wounds_left(self, figure: Figure) -> int:
        return max(0, figure.player.stat("w") - self.lost.get(figure.key, 0))

    def annotate(self, figure: Figure) -> None:
        notes = ["has the ball"] * (figure.key == self.carrier)
        if self.lost.get(figure.key) and figure.player.stat("w") > 1:
            notes.append(f"{self.wounds_left(figure)} of {figure.player.stat('w')} Wounds")
        figure.note = ", ".join(notes)

    def give_ball(self, key: str = "") -> None:
        before, self.carrier = self.carrier, key
        for holder in filter(None, (before, key)):
            self.annotate(self.figures[holder])

    def fell(self, figure: Figure, place: str) -> None:
        """Blows that land together leave him with the worst of them."""
        figure.place = max(figure.place, place, key=FIELDED.index)
        if figure.key == self.carrier:
            self.give_ball()
            label = f"Fumble: {figure.name}"
            self.follow_ups.append(Prompt("fumble", label, figure.side, figure.key))

    def put_out(self, victim: Figure, cause: str, by: Figure | None = None) -> None:
        if victim.place == OUT:
            # The free hits come before the stumble that took him off the field.
            listed = self.casualties[victim.key]
            if by and not listed.by:
                listed.cause, listed.by = cause, by.player.id
            return
        self.casualties[victim.key] = self.casualty(victim, cause, by)
        self.fell(victim, OUT)

    def eject(self, figure: Figure) -> None:
        self.tally(figure.side, figure.key, sides.EJECTED)
        self.fell(figure, sides.EJECTED)

    def adjust(self, figure: Figure, stat: str, by: int) -> None:
        """The roster and the rest of his group share his profile, so he takes a copy."""
        figure.player = copy.deepcopy(figure.player)
        figure.player.gains[stat] = figure.player.gains.get(stat, 0) + by

    def begin(self, side: str) -> None:
        self.moving, self.tried, self.hastened, self.downed_by = side, set(), set(), {}
        self.just_stood = {figure.key for figure in self.at(side, KNOCKED_DOWN)}
        for figure in self.at(side, KNOCKED_DOWN, STUNNED):
            figure.place = FIELD if figure.place == KNOCKED_DOWN else KNOCKED_DOWN

    @property
    def last_go(self) -> bool:
        return self.period == TURNS and self.moving != self.first

    def end_turn(self) -> None:
        if self.last_go:
            self.phase = OVER
            return
        self.period += self.moving != self.first
        self.begin(other(self.moving))

    def goal(self, side: str, scorer: str) -> None:
        self.tally(side, scorer, GOALS)
        self.give_ball()
        if self.period == TURNS:
            self.phase = OVER
            return
        for figure in self.figures.values():
            if figure.place in ON_FIELD:
                figure.place = FIELD
        self.period, self.first, self.roll_offs = self.period + 1, other(side), list(ROLL_OFFS)
        self.begin(self.first)
