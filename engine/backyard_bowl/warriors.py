"""Typing a warrior in, and reading what was typed."""

from collections.abc import Iterable, Mapping

from engine.backyard_bowl.figures import ARMOUR, CASTER, HELMET
from engine.backyard_bowl.warbands import (
    GROUP_SIZE,
    HENCHMEN,
    LEADER,
    MAXIMUMS,
    SKAVEN,
    STATS,
    TYPED_IN,
    TYPES,
    WARBANDS,
    profile,
)
from engine.catalogue import Position, split_skills
from engine.errors import Refusal
from engine.fields import Field, Value
from engine.game import Term
from engine.measured import choice, switch
from engine.roster import Player

HERO_ADVANCES = (2, 4, 6, 8, 11, 14, 17, 20, 24, 28, 32, 36, 41, 46, 51, 57, 63, 69, 76, 83, 90)
GROUP_ADVANCES = (2, 5, 9, 14)
STAT_TERMS = (
    Term("m", "Movement", "M", "Inches in a move, and double for a run or charge"),
    Term("ws", "Weapon Skill", "WS", "For hitting in a fight"),
    Term("bs", "Ballistic Skill", "BS", "For throwing the ball"),
    Term("s", "Strength", "S", "For wounding"),
    Term("t", "Toughness", "T", "Against being wounded"),
    Term("w", "Wounds", "W", "Lost before an injury is rolled"),
    Term("i", "Initiative", "I", "For picking up, catching and breaking away"),
    Term("a", "Attacks", "A", "Dice rolled in a fight"),
    Term("ld", "Leadership", "Ld", "For breaking away"),
)
STAT_NAMES = {term.key: term.label for term in STAT_TERMS}
_KINDS = ("ordinary", "animal", "mount", "centigor", "possessed", "snotling")
KIND = choice("kind", "Kind", {kind: kind.capitalize() for kind in _KINDS})
LARGE = switch("large", "Large")
LEARNS = switch("learns", "Gains experience")
TYPE = Field("type", "Type", "text", "", most=40, help="Such as Troll Slayer.")
PEOPLE = choice("people", "Maximum profile", {name: name for name in (*MAXIMUMS, "Other")})
MAXIMUM = Field(
    "maximum", "Other maximum", "text", "", most=40, help="Nine numbers, in the profile’s order."
)
GEAR = Field("gear", "Other gear", "text", "", most=200)
EDITABLE = (ARMOUR, HELMET, GEAR, CASTER)
_LIST = "With commas between."


def is_hero(warrior: Player) -> bool:
    return warrior.role != HENCHMEN


def is_beast(warrior: Player) -> bool:
    return warrior.details.get("kind") in ("animal", "mount")


def counts_as_large(warrior: Player) -> bool:
    kind = warrior.details.get("kind")
    return bool(warrior.details.get("large")) or kind in ("centigor", "possessed")


def learns(warrior: Player) -> bool:
    return bool(warrior.details.get("learns", True)) and not is_beast(warrior)


def leader_of(warriors: Iterable[Player]) -> Player | None:
    return next((warrior for warrior in warriors if warrior.role == LEADER), None)


def thresholds(warrior: Player) -> tuple[int, ...]:
    return HERO_ADVANCES if is_hero(warrior) else GROUP_ADVANCES


def earned(warrior: Player) -> int:
    return sum(warrior.experience >= needs for needs in thresholds(warrior))


def maximum(warrior: Player) -> dict[str, int]:
    people = str(warrior.details.get("people", "Human"))
    return profile(MAXIMUMS.get(people) or str(warrior.details["maximum"]))


def stat_fields(figures: Mapping[str, int]) -> tuple[Field, ...]:
    return tuple(Field(s, STAT_NAMES[s], default=figures[s], most=20) for s in STATS)


def recruit_fields(position: Position) -> list[Field]:
    """A stock type only fills these in."""
    stock = TYPES[position.name]
    size = Field("count", "Members", default=1, least=1, most=min(GROUP_SIZE, position.most or 1))
    return [
        *([TYPE] if stock in TYPED_IN else []),
        *([size] if stock.role == HENCHMEN else []),
        Field("price", "Gold each", default=position.price, most=9999, help="With any gear."),
        Field("experience", "Experience", default=stock.experience, most=999),
        *stat_fields(position.profile),
        ARMOUR,
        HELMET,
        GEAR,
        Field("skills", "Skills", "text", ", ".join(position.skills), most=400, help=_LIST),
        Field("injuries", "Old injuries", "text", "", most=400, help=_LIST),
        KIND._replace(default=stock.kind),
        LARGE._replace(default=stock.large),
        CASTER._replace(default=stock.caster),
        LEARNS._replace(default=stock.learns),
        PEOPLE._replace(default=SKAVEN if stock in WARBANDS[SKAVEN] else "Human"),
        MAXIMUM,
    ]


def _read_maximum(values: Mapping[str, Value]) -> str:
    figures = str(values["maximum"]).replace(",", " ").split()
    if not figures and values["people"] in MAXIMUMS:
        return ""
    if len(figures) != len(STATS) or not all(f.isdecimal() and len(f) < 3 for f in figures):
        message = f"Type the maximum as nine numbers, such as {MAXIMUMS['Human']}."
        raise Refusal(message, field="maximum")
    return " ".join(figures)


def recruit(warrior: Player, values: Mapping[str, Value]) -> int:
    warrior.role = TYPES[warrior.position].role
    warrior.count, warrior.price = int(values.get("count", 1)), int(values["price"])
    warrior.base = {stat: int(values[stat]) for stat in STATS}
    warrior.skills = list(split_skills(str(values["skills"])))
    warrior.injuries = [name.capitalize() for name in split_skills(str(values["injuries"]))]
    kept = (TYPE, *EDITABLE, KIND, LARGE, LEARNS, PEOPLE)
    warrior.details = {field.name: values.get(field.name, field.default) for field in kept}
    if typed := _read_maximum(values):
        warrior.details |= {"people": "Other", "maximum": typed}
    warrior.experience = int(values["experience"])
    warrior.advances = earned(warrior)
    return warrior.price * warrior.count


def describe(warrior: Player) -> list[str]:
    details = warrior.details
    phrases = [
        details.get("type"),
        warrior.count > 1 and f"group of {warrior.count}",
        details.get("kind") != "ordinary" and details.get("kind"),
        details.get("large") and "Large",
        details.get("caster") != "none" and details.get("caster"),
        details.get("armour", "none") != "none" and f"{details['armour']} armour",
        details.get("helmet") and "helmet",
        details.get("gear"),
        not learns(warrior) and "gains no experience",
    ]
    return [str(phrase) for phrase in phrases if phrase]
