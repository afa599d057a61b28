"""The games, what a team of each race may buy, and help with building one."""

from typing import Annotated

from msgspec import Meta

from accounts.models import User
from api.bodies import values_for
from api.operations import Routes
from api.shapes.base import Asked, Shape, asked
from api.shapes.teams import Recruit, RosterLine, TeamPlan, roster_lines
from engine.building import cost_plan, pick_fields
from engine.dice import SeededDice
from engine.fields import Value, read_all
from engine.game import Game
from engine.registry import GAMES
from leagues.models import Season
from teams.models import Rulebook
from teams.services import roster_table

routes = Routes("Games and building")
GAME, LEAGUE = "games/<slug:game_key>/", "leagues/<slug:slug>/"


class GameSummary(Shape):
    key: str
    name: str
    blurb: str
    races: tuple[str, ...]


class Term(Shape):
    key: str
    label: str
    short: str
    meaning: str


class Counted(Term):
    points: int


class GameInFull(GameSummary):
    """A report counts `tallies` and sets `ticks` by their keys, and a casualty has a cause."""

    words: dict[str, str]
    stats: list[Term]
    tallies: list[Counted]
    ticks: list[Term]
    causes: list[Term]
    records: list[Term]
    skills: dict[str, str]
    injuries: dict[str, str]
    settings: list[Asked]


class Race(Shape):
    race: Annotated[str, Meta(description="One of the game’s races. The first by default.")] = ""

    def of_game(self, game: Game) -> str:
        return self.race or game.races[0]


class Suggesting(Race):
    seed: Annotated[int, Meta(description="The same seed suggests the same team.")] | None = None


class PositionForHire(Shape):
    """The fields are the values that a pick takes in a new team, and in a later hire."""

    name: str
    price: int
    most: int
    group: str
    profile: dict[str, int]
    skills: tuple[str, ...]
    unconfirmed: tuple[str, ...]
    founding_fields: list[Asked]
    hiring_fields: list[Asked]


class ItemForSale(Shape):
    """`later_price` is null where only a new team can buy it."""

    key: str
    label: str
    price: int
    later_price: int | None
    least: int
    most: int
    help: str


class Catalogue(Shape):
    """`edits` are a commissioner's changes to the published figures."""

    race: str
    blurb: str
    budget: int
    fewest: int
    most: int
    groups: dict[str, int]
    positions: list[PositionForHire]
    items: list[ItemForSale]
    edits: dict[str, Value]


class TableEdits(Shape):
    """Such as `{"Lineman.price": 40000}`. A figure left out goes back to the published one."""

    race: str
    values: dict[str, Value]


class LimitUsed(Shape):
    label: str
    used: int
    least: int
    most: int


class Costing(Shape):
    """A plan can be entered if it has no `faults`."""

    spent: int
    rating: int
    faults: list[str]
    limits: list[LimitUsed]
    players: list[RosterLine]


@routes.get("games/")
def list_games() -> list[GameSummary]:
    return list(map(GameSummary.of, GAMES.values()))


@routes.get(GAME)
def get_game(game: Game) -> GameInFull:
    terms = ("stats", "ticks", "causes", "records")
    return GameInFull.of(
        game,
        words=game.words._asdict(),
        tallies=list(map(Counted.of, game.tallies)),
        skills=dict(game.skills),
        injuries=dict(game.injuries),
        settings=asked(game.settings),
        **{name: list(map(Term.of, getattr(game, name))) for name in terms},
    )


@routes.get(LEAGUE + "catalogue/")
@routes.get(GAME + "catalogue/", name="get_published_catalogue")
def get_catalogue(rulebook: Rulebook, query: Race) -> Catalogue:
    """What a team of one race may hire and buy."""
    game, rules = rulebook.game, rulebook.rules
    catalogue = game.catalogue(rules, query.of_game(game))
    positions = [
        PositionForHire.of(
            position,
            founding_fields=asked(pick_fields(game, rules, position, True)),
            hiring_fields=asked(pick_fields(game, rules, position, False)),
        )
        for position in catalogue.positions
    ]
    return Catalogue.of(
        catalogue,
        groups=dict(catalogue.groups),
        positions=positions,
        items=list(map(ItemForSale.of, catalogue.items)),
        edits=rules.edits.get(catalogue.race, {}),
    )


@routes.put(LEAGUE + "catalogue/")
def edit_roster_table(by: User, season: Season, body: TableEdits) -> Catalogue:
    """For a commissioner. Players who are already hired stay as they are."""
    rulebook = season.rulebook
    catalogue = season.game.catalogue(rulebook.rules, body.race)
    values_for(roster_table.table_fields(catalogue), body.values)
    edited = roster_table.edit_roster_table(rulebook=rulebook, by=by, **body.given())
    return get_catalogue(edited, Race(body.race))


@routes.get(LEAGUE + "plan/")
@routes.get(GAME + "plan/", name="suggest_practice_plan")
def suggest_plan(rulebook: Rulebook, query: Suggesting) -> TeamPlan:
    """A sound, legal roster, ready to enter."""
    game, rules = rulebook.game, rulebook.rules
    plan = game.suggest(rules, query.of_game(game), SeededDice(query.seed))
    catalogue, picks = game.catalogue(rules, plan.race), []
    for pick in plan.picks:
        fields = pick_fields(game, rules, catalogue.position(pick.position), True)
        chosen = (field for field in fields if field.name in pick.values)
        picks.append(Recruit(pick.position, read_all(chosen, pick.values)))
    return TeamPlan(plan.race, picks, dict(plan.stock))


@routes.post(LEAGUE + "plan/")
@routes.post(GAME + "plan/", name="cost_practice_plan")
def cost_team_plan(by: User, rulebook: Rulebook, body: TeamPlan) -> Costing:
    """Prices a plan and checks it against every limit. Nothing is saved."""
    game, rules = rulebook.game, rulebook.rules
    costing = cost_plan(game, rules, body.read(rulebook))
    return Costing(
        costing.spent,
        game.rating(rules, costing.roster)[0],
        [error.message for error in costing.errors.values()] + costing.faults,
        list(map(LimitUsed.of, costing.limits)),
        roster_lines(game, costing.roster),
    )
