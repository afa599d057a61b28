"""From what the coaches entered to the result and its effects: the part common to every game."""

import copy
from collections.abc import Mapping

from engine.game import SAT_OUT, Game
from engine.report import (
    SIDES,
    Entries,
    Lineup,
    Occasion,
    Outcome,
    casualty_field,
    other,
    player_field,
)
from engine.table import Table

MOST_OF_A_TALLY = 99
MOST_CASUALTIES = 60


def settle(
    game: Game, occasion: Occasion, lineups: Mapping[str, Lineup], entries: Entries, table: Table
) -> Outcome:
    entries = copy.deepcopy(entries)  # the checks set aside what cannot be counted
    outcome = Outcome(changes={side: [] for side in SIDES})
    _check(game, lineups, entries, outcome.errors)
    _score(game, lineups, entries, outcome)
    played = not (entries.forfeited or entries.score_only)
    if played and any(lineup.roster.players for lineup in lineups.values()):
        game.after_match(occasion, lineups, entries, table, outcome)
    if occasion.needs_winner and not outcome.winner and table.complete:
        if game.shootouts:
            take_typed_shootout(lineups, entries, outcome)
        else:
            table.section = "Level at the end"
            table.note("Extra turns").error = (
                "A level final plays on until a side leads at the end of a turn. "
                "Add what was scored in those turns."
            )
    outcome.steps = table.steps
    outcome.complete = table.complete and not outcome.errors
    return outcome


def take_typed_shootout(lineups: Mapping[str, Lineup], entries: Entries, outcome: Outcome) -> None:
    if entries.shootout is None:
        outcome.errors["shootout"] = "The scores are level and this match needs a winner."
    elif entries.shootout[0] == entries.shootout[1] or min(entries.shootout) < 0:
        outcome.errors["shootout"] = "A shootout goes on until one side leads."
    else:
        win_by_shootout(lineups, *entries.shootout, outcome)


def win_by_shootout(lineups: Mapping[str, Lineup], home: int, away: int, outcome: Outcome) -> None:
    outcome.winner = "home" if home > away else "away"
    name = lineups[outcome.winner].name
    outcome.note = f"{name} won the shootout {max(home, away)}–{min(home, away)}"


def _score(game: Game, lineups: Mapping[str, Lineup], entries: Entries, outcome: Outcome) -> None:
    for side in SIDES:
        entered = entries.side(side)
        parts = {t.key: 0 if entries.forfeited else entered.total(t.key) for t in game.scoring}
        outcome.scores[side] = score = game.score(parts)
        stated = game.score(parts | entered.stated)
        if stated.parts != score.parts and not entries.forfeited:
            outcome.errors[f"{side}-stated"] = (
                f"The score is given as {stated.text}, "
                f"but {lineups[side].name}’s events add up to {score.text}."
            )
    if loser := entries.forfeited or entries.conceded:
        winner = other(loser)
        goal = game.scoring[0].key
        while outcome.scores[winner].total <= outcome.scores[loser].total:
            parts = outcome.scores[winner].parts
            outcome.scores[winner] = game.score(parts | {goal: parts[goal] + 1})
        outcome.note = f"{lineups[loser].name} {'forfeited' if entries.forfeited else 'conceded'}"
    margin = outcome.scores["home"].total - outcome.scores["away"].total
    outcome.winner = "home" if margin > 0 else "away" if margin < 0 else ""


def _check(
    game: Game, lineups: Mapping[str, Lineup], entries: Entries, errors: dict[str, str]
) -> None:
    """Finds what cannot be true in any game. Entries may come from a program, so trust none."""
    if {entries.conceded, entries.forfeited} - {"", *SIDES}:
        errors["conceded"] = "Only the home or the away side can concede or forfeit."
        entries.conceded = entries.forfeited = ""
    for side in SIDES:
        _check_side(game, side, lineups[side], entries, errors)
    rows = [casualty.row for casualty in entries.casualties]
    if len(rows) > MOST_CASUALTIES or len(set(rows)) < len(rows):
        errors["casualties"] = f"List at most {MOST_CASUALTIES}, each in a row of its own."
    causes = {cause.key for cause in game.causes}
    for casualty in entries.casualties:
        if casualty.side not in SIDES or casualty.cause not in causes:
            fault = "Say whose player was hurt, and how."
        else:
            fault = _absence(casualty.side, casualty.victim, lineups, entries)
            if casualty.by and not fault:
                fault = _absence(other(casualty.side), casualty.by, lineups, entries)
        if fault:
            errors[casualty_field(casualty.row)] = fault


def _check_side(
    game: Game, side: str, lineup: Lineup, entries: Entries, errors: dict[str, str]
) -> None:
    entered = entries.side(side)
    tallies = {tally.key for tally in game.tallies}
    ticks = {tick.key for tick in game.ticks}

    def miscount(counts: Mapping[str, int]) -> str:
        for key, count in counts.items():
            if key not in tallies:
                return f"{game.name} does not count “{key[:40]}”."
            if not 0 <= count <= MOST_OF_A_TALLY:
                return f"A count runs from 0 to {MOST_OF_A_TALLY}."
        return ""

    if fault := miscount(entered.uncredited):
        errors[f"{side}-uncredited"] = fault
        entered.uncredited = {}
    for player in {*entered.tallies, *entered.ticks}:
        counts = entered.tallies.get(player, {})
        ticked = set(entered.ticks.get(player, ()))
        if fault := miscount(counts):
            del entered.tallies[player]
        elif unknown := ticked - ticks:
            fault = f"{game.name} has no tick “{min(unknown)[:40]}”."
        elif any(counts.values()) or ticked - {SAT_OUT}:
            fault = _absence(side, player, {side: lineup}, entries)
        if fault:
            errors[player_field(side, player)] = fault


def _absence(side: str, id: int, lineups: Mapping[str, Lineup], entries: Entries) -> str:
    player = lineups[side].roster.players.get(id)
    if player is None:
        return f"That player was not on {lineups[side].name}’s roster for this match."
    if player.away:
        return f"{player} is {player.away}, so cannot play."
    if not player.fit:
        return f"{player} is missing this match through injury."
    if SAT_OUT in entries.side(side).ticks.get(id, ()):
        return f"{player} is ticked as “sat out”, so can have no part in the match."
    return ""
