"""Every table of a season or a team. Results, fixtures and rosters are as the importer reads."""

from collections.abc import Callable, Iterable
from decimal import Decimal

from engine.report import SIDES
from leagues.models import Fixture, Season
from leagues.selectors.honours import careers, rostered_teams
from leagues.selectors.ladder import LADDER_COLUMNS, entries_of, ladder_table
from matches.models import Match
from spreadsheets.results import shootout_of
from spreadsheets.roster_columns import RosterSheet
from spreadsheets.rounds import FRIENDLY
from spreadsheets.writing import Table, on_the_clock
from stats import head_to_head, history, leaders
from teams.models import LedgerEntry, Rulebook, Team

FIXTURE_HEADINGS = ("round", "date", "venue", *SIDES)


def result_headings(season: Season) -> list[str]:
    return [*FIXTURE_HEADINGS, *(f"{s}_{t.key}" for s in SIDES for t in season.game.scoring)]


def results(season: Season) -> Table:
    """Every match. One with no confirmed result has no score."""
    game = season.game
    extras = [f"{side}_shootout" for side in SIDES if game.shootouts]
    headings = [*result_headings(season), *extras, "forfeit"]
    rows = []
    for match, row in _matches(season):
        if match.status == Match.Status.CONFIRMED:
            row += [match.parts[side].get(t.key, 0) for side in SIDES for t in game.scoring]
            row += [*(shootout_of(match) or [None] * len(extras)), match.forfeited]
        rows.append(row + [None] * (len(headings) - len(row)))
    return Table("results", headings, rows)


def fixtures(season: Season) -> Table:
    return Table("fixtures", FIXTURE_HEADINGS, [row for _, row in _matches(season)])


def ladder(season: Season) -> Table:
    rows = ladder_table(season)
    for row in rows:
        if row["percentage"] != "inf":
            row["percentage"] = Decimal(row["percentage"])
    return Table("ladder", LADDER_COLUMNS, [list(row.values()) for row in rows])


def rosters(season: Season) -> Table:
    """As they stand today, with each player's record for this season."""
    return _rosters(season.rulebook, rostered_teams(season))


def teams(season: Season) -> Table:
    headings = ("team", "coach", "race", "treasury", "rating", "withdrawn")
    rows = [
        [e.team.name, e.team.coach_name, e.team.race, e.team.treasury, e.team.rating, e.withdrawn]
        for e in entries_of(season).values()
    ]
    return Table("teams", headings, rows)


def career_records(season: Season) -> Table:
    keys = [term.key for term in season.game.records]
    rows = [
        [team.name, player.number, player.name, player.position, player.gone, player.gone_note]
        + [totals[key] for key in keys]
        for team, player, totals in careers(season.league)
    ]
    return Table("careers", ["team", "number", "name", "position", "status", "note", *keys], rows)


def season_leaders(season: Season) -> Table:
    keys = [term.key for term in season.game.records]
    rows = [
        [place, team.name, player.number, player.name, player.position]
        + [totals.get(key, 0) for key in keys]
        for place, team, player, totals in leaders.leaders(season)
    ]
    return Table("leaders", ["place", "team", "number", "name", "position", *keys], rows)


def places(season: Season) -> Table:
    found, names = history.places_by_round(season), _names(season)
    rows = [[names[team], *taken] for team, taken in found.teams.items()]
    return Table("places", ["team", *(f"round_{number}" for number in found.rounds)], rows)


def rivalries(season: Season) -> Table:
    figures = ("won", "drawn", "lost", "points_for", "points_against")
    rows = [
        [team.name, one.opponent.name, len(one.meetings), *(getattr(one, key) for key in figures)]
        for team, met in head_to_head.all_rivalries(season.league).items()
        for one in met
    ]
    return Table("head-to-head", ("team", "opponent", "played", *figures), rows)


def honours(season: Season) -> Table:
    rows = [
        [name, one["title"], one["name"], one["detail"]]
        for name, won in season.league.seasons.order_by("order").values_list("name", "honours")
        for one in won
    ]
    return Table("honours", ("season", "honour", "winner", "detail"), rows)


def team_roster(team: Team) -> Table:
    return _rosters(team.rulebook, [team] if not team.score_only else [])


def team_history(team: Team) -> Table:
    rows, balance, zone = [], 0, team.rulebook.zone
    entries = LedgerEntry.objects.filter(team=team).defer("changes").select_related("by")
    for entry in entries:
        balance += 0 if entry.struck_at else entry.gold
        struck = (entry.struck_for or "yes") if entry.struck_at else ""
        when = on_the_clock(entry.effective_at, zone)
        who = str(entry.by or "")
        rows.append([when, entry.kind, entry.text, entry.gold, balance, who, entry.reason, struck])
    headings = ("date", "kind", "entry", "amount", "balance", "by", "reason", "struck_out")
    return Table("history", headings, rows)


def team_ratings(team: Team) -> Table:
    zone = team.rulebook.zone
    rows = [[on_the_clock(when, zone), *rest] for when, *rest in history.rating_history(team)]
    return Table("ratings", ("date", "after", "rating", "change"), rows)


SEASON_TABLES: dict[str, Callable[[Season], Table]] = {
    "results": results,
    "fixtures": fixtures,
    "ladder": ladder,
    "rosters": rosters,
    "teams": teams,
    "leaders": season_leaders,
    "careers": career_records,
    "places": places,
    "head-to-head": rivalries,
    "honours": honours,
}
TEAM_TABLES: dict[str, Callable[[Team], Table]] = {
    "roster": team_roster,
    "history": team_history,
    "ratings": team_ratings,
}


def _names(season: Season) -> dict[int, str]:
    return dict(season.entries.values_list("team", "team__name"))


def _matches(season: Season) -> Iterable[tuple[Match, list[object]]]:
    names, zone = _names(season), season.rulebook.zone
    listed = Fixture.objects.filter(season=season, set_aside=False).select_related("match", "round")

    def place(fixture: Fixture) -> tuple[int, int]:
        return (fixture.round.finals, fixture.round.number) if fixture.round else (2, 0)

    for fixture in sorted(listed.defer("match__rolls").order_by("pk"), key=place):
        match, round_ = fixture.match, fixture.round
        label = FRIENDLY if round_ is None else round_.name if round_.finals else round_.number
        when = on_the_clock(match.played_at or match.starts_at, zone)
        yield match, [label, when, match.venue, names[match.home_id], names[match.away_id]]


def _rosters(rulebook: Rulebook, squads: Iterable[Team]) -> Table:
    sheet = RosterSheet(rulebook)
    rows = [row for team in squads for row in sheet.rows(team.name, team.coach_name, team.roster)]
    return Table("rosters", [column.key for column in sheet.columns], rows)
