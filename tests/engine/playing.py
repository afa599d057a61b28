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


def advance(game, roster, id, answers):
    """The roster after one advance, and the table that it was rolled on."""
    table = Table(answers)
    changes = game.advance(roster, roster.players[id], table)
    return changed(roster, changes) if table.complete else roster, table


def asked(capsys, question):
    """What `bloodrules odds QUESTION --format json` prints."""
    odds_command([*question.split(), "--format", "json"])
    return json.loads(capsys.readouterr().out)
