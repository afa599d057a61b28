"""A sheet to keep a match on: a page for each team, with boxes for all that a report asks."""

from datetime import datetime

from django.utils import dateformat

from engine.report import SIDES, Entries, Lineup, Outcome
from matches.lineups import lineups_for
from matches.models import Match
from matches.services.reports import work_out
from printing.document import Column, Grid, Note, Page, dotted, legend
from printing.rosters import particulars
from spreadsheets.writing import on_the_clock

CASUALTY_ROWS = 5
WRITING = 6.5  # millimetres, the height of a row to write in


def match_pages(match: Match) -> list[Page]:
    """Once the match has a confirmed report, the boxes hold what it says."""
    game = match.game
    if played := match.status == Match.Status.CONFIRMED:
        report = match.reports.get(version=match.version)
        lineups, entries, outcome = report.lineups, report.entries, report.outcome
    else:
        lineups, entries = dict(lineups_for(match, Entries(), None)), Entries()
        outcome = work_out(match, game.opening_entries(match.rulebook.rules, lineups)).outcome
    when = on_the_clock(match.played_at or match.starts_at, match.rulebook.zone)
    shape = "l j F Y, g:i a" if isinstance(when, datetime) else "l j F Y"
    subtitle = dotted(
        [
            game.name,
            match.title,
            dateformat.format(when, shape) if when else "",
            match.venue,
            match.note if played else "",
        ]
    )
    pages = []
    for side in SIDES:
        blocks: list[Grid | Note] = [_score(match, entries, played)] if side == "home" else []
        if lineups[side].roster.players:
            blocks += _players(match, side, lineups[side], entries)
            blocks += _casualties(match, side, lineups, entries)
        blocks += _dice(outcome, side, played)
        if side == "away":
            coaches = [Column(f"Signed for {team}", 1, "L") for team in match.teams.values()]
            blocks.append(Grid(coaches, [["", ""]], row_height=11, boxed=True))
        if side == "home" or lineups[side].roster.players:
            pages.append(Page(str(match), subtitle, blocks))
        else:
            pages[0] = pages[0]._replace(blocks=[*pages[0].blocks, *blocks])
    return pages


def _score(match: Match, entries: Entries, played: bool) -> Grid:
    scoring = match.game.scoring
    columns = [Column(match.game.words.team.capitalize(), 60, "L", bold=True)]
    for tally in scoring:
        columns.append(Column(tally.label, 25))
        if tally.uncredited:
            columns.append(Column(f"Of those, {tally.uncredited.lower()}", 28))
    rows = []
    for side, team in match.teams.items():
        row = [team.name]
        # A bare score does not say who scored, or how.
        uncredited = {} if entries.score_only else entries.side(side).uncredited
        for tally in scoring:
            row.append(str(match.parts[side].get(tally.key, 0)) if played else "")
            if tally.uncredited:
                row.append(str(uncredited.get(tally.key) or ""))
        rows.append([*row, getattr(match, f"{side}_score") if played else ""])
    columns.append(Column("Score", 24, bold=True))
    return Grid(columns, rows, size=8.5, row_height=8, boxed=True)


def _players(match: Match, side: str, lineup: Lineup, entries: Entries) -> list[Grid | Note]:
    game, entered, players = match.game, entries.side(side), lineup.roster.active
    groups = any(player.count > 1 for player in players)
    tallies = [tally for tally in game.tallies if groups or not tally.groups_only]
    ticks = {tick: chr(ord("a") + index) for index, tick in enumerate(game.ticks)}
    columns = [
        Column("No.", 7),
        Column("Name", 38, "L", bold=True),
        *(Column(stat.short, 6.4) for stat in game.stats),
        Column("Position and notes", 52, "L"),
        *(Column(tally.short, 11) for tally in tallies),
        *(Column(letter, 5.5) for letter in ticks.values()),
    ]
    rows = [
        [
            str(player.number),
            player.name,
            *(str(player.profile.get(stat.key, "–")) for stat in game.stats),
            ": ".join(filter(None, [player.position, particulars(game, player)])),
            *(str(entered.tallies.get(player.id, {}).get(tally.key) or "") for tally in tallies),
            *("×" * (tick.key in entered.ticks.get(player.id, ())) for tick in ticks),
        ]
        for player in players
    ]
    items = game.catalogue(match.rulebook.rules, lineup.roster.race).items
    facts = [
        lineup.roster.race,
        f"{game.words.rating}: {lineup.rating}",
        *(f"{item.label}: {n}" for item in items if (n := lineup.roster.stock.get(item.key))),
    ]
    out = [index for index, player in enumerate(players) if not player.fit]
    terms = [
        *((tally.short, tally.label) for tally in tallies),
        *((letter, tick.label) for tick, letter in ticks.items()),
        *((stat.short, stat.label) for stat in game.stats),
        *([("Shaded", "Cannot play")] if out else []),
    ]
    heading = f"{side.capitalize()}: {lineup.name}"
    return [
        Grid(columns, rows, heading, size=7, row_height=5.3, boxed=True, shaded=out),
        Note(dotted(facts), 8.5),
        legend(terms),
    ]


def _casualties(
    match: Match, side: str, lineups: dict[str, Lineup], entries: Entries
) -> list[Grid | Note]:
    game = match.game
    if not game.causes:
        return []
    causes = {cause.key: cause.label for cause in game.causes}
    (theirs,) = (lineup.roster.players for each, lineup in lineups.items() if each != side)
    rows = [
        [
            str(lineups[side].roster.players[one.victim]),
            causes[one.cause],
            str(theirs.get(one.by, "")),
            "",
        ]
        for one in entries.casualties
        if one.side == side
    ]
    rows += [[""] * 4] * (CASUALTY_ROWS - len(rows))
    columns = [
        Column(f"{game.words.casualties}: who", 3, "L"),
        Column("How", 2, "L"),
        Column("By whom", 3, "L"),
        Column("Dice and outcome", 3, "L"),
    ]
    how = Note(f"How: {'; '.join(label.lower() for label in causes.values())}.")
    return [Grid(columns, rows, size=7.5, row_height=WRITING, boxed=True), how]


def _dice(outcome: Outcome, side: str, played: bool) -> list[Grid]:
    """A team's rolls. Those of the whole match go on the home team's page."""
    steps = [
        step for step in outcome.steps if step.kind == "roll" and (step.side or "home") == side
    ]
    cells = [
        text
        for step in steps
        if step.faces or not played
        for text in (step.label, " ".join(map(str, step.faces)) if played else "")
    ]
    cells += [""] * (-len(cells) % 4)
    columns = [Column("Roll", 2, "L"), Column("Dice", 3, "L")] * 2
    rows = [cells[start : start + 4] for start in range(0, len(cells), 4)]
    return [Grid(columns, rows, size=7.5, row_height=WRITING, boxed=True)] if rows else []
