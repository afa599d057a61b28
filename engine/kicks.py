"""Taking a shootout kick by kick."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from engine.report import SIDES, Lineup, Outcome, other
from engine.settle import win_by_shootout
from engine.shootout import FIRST_KICKS, Boot, Order, chance, home_chance, penalty
from engine.table import Table

SECTION = "Shootout"


class Kicker(NamedTuple):
    id: int
    name: str
    boot: Boot

    def __str__(self) -> str:
        return f"{self.name} ({float(chance(self.boot)):.0%})"


class _Side:
    def __init__(self, kickers: Sequence[Kicker]) -> None:
        self.best_first = sorted(kickers, key=lambda kicker: -chance(kicker.boot))
        self.waiting = list(self.best_first)
        self.results: list[bool] = []

    def kicked(self, kicker: Kicker, scored: bool) -> None:
        self.results.append(scored)
        self.waiting.remove(kicker)
        self.waiting = self.waiting or list(self.best_first)

    def order(self) -> Order:
        first = [*map(Fraction, self.results), *(chance(k.boot) for k in self.waiting)]
        return Order(first, [chance(kicker.boot) for kicker in self.best_first])


def take_shootout(
    lineups: Mapping[str, Lineup],
    kickers: Mapping[str, Sequence[Kicker]],
    table: Table,
    outcome: Outcome,
) -> None:
    """Sets the outcome's winner once the kicks have decided it."""
    table.section = SECTION
    names = {side: lineups[side].name for side in SIDES}
    sides = {side: _Side(kickers[side]) for side in SIDES}

    def chances() -> str:
        won = float(home_chance(sides["home"].order(), sides["away"].order()))
        return f"{names['home']} {won:.2%}, {names['away']} {1 - won:.2%}"

    for side in SIDES:
        listed = table.note("Who may kick, in the best order", side=side)
        listed.lines = [str(kicker) for kicker in sides[side].best_first] or ["Nobody"]
    able = [side for side in SIDES if kickers[side]]
    if len(able) == 1:
        outcome.winner = able[0]
        outcome.note = f"{names[other(able[0])]} had nobody left for the shootout"
        return
    table.note("Chance of winning", f"{chances()}, if both kick in the best order.")
    toss = table.roll("toss", "Toss", hint=f"1 to 3 is {names['home']}, 4 to 6 {names['away']}.")
    if not toss.faces:
        return
    first = "home" if toss.total <= 3 else "away"
    if not able:
        toss.working = outcome.note = f"Nobody was left to kick, and {names[first]} won the toss"
        outcome.winner = first
        return
    toss.working = f"{names[first]} kicks first."
    for number in count(1):
        for side in (first, other(first)):
            if not _take_kick(table, side, sides[side], number):
                goals = ", ".join(f"{names[s]} {sum(sides[s].results)}" for s in SIDES)
                table.note(f"So far: {goals}", f"Chance of winning from here: {chances()}.")
                return
        home, away = (sum(sides[side].results) for side in SIDES)
        if number >= FIRST_KICKS and home != away:
            win_by_shootout(lineups, home, away, outcome)
            table.note("Result", f"{outcome.note}.")
            return


def _take_kick(table: Table, side: str, taking: _Side, number: int) -> bool:
    waiting = {str(kicker.id): kicker for kicker in taking.waiting}
    options = [(key, str(kicker)) for key, kicker in waiting.items()]
    title = f"Kick {number}" if number <= FIRST_KICKS else f"Sudden death, kick {number}"
    who = table.choose(f"kicker-{side}-{number}", title, options, side=side, default=options[0][0])
    if not who.choice:
        able = {str(kicker.id) for kicker in taking.best_first}
        who.error = (
            "Nobody kicks twice until the whole side has kicked. Pick another."
            if table.answers[who.key].strip() in able
            else "The one who was picked cannot take part in the shootout. Pick another."
        )
        return False
    kicker = waiting[who.choice]
    roll = table.roll(
        f"kick-{side}-{number}", f"{kicker.name} kicks", 2, side=side, hint="Distance, accuracy."
    )
    if not roll.faces:
        return False
    scored, roll.working = penalty(roll.dice, kicker.boot)
    taking.kicked(kicker, scored)
    return True
