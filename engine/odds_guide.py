"""What the odds page offers for each game: its questions, and stock players to put in them."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from typing import NamedTuple

from engine.backyard_bowl import catalogue as backyard_bowl
from engine.backyard_bowl.game import GAME as BACKYARD_BOWL
from engine.blood_rules.field import catalogue as blood_rules
from engine.blood_rules.game import GAME as BLOOD_RULES
from engine.blood_rules.questions import OPPONENT
from engine.catalogue import Position
from engine.fields import Value
from engine.game import Game
from engine.malifaux_football.game import GAME as MALIFAUX_FOOTBALL
from engine.measured import Outcome, Seat
from engine.odds_book import BY_GAME
from engine.questions import Question
from engine.roster import Player

Facts = dict[str, Value]
_EXAMPLES: dict[str, Facts] = {
    "activation": {"player": "Human: Ogre"},
    "leap": {"player": "Wood Elf: Wardancer"},
    "shadowing": {"player": "", "ma": 7, "skills": "Shadowing"},
    "backyard_casting": {"difficulty": 7},
    "backyard_foul": {"wound_dice": 1},
    "backyard_spell": {"difficulty_dice": 2},
    "fire_into_melee": {"heights": "3, 2, 2"},
    "malifaux_shot": {"ranged": "2/3/5", "meets": "goal", "after": "3"},
    "malifaux_strike": {"melee": "2/3/5", "meets": "goal", "after": "3"},
    "duel_flip": {"stat": 5, "target": 12},
    "initiative_flip": {"against": "7"},
}


class Picker(NamedTuple):
    """A player in a question. Picking a stock player fills in the facts that are his."""

    label: str
    facts: Callable[[Position], Facts]


class Topic(NamedTuple):
    question: Question
    group: str
    pickers: tuple[Picker, ...] = ()
    outcomes: Mapping[str, str] = {}  # in words, where the name does not say enough
    example: Mapping[str, Value] = {}  # what the page starts with, where the defaults ask nothing

    def words(self, outcome: str) -> tuple[str, str]:
        text = self.outcomes.get(outcome, "")
        # The text spells an abbreviation as the rules do: "Lost AG".
        words = (w.upper() if f" {w.upper()}." in text else w for w in outcome.split("_"))
        name = " ".join(words)
        return name[:1].upper() + name[1:], text


class Guide(NamedTuple):
    game: Game
    topics: dict[str, Topic]
    usual: str = ""  # the stock player that a question starts with
    tools: tuple[str, ...] = ()  # its pages that are more than one question


@cache
def stock_players(game: Game) -> dict[str, Position]:
    """By "race: position"."""
    rules = game.rules()
    return {
        f"{race}: {position.name}": position
        for race in game.races
        for position in game.catalogue(rules, race).positions
    }


def profile_facts(position: Position, prefix: str = "") -> Facts:
    facts: Facts = {**position.profile, "skills": ", ".join(position.skills)}
    facts["big_guy"] = bool(position.group)
    return {prefix + name: value for name, value in facts.items()}


def _blood_rules_topics() -> Iterator[Topic]:
    groups = {event.name: name for name, events in blood_rules.GROUPS.items() for event in events}
    for question in BY_GAME[BLOOD_RULES.name]:
        if event := blood_rules.EVENTS.get(question.name):
            seats = ((event.actor, ""), (event.opponent, OPPONENT))
            pickers = (Picker(s.label, partial(profile_facts, prefix=p)) for s, p in seats if s)
            words = {name: outcome.text for name, outcome in event.outcomes.items()}
            yield Topic(question, groups[event.name], tuple(pickers), words)
        elif question.name == "penalty":
            yield Topic(question, "The shootout", (Picker("Kicker", profile_facts),))
        elif question.name == "shootout":
            yield Topic(question, "The shootout")


def _warrior_facts(seat: Seat, position: Position) -> Facts:
    warrior = Player(id=0, name="", number=0, position=position.name, base=position.profile)
    return {field.name: read(warrior) for field, read in seat.figures}


def _backyard_bowl_topics() -> Iterator[Topic]:
    groups = {e.name: name for name, events in backyard_bowl.GROUPS.items() for e in events}
    for question in BY_GAME[BACKYARD_BOWL.name]:
        name = question.name.removeprefix("backyard_")
        event = backyard_bowl.EVENTS[{"foul_attack": "foul", "casting": "spell"}.get(name, name)]
        asked = {field.name for field in question.facts}
        seats = [s for s in (event.actor, event.opponent) if s and _fills(s, asked)]
        pickers = (Picker(seat.label, partial(_warrior_facts, seat)) for seat in seats)
        yield Topic(question, groups[event.name], tuple(pickers), _texts(event.outcomes))


def _fills(seat: Seat, asked: set[str]) -> bool:
    return any(field.kind == "number" and field.name in asked for field in seat.fields)


def _texts(outcomes: Mapping[str, Outcome]) -> dict[str, str]:
    return {name: outcome.text for name, outcome in outcomes.items()}


def _guide(game: Game, topics: Iterator[Topic], usual: str, *tools: str) -> Guide:
    named = {topic.question.name: topic for topic in topics}
    listed = {name: t._replace(example=_EXAMPLES.get(name, {})) for name, t in named.items()}
    return Guide(game, listed, usual, tools)


GUIDES = {
    guide.game.key: guide
    for guide in (
        _guide(BLOOD_RULES, _blood_rules_topics(), "Human: Line", "oval", "chain"),
        _guide(BACKYARD_BOWL, _backyard_bowl_topics(), "Mercenaries: Warrior"),
        _guide(
            MALIFAUX_FOOTBALL,
            (Topic(q, "Flips", outcomes=q.outcomes) for q in BY_GAME[MALIFAUX_FOOTBALL.name]),
            "",
            "melee",
        ),
    )
}
