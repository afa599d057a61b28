"""A team's roster, to bring to the table."""

from engine.errors import Refusal
from engine.game import Game
from engine.roster import Player
from leagues.models import Season
from printing.document import Column, Grid, Note, Page, dotted, legend
from teams.models import Team
from teams.selectors import glossary, lines


def roster_pages(season: Season) -> list[Page]:
    teams = Team.objects.filter(entries__season=season, score_only=False).select_related("rulebook")
    if not (pages := [roster_page(team) for team in teams.order_by("name")]):
        raise Refusal(f"No {season.game.words.team} in {season} has a roster to print.")
    return pages


def roster_page(team: Team) -> Page:
    game, roster, words = team.game, team.roster, team.game.words
    coach = f"Coach: {team.coach_name}" if team.coach_name else ""
    if team.score_only:
        note = Note(f"This {words.team} has results but no roster.", 11)
        return Page(team.name, dotted([game.name, coach]), [note], landscape=True)
    found = lines(game, roster)
    learns = any(line.level for line in found)
    columns = [
        Column("No.", 7),
        Column("Name", 40, "L", bold=True),
        Column("Position", 27, "L"),
        *(Column(stat.short, 7.5) for stat in game.stats),
        Column("Skills, injuries and notes", 70, "L"),
        *([Column("XP", 8.5)] if learns else []),
        *(Column(record.short, 8.5) for record in game.records),
        Column("Price", 15, "R"),
    ]
    rows = [
        [
            str(line.player.number),
            line.player.name,
            line.player.position,
            *("–" if figure is None else str(figure) for figure, _ in line.stats),
            particulars(game, line.player),
            *([str(line.player.experience) if line.level else "–"] if learns else []),
            *map(str, line.record),
            f"{line.player.price:,}",
        ]
        for line in found
    ]
    items = game.catalogue(team.rulebook.rules, team.race).items
    subtitle = [
        team.race,
        coach,
        f"{words.rating}: {team.rating}",
        f"Treasury: {team.treasury:,} {words.gold}",
        *(f"{item.label}: {roster.stock.get(item.key, 0)}" for item in items),
    ]
    terms = [(term.short, term.label) for term in (*game.stats, *game.records)]
    blocks: list[Grid | Note] = [
        Grid(columns, rows, row_height=5.6, shaded=[*range(1, len(rows), 2)]),
        legend([*terms, *([("XP", "Experience")] if learns else [])]),
        legend(glossary(game, roster.active)),
    ]
    return Page(team.name, dotted(subtitle), blocks, landscape=True)


def absence(player: Player) -> str:
    if player.misses:
        return f"Misses {player.misses} match{'es' * (player.misses > 1)}"
    return player.away.capitalize()


def particulars(game: Game, player: Player) -> str:
    parts = [absence(player), *player.all_skills, *player.injuries, *game.describe(player)]
    return ", ".join(part for part in parts if part)
