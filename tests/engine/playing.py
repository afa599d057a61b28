"""Teams and matches for tests of any game's league rules."""

import json
from typing import NamedTuple

from bloodrules.odds_command import main as odds_command
from engine.building import cost_plan
from engine.changes import apply
from engine.dice import SeededDice
from engine.game import Pick, Plan
from engine.report import SIDES, Entries, Lineup, Occasion, Outcome
from engine.roster import Roster
from engine.settle import settle
from engine.sheet import keeping
from engine.sheet.entries import Entry
from engine.sheet.registry import sheet_for
from engine.table import Table

SEASON = 77


def plan(race, *picks, **stock):
    """Each pick is a position, or a position and its fields. They are numbered from 1."""
    picks = [(pick, {}) if isinstance(pick, str) else pick for pick in picks]
    return Plan(
        race,
        [
            Pick(position, {"name": f"P{number}", "number": number} | values)
            for number, (position, values) in enumerate(picks, 1)
        ],
        stock,
    )


def build(game, planned, **settings):
    costing = cost_plan(game, game.rules(settings), planned)
    assert (costing.faults, costing.errors) == ([], {})
    return costing.roster


def suggested(game, race=None, seed=1):
    return build(game, game.suggest(game.rules(), race or game.races[0], SeededDice(seed)))


def changed(roster, changes):
    roster = roster.copy()
    assert apply(roster, changes) == []
    return roster


class Match(NamedTuple):
    outcome: Outcome
    home: Roster  # as the match leaves it
    away: Roster

    def step(self, key):
        return next((step for step in self.outcome.steps if step.key == key), None)

    @property
    def faults(self):
        stepped = [step.error for step in self.outcome.steps if step.error]
        return " ".join([*self.outcome.errors.values(), *stepped])


def play(game, home, away, entries=None, answers=None, *, settings=None, seed=1, **occasion):
    """The app rolls whatever `answers` leave out, unless `seed` is None."""
    rules = game.rules(settings)
    lineups = {
        side: Lineup(side.title(), roster, game.rating(rules, roster)[0] if roster.race else 0)
        for side, roster in zip(SIDES, (home, away), strict=True)
    }
    entries = entries or Entries()
    entries.answers = entries.answers | (answers or {})
    table = Table(entries.answers, dice=SeededDice(seed), roll_rest=seed is not None)
    outcome = settle(
        game, Occasion(rules=rules, season=SEASON, **occasion), lineups, entries, table
    )
    return Match(outcome, *(changed(lineups[s].roster, outcome.changes[s]) for s in SIDES))


class Keeper:
    """Keeps a match sheet, one entry at a time."""

    def __init__(self, game, home, away, *, settings=None, seed=1, **occasion):
        self.game, self.rosters, self.lines, self.dice = game, (home, away), [], SeededDice(seed)
        self.options = {"settings": settings, **occasion}
        lineups = {"home": Lineup("Home", home), "away": Lineup("Away", away)}
        self.sheet = sheet_for(game)(
            game, Occasion(rules=game.rules(settings), **occasion), lineups
        )

    def entry(self, action, actor="", opponent="", dice="", *, roll=False, target="", **facts):
        """`actor` is a figure, or a side."""
        seat = {"side" if actor in SIDES else "actor": actor, "opponent": opponent}
        typed = {name: str(value) for name, value in facts.items()}
        id = str(len(self.lines))
        return Entry(id=id, action=action, facts=typed, dice=dice, roll=roll, target=target, **seat)

    def do(self, *what, **how):
        self.lines.append(keeping.take(self.sheet, self.lines, self.entry(*what, **how), self.dice))
        return self.lines[-1].result

    def follow(self, dice="", opponent="", **facts):
        """Answers the first prompt."""
        due = self.prompts[0]
        seats = due.actor or due.side, opponent or due.opponent
        return self.do(due.action, *seats, dice, **{**due.facts, **facts})

    def odds(self, *what, **how):
        return dict(keeping.preview(self.sheet, self.lines, self.entry(*what, **how))[0])

    @property
    def state(self):
        return keeping.fold(self.sheet, self.lines)

    @property
    def prompts(self):
        return self.sheet.prompts(self.state)

    def place(self, figure):
        return self.state.figures[figure].place

    def counter(self, label, side=""):
        counters = self.sheet.counters(self.state)
        return next(c.value for c in counters if (c.label, c.side) == (label, side))

    def report(self, answers=None):
        return play(self.game, *self.rosters, self.state.entries, answers, **self.options)


def advance(game, roster, id, answers):
    """The roster after one advance, and the table that it was rolled on."""
    table = Table(answers)
    changes = game.advance(roster, roster.players[id], table)
    return changed(roster, changes) if table.complete else roster, table


def asked(capsys, question):
    """What `bloodrules odds QUESTION --format json` prints."""
    odds_command([*question.split(), "--format", "json"])
    return json.loads(capsys.readouterr().out)
