"""Exact odds. Like their pages, they need no account."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from api.operations import Routes
from api.shapes.base import Asked, Shape, asked
from engine import odds_book
from engine.blood_rules.field import catalogue
from engine.blood_rules.field import oval as ovals
from engine.blood_rules.field.event import TACKLE_ZONES
from engine.blood_rules.field.player import Profile
from engine.fields import Value
from engine.malifaux_football import melee
from engine.malifaux_football.cards import read_deck
from engine.typed_facts import read_facts
from odds.views import runner

routes = Routes("Odds")
Facts = dict[str, Value]
Inches = Annotated[float, Meta(ge=0, le=999)]


class Rule(Shape):
    name: str
    game: str
    summary: str
    facts: list[Asked]


class Question(Shape):
    facts: Facts = {}


class Chance(Shape):
    """`exact` is a fraction, such as `2/3`."""

    outcome: str
    exact: str
    chance: float


class Link(Shape):
    """`player` takes over here, as a pass's catcher does."""

    event: str
    facts: Facts = {}
    player: Facts | None = None
    opponent: Facts | None = None


class Runner(Shape, kw_only=True):
    """A player is his `ma`, `st`, `ag`, `skills` and `big_guy`."""

    player: Facts = {}
    team_reroll: bool = False


class Chain(Runner):
    steps: Annotated[list[Link], Meta(max_length=catalogue.LONGEST_CHAIN)]


class Kicker(Runner):
    tackle_zones: int = 0
    width: int = ovals.DEFAULT_WIDTH
    length: int = ovals.DEFAULT_LENGTH


class Square(Shape):
    column: int
    row: int
    exact: str
    chance: float


class Brawler(Shape):
    """`reach` is its melee range, and `gaps` the inches to each of the models before it."""

    name: str
    height: Annotated[int, Meta(ge=1, le=9)] = 2
    reach: Inches = 1
    crew: str = ""
    gaps: list[Inches | None] = []


class Melee(Shape):
    """The target comes first. Cards are such as `7 12R BJ`."""

    models: Annotated[list[Brawler], Meta(min_length=1, max_length=melee.MOST_MODELS)]
    seen: Annotated[str, Meta(max_length=300)] = ""
    hand: Annotated[str, Meta(max_length=120)] = ""


def chance(outcome: str, exact: Fraction) -> Chance:
    return Chance(outcome, str(exact), float(exact))


def _profile(facts: Mapping[str, Value]) -> Profile:
    fields = (runner.MA, runner.ST, runner.AG, runner.SKILLS, runner.BIG_GUY)
    return runner.profile(read_facts("a player", fields, facts))


@routes.get("odds/")
def list_rules() -> list[Rule]:
    """Every rule whose odds can be asked, with the facts that it takes."""
    return [
        Rule.of(question, game=game, facts=asked(question.facts))
        for game, questions in odds_book.BY_GAME.items()
        for question in questions
    ]


@routes.post("odds/rules/<slug:rule>/", rule=odds_book.QUESTIONS)
def work_out_odds(rule: str, body: Question) -> list[Chance]:
    """The chance of each outcome. A fact that is left out has its default."""
    return [chance(*one) for one in odds_book.ask(rule, body.facts).items()]


@routes.post("odds/chain/")
def work_out_chain(body: Chain) -> list[Chance]:
    """The chance of getting through each of several actions, which share one team re-roll."""
    steps = [
        catalogue.Step(
            link.event,
            link.facts,
            *(None if who is None else _profile(who) for who in (link.player, link.opponent)),
        )
        for link in body.steps
    ]
    through = catalogue.chain_odds(_profile(body.player), steps, body.team_reroll)
    return [chance(step.event, exact) for step, exact in zip(steps, through, strict=True)]


@routes.post("odds/oval/")
def map_goal_chances(body: Kicker) -> list[Square]:
    """A player's chance of a goal from every square. The goal is on row 0."""
    oval, zones = ovals.oval(body.width, body.length), int(TACKLE_ZONES.read(body.tackle_zones))
    chances = catalogue.goal_chances(oval, _profile(body.player), zones, body.team_reroll)
    return [Square(*place, str(exact), float(exact)) for place, exact in chances.items()]


@routes.post("odds/melee/")
def fire_into_melee(body: Melee) -> list[Chance]:
    """Who may be hit by a shot into a melee, and each model's chance. A tie goes to the first."""
    models = [melee.Model(m.name, m.height, Fraction(str(m.reach)), m.crew) for m in body.models]
    gaps = {
        (other, place): Fraction(str(gap))
        for place, model in enumerate(body.models)
        for other, gap in enumerate(model.gaps[:place])
        if gap is not None
    }
    at_risk = [models[place] for place in melee.Brawl(models, gaps).at_risk]
    chances = melee.chances(read_deck(body.seen, body.hand), [model.height for model in at_risk])
    return [chance(model.name, one.hit) for model, one in zip(at_risk, chances, strict=True)]
