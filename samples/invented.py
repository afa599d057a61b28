"""Plausible matches made up by the dice, for the games that have no simulator."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import TypeVar

from engine.dice import Dice
from engine.game import SAT_OUT
from engine.report import SIDES, Casualty, Entries, Lineup, other
from engine.table import Step
from matches.lineups import lineups_for
from matches.models import Match
from matches.services.corrections import filing
from matches.services.reports import roll_dice, work_out
from teams.ledger import lock_team
from teams.models import Team
from teams.review import carry_out
from teams.services.advances import take_advance, work_out_advance

T = TypeVar("T")


def invent_entries(match: Match, dice: Dice, played_at: datetime | None = None) -> Entries:
    """A complete report, with its rolls made and stored on the match."""
    lineups = lineups_for(match, Entries(), played_at)
    # Each game has its own limits on who may do what, so try until it accepts one.
    for _ in range(100):
        entries = _events(match, lineups, dice)
        if not work_out(match, entries, played_at).outcome.errors:
            break

    def steps(answers: dict[str, str]) -> Sequence[Step]:
        entries.answers = answers
        working = roll_dice(
            match=match, entries=entries, played_at=played_at, roll_rest=True, dice=dice, by=None
        )
        return working.outcome.steps

    _answer(steps, dice)
    return entries


def play_invented(match: Match, dice: Dice) -> None:
    match = Match.objects.select_related("rulebook", "home", "away").get(pk=match.pk)
    carry_out(filing(match=match, entries=invent_entries(match, dice), by=None))
    for team in match.teams.values():
        take_advances(team, dice)


def take_advances(team: Team, dice: Dice) -> None:
    def steps(player: int, answers: Mapping[str, str]) -> Sequence[Step]:
        return work_out_advance(
            team=team, player=player, answers=answers, roll_rest=True, dice=dice, by=None
        ).table.steps

    while (team := lock_team(team)).advances_due:
        player = next(p.id for p in team.roster.active if team.game.advances_due(p))
        take_advance(
            team=team, player=player, answers=_answer(partial(steps, player), dice), by=None
        )


def _events(match: Match, lineups: Mapping[str, Lineup], dice: Dice) -> Entries:
    game = match.game
    entries = game.opening_entries(match.rulebook.rules, lineups)
    playing = {
        side: [p.id for p in lineups[side].fit if p.id not in entries.side(side).ticked(SAT_OUT)]
        for side in SIDES
    }
    for side in SIDES:
        entered = entries.side(side)
        for tally in game.scoring:
            for _ in range(dice.die(4) - 1):
                counts = entered.tallies.setdefault(_any(playing[side], dice), {})
                counts[tally.key] = counts.get(tally.key, 0) + 1
        if game.causes and dice.d6() > 3:
            victim, culprit = _any(playing[side], dice), _any(playing[other(side)], dice)
            row = len(entries.casualties) + 1
            entries.casualties.append(Casualty(row, side, victim, game.causes[0].key, culprit))
    if match.needs_winner:
        entries.home.uncredited[game.scoring[0].key] = 9
    return entries


def _answer(steps: Callable[[dict[str, str]], Sequence[Step]], dice: Dice) -> dict[str, str]:
    """Makes each choice that the steps come to, at random."""
    answers: dict[str, str] = {}
    while asked := next((s for s in steps(answers) if s.waiting and s.options), None):
        answers[asked.key] = _any(asked.options, dice)[0]
    return answers


def _any(options: Sequence[T], dice: Dice) -> T:
    return options[dice.die(len(options)) - 1]
