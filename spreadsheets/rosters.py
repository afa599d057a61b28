"""Bringing a sheet of rosters into a season, with their experience, injuries and treasuries."""

from collections.abc import Sequence
from itertools import count

from accounts.models import User
from engine.building import breach, limits
from engine.catalogue import Catalogue
from engine.changes import Change, Found, Gold, Join, Stock, Tally, apply
from engine.errors import Refusal
from engine.fields import Field
from engine.roster import Roster
from leagues.models import Season
from leagues.services.entries import enter_team
from spreadsheets.columns import fold
from spreadsheets.player_rows import PlayerReader, figure
from spreadsheets.reading import Reading, Row
from spreadsheets.results import SUMMARY
from spreadsheets.roster_columns import TREASURY, RosterSheet
from spreadsheets.team_names import TeamNames
from teams.models import LedgerEntry, Team
from teams.review import Review
from teams.services.founding import COACH_NAME, change_coach, move_in

MOST_PLAYERS = 200  # of one team, with those who have gone


def bring_rosters(reading: Reading, season: Season, review: Review, *, by: User | None) -> None:
    """The season must be locked."""
    sheet, words = RosterSheet(season.rulebook), season.game.words
    reading.require("team", "race", "name", "position")
    rows = _with_teams(reading)
    names = TeamNames(reading, season, [(row.number, row.cells["team"]) for row in rows])
    squads: dict[str, list[Row]] = {}
    for row in rows:
        squads.setdefault(names.names[row.cells["team"]], []).append(row)
    # Two names that each have a whole squad are two teams.
    names.question(lambda *both: all(len(squads.get(name, ())) > 2 for name in both))

    arriving: dict[str, tuple[str, list[Change], Roster]] = {}
    for name, squad in squads.items():
        faults = len(reading.faults)
        if name in reading.doubts:
            continue
        with reading.at(squad[0].number):
            coach, changes = _read_team(reading, sheet, name, squad)
            roster = Roster()
            apply(roster, changes)
            team = names.teams.get(name)
            if team is None or team.score_only:
                arriving[name] = coach, changes, roster
            elif len(reading.faults) == faults and not _has_already(sheet, team, roster):
                raise Refusal(f"{name} has another roster already. Change that on its own page.")
    if not rows and not reading.faults:
        reading.fault(0, f"The file lists no {words.players}.")
    reading.check()

    if season.drawn:  # so that each is fitted into the rounds to come
        for name in names.new:
            names.teams[name] = enter_team(season=season, identity={"name": name}, plan=None, by=by)
    teams = names.teams if season.drawn else names.enter(by)
    for name, (coach, changes, roster) in arriving.items():
        team = move_in(team=teams[name], changes=changes, text="Moved in from a spreadsheet", by=by)
        if coach and team.coach_id is None:
            change_coach(team=team, coach=None, coach_name=coach, by=by)
        review.change(
            SUMMARY,
            f"{name}{' (new)' if name in names.new else ''}: {roster.race}, "
            f"{sum(player.count for player in roster.active)} {words.players}, "
            f"{roster.treasury:,} {words.gold}, {words.rating.lower()} {team.rating}"
            + (f", advances still to take: {team.advances_due}" if team.advances_due else ""),
        )
        for limit in limits(sheet.game, sheet.rules, roster):
            if fault := breach(limit, founding=False):
                reading.note(f"{name} comes in outside a limit. {fault}")
    if unchanged := len(squads) - len(arriving):
        review.change(SUMMARY, f"Rosters that are here already: {unchanged}")


def _with_teams(reading: Reading) -> list[Row]:
    """A team's name is often written only beside its first player."""
    rows, team = [], ""
    named_first = reading.layout.meanings[0] == "team"
    for row in reading.rows():
        if not row.cells or row.is_a_sum:
            reading.pass_over(row)
            team = row.alone if named_first else ""
        elif team := row.cells.setdefault("team", team):
            rows.append(row)
        else:
            reading.fault(row.number, "It does not say whose roster it is on.")
    return rows


def _read_team(
    reading: Reading, sheet: RosterSheet, name: str, squad: Sequence[Row]
) -> tuple[str, list[Change]]:
    game = sheet.game
    if len(squad) > MOST_PLAYERS:
        raise Refusal(f"{name} lists more than {MOST_PLAYERS} {game.words.players}.")
    said: dict[str, tuple[int, str | int]] = {}
    for row in squad:
        with reading.at(row.number):
            for key in sheet.team_keys[1:]:
                if key in row.cells:
                    value = _team_value(reading, sheet, key, row.cells[key])
                    first, earlier = said.setdefault(key, (row.number, value))
                    if fold(str(value)) != fold(str(earlier)):
                        what = key.replace("_", " ")
                        raise Refusal(f"{name}’s {what} is {value}, but {earlier} in row {first}.")
    values = {key: value for key, (_, value) in said.items()}
    if "race" not in values:
        if any("race" in row.cells for row in squad):
            return "", []
        raise Refusal(f"{name} needs its {game.words.race}.")
    catalogue = game.catalogue(sheet.rules, str(values["race"]))
    changes: list[Change] = [Found(catalogue.race), *_players(reading, sheet, catalogue, squad)]
    for key in sheet.items:
        if values.get(key):
            changes.append(Stock(catalogue.item(key).key, int(values[key])))
    return str(values.get("coach", "")), [*changes, Gold(int(values.get("treasury", 0)))]


def _team_value(reading: Reading, sheet: RosterSheet, key: str, text: str) -> str | int:
    game = sheet.game
    if key == "race":
        plurals = {fold(race) + "s": race for race in game.races}
        typed = plurals.get(fold(text), text)
        return reading.spell(typed, game.races, f"a {game.words.race} of {game.name}")
    if key == "coach":
        return str(COACH_NAME.read(text))
    return figure(TREASURY if key == "treasury" else Field(key, sheet.items[key].label), text)


def _players(
    reading: Reading, sheet: RosterSheet, catalogue: Catalogue, squad: Sequence[Row]
) -> list[Change]:
    reader = PlayerReader(reading, sheet, catalogue)
    given = {row.cells.get("number") for row in squad}
    spare = (number for number in count(1) if str(number) not in given)
    worn: dict[int, int] = {}
    changes: list[Change] = []
    players = [row for row in squad if row.cells.keys() - {*sheet.team_keys, "number"}]
    for id, row in enumerate(players, 1):
        with reading.at(row.number):
            player = reader.read(row.cells, id, 0 if "number" in row.cells else next(spare))
            if not player.gone and worn.setdefault(player.number, row.number) != row.number:
                raise Refusal(f"No. {player.number} is worn already, in row {worn[player.number]}.")
            changes.append(Join(player))
            record = {
                term.key: figure(Field(term.key, term.label, most=9999), row.cells.get(term.key))
                for term in sheet.game.records
            }
            if any(record.values()):
                changes.append(Tally(id, sheet.season, {k: n for k, n in record.items() if n}))
    if not players:
        raise Refusal(f"It names no {sheet.game.words.player}.")
    return changes


def _has_already(sheet: RosterSheet, team: Team, roster: Roster) -> bool:
    """Whether this is the team as it stands, or as it was moved in."""
    founded = Roster()
    for entry in team.ledger.filter(kind=LedgerEntry.Kind.FOUNDING, struck_at=None):
        apply(founded, entry.changes)
    wanted = list(sheet.rows("", "", roster))
    return any(list(sheet.rows("", "", had)) == wanted for had in (team.roster, founded))
