"""The simulator as the apps see it: lineups go in, and the entries of a report come out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from engine.blood_rules import casualties, injuries, sequence
from engine.blood_rules.game import GAME
from engine.blood_rules.simulator import manager, match
from engine.blood_rules.simulator.teams import MatchResult, SideResult, Team, team_of
from engine.dice import Dice, ScriptedDice, SeededDice
from engine.errors import Refusal
from engine.game import SAT_OUT
from engine.report import (
    SIDES,
    Casualty,
    Entries,
    Lineup,
    Occasion,
    Rules,
    Score,
    SideEntries,
    casualty_field,
    player_field,
)
from engine.roster import Player, Roster
from engine.simulation import Errand, Played, Seed, Simulator, Trial
from engine.table import Option

Rolled = dict[str, list[int]]


def _score(goals: int, behinds: int) -> Score:
    return GAME.score({"goals": goals, "behinds": behinds})


def _team(side: str, lineup: Lineup, dice: Dice, rolled: Rolled) -> Team:
    """Without those whom a niggling injury keeps out."""
    missing = []
    for player in lineup.fit:
        if niggles := player.injuries.count(injuries.NIGGLE):
            faces = rolled[f"niggle-{player_field(side, player.id)}"] = list(dice.roll(niggles))
            if injuries.niggles_keep_out(ScriptedDice(*faces), niggles):
                missing.append(player.id)
    return team_of(lineup.name, lineup.roster, missing)


def _play(lineups: Mapping[str, Lineup], seed: Seed, rolled: Rolled, replay: bool) -> MatchResult:
    dice = SeededDice(f"{seed} before the match")
    home, away = (_team(side, lineups[side], dice, rolled) for side in SIDES)
    if not (home.players or away.players):
        raise Refusal(f"Neither {home.name} nor {away.name} has a fit player.")
    return match.play(home, away, seed, replay=replay)


def _side_entries(lineup: Lineup, result: SideResult) -> SideEntries:
    entries = SideEntries()
    if result.rushed_behinds:
        entries.uncredited["behinds"] = result.rushed_behinds
    for player in lineup.fit:
        his = result.players.get(player.id)
        if his is None:
            entries.ticks[player.id] = [SAT_OUT]
            continue
        counts = {"goals": his.goals, "behinds": his.behinds, "marks": his.contested_marks}
        if any(counts.values()):
            entries.tallies[player.id] = {key: count for key, count in counts.items() if count}
        if his.sent_off or his.knocked_out:
            entries.ticks[player.id] = [sequence.SENT_OFF if his.sent_off else sequence.KNOCKED_OUT]
    return entries


def _add_casualties(result: MatchResult, entries: Entries, rolled: Rolled) -> None:
    for row, hurt in enumerate(result.casualties, 1):
        side, key, treated = SIDES[hurt.side], casualty_field(row), casualties.apothecary_key(row)
        entries.casualties.append(Casualty(row, side, hurt.victim, hurt.cause, hurt.causer or 0))
        rolls = {
            key: [hurt.casualty_die],
            f"{key}-serious": list(hurt.serious_dice),
            f"{treated}-roll": [hurt.apothecary_die],
            f"{key}-regenerate": [hurt.regenerate_die],
        }
        rolled |= {step: faces for step, faces in rolls.items() if any(faces)}
        if hurt.apothecary_die:
            entries.answers[treated] = casualties.TREAT


class BloodRulesSimulator(Simulator):
    def play(
        self,
        occasion: Occasion,
        lineups: Mapping[str, Lineup],
        seed: Seed,
        *,
        replay: bool = False,
    ) -> Played:
        rolled: Rolled = {}
        result = _play(lineups, seed, rolled, replay)
        sides = dict(zip(SIDES, (result.home, result.away), strict=True))
        home, away = (_side_entries(lineups[side], sides[side]) for side in SIDES)
        entries = Entries(home, away)
        if result.conceded is not None:
            entries.conceded = SIDES[result.conceded]
        _add_casualties(result, entries, rolled)
        entries.answers |= {key: " ".join(map(str, faces)) for key, faces in rolled.items()}
        periods = {side: [_score(*so_far) for so_far in sides[side].quarters] for side in SIDES}
        return Played(entries, rolled, periods, result.replay)

    def trials(
        self, occasion: Occasion, lineups: Mapping[str, Lineup], seeds: Iterable[Seed]
    ) -> Iterator[Trial]:
        for seed in seeds:
            result = _play(lineups, seed, {}, False)
            home, away = (_score(side.goals, side.behinds) for side in (result.home, result.away))
            yield Trial(home, away, "" if result.winner is None else SIDES[result.winner])

    def choose_advance(self, player: Player, options: Sequence[Option]) -> str:
        return manager.choose_advance(player, [value for value, _ in options])

    def shopping(self, rules: Rules, roster: Roster, dice: Dice) -> list[Errand]:
        return manager.shopping(GAME.catalogue(rules, roster.race), roster, dice)


SIMULATOR = BloodRulesSimulator()
