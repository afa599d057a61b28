"""A sheet with no site around it."""

from engine.blood_rules.game import GAME as BLOOD_RULES
from engine.dice import SeededDice
from engine.report import SIDES, Lineup, Occasion
from engine.roster import Player, Roster
from engine.settle import settle
from engine.sheet import keeping
from engine.sheet.entries import Entry, standing
from engine.sheet.registry import sheet_for
from engine.table import Table


def side(*special, players=19, **stock):
    """Ordinary players P1, P2 and so on. Each of `special` changes one, from the first."""
    roster = Roster(race="Human", stock={"rerolls": 2, "fan_factor": 1} | stock)
    for id in range(1, players + 1):
        own = special[id - 1] if id <= len(special) else {}
        base = {"ma": 6, "st": 3, "ag": 3, "av": 8}
        fields = {"name": f"P{id}", "position": "Line", "base": base} | own
        roster.players[id] = Player(id=id, number=id, **fields)
    return roster


class Pad:
    def __init__(self, home=None, away=None, game=BLOOD_RULES, **occasion):
        rosters = home or side(), away or side()
        lineups = {s: Lineup(s.title(), r, 100) for s, r in zip(SIDES, rosters, strict=True)}
        self.sheet = sheet_for(game)(game, Occasion(rules=game.rules(), **occasion), lineups)
        self.lines, self.dice = [], SeededDice(5)

    def do(
        self, action, actor="", opponent="", *, dice="", side="", roll=False, target="", **facts
    ):
        entry = Entry(
            id=str(len(self.lines) + 1),
            action=action,
            side=side,
            actor=actor,
            opponent=opponent,
            facts={name: str(value) for name, value in facts.items()},
            dice=dice,
            roll=roll,
            target=target,
        )
        self.lines.append(keeping.take(self.sheet, self.lines, entry, self.dice))
        return self.lines[-1].result

    def start(self, weather="3 4"):
        """The home side receives."""
        self.do("step", key="gate", dice="3 4")
        self.do("weather", dice=weather)
        self.do("toss", dice="1")
        self.do("start")
        return self

    @property
    def last(self):
        return standing(self.lines)[-1].entry.id

    def undo(self, target=None):
        self.do("undo", target=target or self.last)

    def amend(self, offer, dice=""):
        return self.do("amend", target=self.last, offer=offer, dice=dice)

    @property
    def state(self):
        return keeping.fold(self.sheet, self.lines)

    @property
    def clock(self):
        return keeping.clock(self.sheet, self.state)

    @property
    def score(self):
        return tuple(score.text for score in self.sheet.scores(self.state).values())

    @property
    def due(self):
        return [(prompt.action, prompt.actor) for prompt in self.sheet.prompts(self.state)]

    def place(self, key):
        return self.state.figures[key].place

    def counter(self, side, label):
        counters = self.sheet.counters(self.state)
        return next(c.value for c in counters if (c.side, c.label) == (side, label))

    def report(self):
        state, sheet = self.state, self.sheet
        table = Table(state.entries.answers, state.rolled, dice=self.dice, roll_rest=True)
        return settle(sheet.game, sheet.occasion, sheet.lineups, state.entries, table)
